// What repeated games and shared openings do to a variance. docs/methods.md gives the reasoning.
import { type Matrix, zeroMatrix } from './cholesky.ts';
import type { RoundLog } from './round-log.ts';
import { studentQuantile, Z95 } from './scale.ts';

/**
 * An opening is dominant when too few others stand beside it to show how much openings differ: one of its sides has
 * played no more `openings` than this, or it has over this `share` of their rounds. It then counts as one round.
 */
const DOMINANT = { openings: 3, share: 0.5 };
/** In squared points. A scatter well below this, as from a perfect score, says nothing about openings. */
const TRIVIAL_SCATTER = 1;

/** At a score of 75% a side then gets next to none of `allWonWeight`, at 90% a sixth, and at 98% nearly three quarters. */
const ALL_WON_POWER = 4;

/** Who took part in each round. A side is a bot, or a pair's score. Round `r` has the cells up to `ends[r]`. */
export interface Sides {
  readonly count: number;
  readonly ends: Int32Array;
  readonly sideOfCell: Int32Array;
}

/** Lowers the number of rounds that are worth one, for a round and its like. */
export type Easing = (round: number, weight: number) => number;

/** Three estimates of one variance. The second holds where it lies between the others. */
export type ThreeEstimates<Estimate> = readonly [least: Estimate, likely: Estimate, most: Estimate];

export function clamped([least, likely, most]: ThreeEstimates<number>): number {
  return Math.max(least, Math.min(likely, most));
}

function oneSide(rounds: number): Sides {
  const ends = new Int32Array(rounds);
  for (let round = 0; round < rounds; round++) ends[round] = round + 1;
  return { count: 1, ends, sideOfCell: new Int32Array(rounds) };
}

/**
 * Openings that were all won look alike, and so show nothing of those not tried. The nearer a side's games are to
 * that, as the `variance` of their results tells, the nearer its imagined games come to weighing a whole opening.
 */
export function allWonWeight(openingRounds: number, variance: number): number {
  return 1 + (openingRounds - 1) * (1 - 4 * variance) ** ALL_WON_POWER;
}

/** Adds to `scatter`, for each round, its weight times the outer product of its residuals, which are given by cell. */
export function scatterOf(
  sides: Sides,
  residuals: ArrayLike<number>,
  weights?: Float32Array,
  scatter = zeroMatrix(sides.count),
): Matrix {
  const { ends, sideOfCell } = sides;
  for (let round = 0, start = 0; round < ends.length; start = ends[round++]) {
    const weight = weights ? weights[round] : 1;
    for (let cell = start; cell < ends[round]; cell++) {
      const row = scatter[sideOfCell[cell]];
      const weighted = weight * residuals[cell];
      for (let other = start; other < ends[round]; other++) row[sideOfCell[other]] += weighted * residuals[other];
    }
  }
  return scatter;
}

/** The cells of one side under one opening share a slot. Opening `o` has the slots up to `ends[o]`. */
interface Slots {
  readonly ends: Int32Array;
  readonly slotOfCell: Int32Array;
  readonly sideOfSlot: Int32Array;
  readonly roundsOfSlot: Int32Array;
}

/** The rounds, sorted by their openings. */
function byOpening({ openingOfRound, openings }: RoundLog): Int32Array {
  const starts = new Int32Array(openings + 1);
  for (let round = 0; round < openingOfRound.length; round++) starts[openingOfRound[round] + 1]++;
  for (let opening = 0; opening < openings; opening++) starts[opening + 1] += starts[opening];
  const rounds = new Int32Array(openingOfRound.length);
  for (let round = 0; round < rounds.length; round++) rounds[starts[openingOfRound[round]]++] = round;
  return rounds;
}

export function slotsOf(log: RoundLog, { count, ends, sideOfCell }: Sides): Slots {
  if (count === 1 && sideOfCell.length === ends.length) return slotsOfOneSide(log);
  const { openingOfRound } = log;
  const [slotOfCell, sideOfSlot, roundsOfSlot] = [0, 0, 0].map(() => new Int32Array(sideOfCell.length));
  const slotEnds = new Int32Array(log.openings);
  const latestSlot = new Int32Array(count).fill(-1);
  const rounds = byOpening(log);
  for (let at = 0, slots = 0; at < rounds.length; at++) {
    const round = rounds[at];
    const opening = openingOfRound[round];
    const firstSlot = opening === 0 ? 0 : slotEnds[opening - 1];
    for (let cell = round === 0 ? 0 : ends[round - 1]; cell < ends[round]; cell++) {
      const side = sideOfCell[cell];
      if (latestSlot[side] < firstSlot) sideOfSlot[(latestSlot[side] = slots++)] = side;
      roundsOfSlot[(slotOfCell[cell] = latestSlot[side])]++;
    }
    slotEnds[opening] = slots;
  }
  const slots = slotEnds.at(-1) ?? 0;
  return { ends: slotEnds, slotOfCell, sideOfSlot: sideOfSlot.subarray(0, slots), roundsOfSlot };
}

/** The same for one side in every round, which needs no sorting: its slots are the openings. */
function slotsOfOneSide({ openingOfRound }: RoundLog): Slots {
  // The last opening has no round yet while its first one is being played.
  const openings = openingOfRound.reduce((most, opening) => Math.max(most, opening + 1), 0);
  const roundsOfSlot = new Int32Array(openings);
  for (let round = 0; round < openingOfRound.length; round++) roundsOfSlot[openingOfRound[round]]++;
  const { ends, sideOfCell } = oneSide(openings);
  return { ends, slotOfCell: openingOfRound, sideOfSlot: sideOfCell, roundsOfSlot };
}

/** By opening, the share that it has of the rounds of its sides, or 1 where it is dominant. */
function sharesOf({ ends, sideOfSlot, roundsOfSlot }: Slots, sides: number): Float32Array {
  const [rounds, openings] = [new Int32Array(sides), new Int32Array(sides)];
  for (let slot = 0; slot < sideOfSlot.length; slot++) {
    rounds[sideOfSlot[slot]] += roundsOfSlot[slot];
    openings[sideOfSlot[slot]]++;
  }
  const shares = new Float32Array(ends.length);
  for (let opening = 0, slot = 0; opening < ends.length; opening++) {
    let [sum, squares, fewest] = [0, 0, Infinity];
    for (; slot < ends[opening]; slot++) {
      const share = roundsOfSlot[slot] / rounds[sideOfSlot[slot]];
      sum += share;
      squares += share * share;
      fewest = Math.min(fewest, openings[sideOfSlot[slot]]);
    }
    shares[opening] = fewest <= DOMINANT.openings || squares / sum > DOMINANT.share ? 1 : squares / sum;
  }
  return shares;
}

/** What `Repetition` makes of the residuals. */
export interface ScatterEstimates {
  /**
   * `scatterOf`, for rounds that are not independent. At least, the copies of a game are one observation. At most, all
   * rounds of an opening are. The likely estimate sums each opening first.
   */
  readonly scatters: ThreeEstimates<Matrix>;
  /** By side, how many of its rounds are worth one. */
  readonly worths: readonly number[];
}

/** How far the rounds of a log fall short of being independent. */
export class Repetition {
  /** By round: it and its copies, this many in all, are worth one round. */
  readonly weights: Float32Array;
  /** By side, the mean of its rounds' weights. */
  readonly meanWeights: readonly number[];
  /** By side, how many rounds it has played from the opening of its average round. */
  readonly meanOpeningRounds: readonly number[];
  /** No two rounds share an opening or a game. */
  readonly isAbsent: boolean = true;
  readonly log: RoundLog;
  readonly sides: Sides;
  readonly #ease: Easing | undefined;
  readonly #slots: Slots;
  readonly #shares: Float32Array;
  /** By round, the most rounds that one of its sides has played from its opening, or its weight if that is more. */
  readonly #openingRounds: Float32Array;

  constructor(log: RoundLog, sides: Sides = oneSide(log.rounds), ease?: Easing) {
    const { count, ends, sideOfCell } = (this.sides = sides);
    const { openingOfRound } = (this.log = log);
    this.#ease = ease;
    const { slotOfCell, roundsOfSlot } = (this.#slots = slotsOf(log, sides));
    const shares = (this.#shares = sharesOf(this.#slots, count));
    const weights = (this.weights = log.repeats());
    const openingRounds = (this.#openingRounds = weights.slice());
    const [rounds, sums, openingSums] = [0, 0, 0].map(() => new Float64Array(count));
    for (let round = 0, start = 0; round < ends.length; start = ends[round++]) {
      for (let cell = start; cell < ends[round]; cell++)
        openingRounds[round] = Math.max(openingRounds[round], roundsOfSlot[slotOfCell[cell]]);
      if (openingRounds[round] > 1) this.isAbsent = false;
      if (ease && openingRounds[round] > 1) openingRounds[round] = ease(round, openingRounds[round]);
      if (ease && weights[round] > 1) weights[round] = ease(round, weights[round]);
      if (shares[openingOfRound[round]] === 1) weights[round] = openingRounds[round];
      for (let cell = start; cell < ends[round]; cell++) {
        rounds[sideOfCell[cell]]++;
        sums[sideOfCell[cell]] += weights[round];
        openingSums[sideOfCell[cell]] += this.openingRoundsOf(round, cell);
      }
    }
    this.meanWeights = Array.from(sums, (sum, side) => sum / rounds[side] || 1);
    this.meanOpeningRounds = Array.from(openingSums, (sum, side) => sum / rounds[side] || 1);
  }

  /** How many rounds the side of one of a round's cells has played from that round's opening. */
  openingRoundsOf(round: number, cell: number): number {
    const rounds = this.#slots.roundsOfSlot[this.#slots.slotOfCell[cell]];
    return this.#ease && rounds > 1 ? this.#ease(round, rounds) : rounds;
  }

  /** Allows for Student's t at `z` standard errors. */
  judge(residuals: ArrayLike<number>, z = Z95): ScatterEstimates {
    const plain = scatterOf(this.sides, residuals);
    const isPlain = this.meanWeights.every((weight) => weight === 1);
    const least = isPlain ? plain : scatterOf(this.sides, residuals, this.weights);
    const most = scatterOf(this.sides, residuals, this.#openingRounds);
    const likely = this.#likely(residuals, z);
    const worths = this.meanWeights.map((weight, side) => {
      const corrected = clamped([least[side][side], likely[side][side], most[side][side]]);
      return Math.max(
        weight,
        (corrected + TRIVIAL_SCATTER * weight ** 2) / (plain[side][side] + TRIVIAL_SCATTER * weight),
      );
    });
    return { scatters: [least, likely, most], worths };
  }

  #likely(residuals: ArrayLike<number>, z: number): Matrix {
    const { ends, slotOfCell, sideOfSlot } = this.#slots;
    const shares = this.#shares;
    const sums = new Float64Array(sideOfSlot.length);
    for (let cell = 0; cell < slotOfCell.length; cell++) sums[slotOfCell[cell]] += residuals[cell];
    // An opening pulls the fit towards itself, so its residuals are taken as they would be without it (the jackknife).
    const factors = shares.map((share) =>
      share === 1 ? 0 : (studentQuantile(z, 1 / share - 1) / z / (1 - share)) ** 2,
    );
    const likely = scatterOf({ count: this.sides.count, ends, sideOfCell: sideOfSlot }, sums, factors);
    if (!shares.includes(1)) return likely;
    const { openingOfRound } = this.log;
    const ofDominant = this.weights.map((weight, round) => (shares[openingOfRound[round]] === 1 ? weight : 0));
    return scatterOf(this.sides, residuals, ofDominant, likely);
  }
}
