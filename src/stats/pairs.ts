import type { Outcomes } from '../match/outcomes.ts';
import { pointsAgainst } from './scale.ts';
import { SAME_BOT, type Seatings } from './seatings.ts';

/** Points out of comparisons, summed with the round as the unit. */
export class RoundSums {
  rounds = 0;
  points = 0;
  comparisons = 0;
  #pointsSquared = 0;
  #products = 0;
  #comparisonsSquared = 0;

  addRound(points: number, comparisons: number, times = 1): void {
    this.rounds += times;
    this.points += times * points;
    this.comparisons += times * comparisons;
    this.#pointsSquared += times * points * points;
    this.#products += times * points * comparisons;
    this.#comparisonsSquared += times * comparisons * comparisons;
  }

  /** The sum over the rounds of (points - score * comparisons) squared. */
  scatter(score: number): number {
    return Math.max(0, this.#pointsSquared - 2 * score * this.#products + score * score * this.#comparisonsSquared);
  }
}

/** Two bots that met, seen from the first. A comparison is one seat of each in one game. */
export class Pair {
  /** From 0, as the pairs first met. */
  readonly number: number;
  readonly first: number;
  readonly second: number;
  games = 0;
  margin = 0;
  readonly rated = new RoundSums();
  roundPoints = 0;
  roundComparisons = 0;
  lastGame = -1;

  constructor(number: number, first: number, second: number) {
    this.number = number;
    this.first = first;
    this.second = second;
  }
}

/** The pairwise results of games, taken round by round. */
export class PairResults {
  readonly pairs: Pair[] = [];
  readonly #pairOf: (Pair | undefined)[][];
  readonly #inRound: Pair[] = [];
  #pairsInRound = 0;
  #games = 0;

  constructor(bots: number) {
    this.#pairOf = Array.from({ length: bots }, () => []);
  }

  find(bot: number, other: number): Pair | undefined {
    return bot < other ? this.#pairOf[bot][other] : this.#pairOf[other][bot];
  }

  addGame(
    { seats, entries, ranks, scores }: Outcomes,
    game: number,
    botOfEntry: Int32Array,
    seatings?: Seatings,
  ): void {
    const start = game * seats;
    const end = start + seats;
    for (let cell = start; cell < end; cell++) {
      const bot = botOfEntry[entries[cell]];
      for (let otherCell = cell + 1; otherCell < end; otherCell++) {
        const other = botOfEntry[entries[otherCell]];
        const pair = bot === other ? undefined : (this.find(bot, other) ?? this.#create(bot, other));
        const own = bot < other ? cell : otherCell;
        const theirs = cell + otherCell - own;
        const points = pointsAgainst(ranks[own], ranks[theirs]);
        seatings?.add(pair ? pair.number : SAME_BOT, own - start, theirs - start, points);
        if (!pair) continue;
        if (pair.roundComparisons++ === 0) this.#inRound[this.#pairsInRound++] = pair;
        pair.roundPoints += points;
        pair.margin += scores[own] - scores[theirs];
        if (pair.lastGame !== this.#games) pair.games++;
        pair.lastGame = this.#games;
      }
    }
    this.#games++;
  }

  endRound(onMeeting?: (pair: Pair) => void): void {
    while (this.#pairsInRound > 0) {
      const pair = this.#inRound[--this.#pairsInRound];
      onMeeting?.(pair);
      pair.rated.addRound(pair.roundPoints, pair.roundComparisons);
      pair.roundPoints = pair.roundComparisons = 0;
    }
  }

  #create(bot: number, other: number): Pair {
    const pair = new Pair(this.pairs.length, Math.min(bot, other), Math.max(bot, other));
    this.#pairOf[pair.first][pair.second] = pair;
    this.pairs.push(pair);
    return pair;
  }
}
