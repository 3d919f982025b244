// How far each pair has repeated itself, by its own games alone. docs/methods.md gives the reasoning.
import { type Easing, type Sides, slotsOf } from './repetition.ts';
import type { RoundLog } from './round-log.ts';
import type { RoundScores } from './score.ts';

/** A pair is lopsided while one side has taken less than this share of the points. */
const LOPSIDED = 0.06;

function eased(weight: number, least: number, evenness: number): number {
  return Math.min(weight, least + (weight - least) * evenness);
}

class Sums {
  rounds = 0;
  points = 0;
  comparisons = 0;

  add(share: number, points: number, comparisons: number): void {
    this.rounds += share;
    this.points += share * points;
    this.comparisons += share * comparisons;
  }
}

export class PairRepetition {
  readonly all = new Sums();
  /** Here the rounds of an opening count as one, unless they have new games from elsewhere. */
  readonly different = new Sums();
  /** Summed over its rounds. */
  copies = 0;
  /** Around the score of equal bots, if the copies of a game are one observation, and if the rounds of an opening are. */
  scatterOfCopies = 0;
  scatterOfOpenings = 0;

  /** How many rounds it has played for each different one. */
  get ratio(): number {
    return this.all.rounds / this.different.rounds;
  }

  /** From 0 where one side has taken every point, to 1 where it is not lopsided, with its repeats or without. */
  get evenness(): number {
    const scores = [this.all, this.different].map(({ points, comparisons }) => points / comparisons);
    return Math.min(1, Math.max(...scores) / LOPSIDED, (1 - Math.min(...scores)) / LOPSIDED);
  }

  /** How many times repetition raises `scatter`, which is that of independent rounds, with `added` to both. */
  designEffect(scatter: number, added: number): number {
    const corrected = Math.max(this.scatterOfCopies, this.scatterOfOpenings);
    const effect = (corrected + added * (this.copies / this.all.rounds) ** 2) / (scatter + added);
    return Math.max(1, eased(effect, this.ratio, this.evenness));
  }
}

/**
 * The sides are the pairs, and `centres` the scores of equal bots. A much repeated game weighs little, because the
 * figure hangs on its one result. But where the different games were all won too it does not, and `ease` gives them
 * back their worth.
 */
export function repetitionOfPairs(
  log: RoundLog,
  sides: Sides,
  { points, comparisons }: RoundScores,
  centres: readonly number[],
): { pairs: PairRepetition[]; ease?: Easing } {
  const { ends, sideOfCell } = sides;
  const { slotOfCell, sideOfSlot, roundsOfSlot } = slotsOf(log, sides);
  const pairs = centres.map(() => new PairRepetition());
  const copies = log.repeats();
  const ofSlot = new Float32Array(sideOfSlot.length);
  for (let round = 0, cell = 0; round < ends.length; round++) {
    const isVaried = log.isVaried(round);
    for (; cell < ends[round]; cell++) {
      const pair = pairs[sideOfCell[cell]];
      const residual = points[cell] - centres[sideOfCell[cell]] * comparisons[cell];
      pair.all.add(1, points[cell], comparisons[cell]);
      pair.different.add(isVaried ? 1 : 1 / roundsOfSlot[slotOfCell[cell]], points[cell], comparisons[cell]);
      pair.copies += copies[round];
      pair.scatterOfCopies += copies[round] * residual * residual;
      ofSlot[slotOfCell[cell]] += residual;
    }
  }
  for (let slot = 0; slot < ofSlot.length; slot++) pairs[sideOfSlot[slot]].scatterOfOpenings += ofSlot[slot] ** 2;

  const evennesses = Float64Array.from(pairs, ({ evenness }) => evenness);
  if (evennesses.every((evenness) => evenness === 1)) return { pairs };
  const ease: Easing = (round, weight) => {
    let least = 1;
    let evenness = 0;
    let openingRounds = copies[round];
    for (let cell = round === 0 ? 0 : ends[round - 1]; cell < ends[round]; cell++) {
      evenness = Math.max(evenness, evennesses[sideOfCell[cell]]);
      if (evenness === 1) return weight;
      least = Math.max(least, pairs[sideOfCell[cell]].ratio);
      openingRounds = Math.max(openingRounds, roundsOfSlot[slotOfCell[cell]]);
    }
    // A bot that plays an opening against several opponents has it more often than any one pair.
    return eased(weight, log.isVaried(round) ? least : least * Math.max(1, weight / openingRounds), evenness);
  };
  return { pairs, ease };
}
