import { resolvePool } from '../../src/games/index.ts';
import { Rng, scramble } from '../../src/games/rng.ts';
import { Outcomes } from '../../src/match/outcomes.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import { type PoolGames, type PoolRatings, ratePool } from '../../src/stats/ratings.ts';
import { ELO_PER_LOGIT, normalTail } from '../../src/stats/scale.ts';
import type { Dealing } from '../../src/store/runs.ts';
import { Dealer } from '../../src/tournament/dealer.ts';

export interface Conditions {
  /** The shares of a seat's luck that the opening decides: by its side of it, and by how it suits its bot. */
  readonly seatShare: number;
  readonly botShare: number;
  /** The share of two-seat games between equal bots that are drawn. */
  readonly draws?: number;
  /** The lines of the book, drawn afresh for each world. Without one, every round has an opening of its own. */
  readonly book?: number;
  /** The share of games from a book that repeat the one main line of their opening and seating. */
  readonly repeats?: number;
  readonly dealing?: Dealing;
  /** No game has an opening. Each seating has a main line all the same, which `repeats` of its games follow. */
  readonly isEmptyBoard?: boolean;
  /** By seat, the Elo that it adds. The ratings then come out closer together than `elos`. */
  readonly advantages?: readonly number[];
}

export const FAVOUR_NONE: Conditions = { seatShare: 0, botShare: 0 };
export const FAVOUR_A_SEAT: Conditions = { seatShare: 0.5, botShare: 0.1 };
export const FAVOUR_A_BOT: Conditions = { seatShare: 0.1, botShare: 0.5 };

interface Opening {
  readonly key: number;
  readonly ofSeat: readonly number[];
  /** Drawn when a bot first plays it. */
  readonly ofBot: Map<number, number>;
}

/** One rating beside the truth. */
export interface Reading {
  readonly bot: number;
  readonly isCovered: boolean;
  readonly isBound: boolean;
  readonly error: number;
  readonly width: number;
}

/**
 * Players of known strength. Seats finish in the order of strength plus Gumbel luck, under which each pair follows
 * the Elo curve exactly, over all openings. The best side of each opening goes to seat 0; rotation makes that the same
 * for every bot, so the true ratings stay exact.
 */
export class World {
  readonly elos: readonly number[];
  readonly seats: number;
  readonly rng: Rng;
  readonly #conditions: Conditions;
  readonly #dealer: Dealer<Opening> | undefined;
  #rounds = 0;
  #keys = 0;

  constructor(elos: readonly number[], seats: number, rng: Rng, conditions = FAVOUR_A_SEAT) {
    this.elos = elos;
    this.seats = seats;
    this.rng = rng;
    this.#conditions = conditions;
    const book = Array.from({ length: conditions.isEmptyBoard ? 1 : (conditions.book ?? 0) }, () => this.#newOpening());
    this.#dealer = book.length > 0 ? new Dealer(book, rng.int(2 ** 31), conditions.dealing) : undefined;
  }

  /** A round for each table, of so many of its rotations. */
  play(tables: readonly (readonly number[])[], turns = this.seats): Outcomes {
    const { seats, rng } = this;
    const outcomes = new Outcomes(tables.length * turns, seats);
    let game = 0;
    for (const table of tables) {
      const opening = this.#dealer?.deal(table) ?? this.#newOpening();
      for (let turn = 0; turn < turns; turn++, game++) {
        const seating = table.map((_, seat) => table[(seat + turn) % seats]);
        const isRepeat = this.#dealer !== undefined && rng.float() < (this.#conditions.repeats ?? 0);
        const line = isRepeat ? seating.reduce((key, bot) => scramble(key + bot), opening.key) >>> 0 : this.#newKey();
        const ranks = this.#ranksOf(seating, opening, isRepeat ? new Rng(line) : rng);
        outcomes.rounds[game] = this.#rounds;
        outcomes.openings[game] = this.#conditions.isEmptyBoard ? line : opening.key;
        outcomes.fingerprints[game] = outcomes.lines[game] = line;
        for (let seat = 0; seat < seats; seat++) {
          outcomes.entries[game * seats + seat] = seating[seat];
          outcomes.ranks[game * seats + seat] = ranks[seat];
          outcomes.scores[game * seats + seat] = seats - ranks[seat];
        }
      }
      this.#rounds++;
    }
    return outcomes;
  }

  rate(played: readonly Outcomes[]): PoolRatings {
    return ratePool(this.pool(played));
  }

  /** Each bot's label is its number. */
  pool(played: readonly Outcomes[]): PoolGames {
    const botOfEntry = Int32Array.from(this.elos.keys());
    return {
      pool: resolvePool('trigony', { players: this.seats }),
      bots: this.elos.map((_, bot) => ({
        bot: String(bot),
        hash: '',
        params: {},
        limits: NO_LIMITS,
        msPerMove: null,
        nodesPerMove: null,
      })),
      games: played.reduce((sum, { games }) => sum + games, 0),
      chunks: () => played.map((outcomes) => ({ run: 1, botOfEntry, outcomes })),
    };
  }

  /** The truth is measured like the ratings, from the mean of the bots without a bound. */
  readings({ ratings }: PoolRatings, elos = this.elos): Reading[] {
    const measured = ratings.filter(({ bound }) => bound === null);
    const origin = measured.length > 1 ? measured : ratings;
    const zero = mean(origin.map(({ bot }) => elos[Number(bot)]));
    return ratings.map(({ bot, elo, low, high, bound }) => {
      const truth = elos[Number(bot)] - zero;
      const isCovered = (bound === 'upper' || low <= truth) && (bound === 'lower' || truth <= high);
      return { bot: Number(bot), isCovered, isBound: bound !== null, error: elo - truth, width: high - low };
    });
  }

  /** The share of intervals that hold the truth. */
  coverage(ratings: PoolRatings): number {
    return mean(this.readings(ratings).map(({ isCovered }) => Number(isCovered)));
  }

  /** The tables of a round robin without end: every table once in a random order, and again. */
  *roundRobin(): Generator<number[], never> {
    const bots = this.elos.length;
    const tables =
      bots < this.seats ? [Array.from({ length: this.seats }, (_, seat) => seat % bots)] : subsets(bots, this.seats);
    for (;;) yield* this.rng.shuffle(tables);
  }

  #newKey(): number {
    return scramble(++this.#keys) >>> 0;
  }

  #newOpening(): Opening {
    const ofSeat = Array.from({ length: this.seats }, () => Math.sqrt(this.#conditions.seatShare) * this.rng.normal());
    ofSeat.unshift(...ofSeat.splice(ofSeat.indexOf(Math.max(...ofSeat)), 1));
    return { key: this.rng.bits() + 2 ** 31 + 2 ** 32 * (++this.#keys % 2 ** 20), ofSeat, ofBot: new Map() };
  }

  #ranksOf(seating: readonly number[], { ofSeat, ofBot }: Opening, rng: Rng): number[] {
    const { seatShare, botShare, draws = 0, advantages } = this.#conditions;
    const performances = seating.map((bot, seat) => {
      if (!ofBot.has(bot)) ofBot.set(bot, Math.sqrt(botShare) * this.rng.normal());
      const luck = ofSeat[seat] + (ofBot.get(bot) as number) + Math.sqrt(1 - seatShare - botShare) * rng.normal();
      return (this.elos[bot] + (advantages?.[seat] ?? 0)) / ELO_PER_LOGIT - Math.log(-Math.log(normalTail(-luck)));
    });
    const ranks = performances.map((own) => performances.reduce((rank, other) => rank + Number(other > own), 1));
    if (draws === 0) return ranks;
    // Two neighbours draw. Their two orders give up equally many games to it, which leaves every mean score as it is.
    const place = 1 + rng.int(this.seats - 1);
    const [upper, lower] = [ranks.indexOf(place), ranks.indexOf(place + 1)];
    const weights = seating.map((bot, seat) => (ranks[seat] >= place ? Math.exp(this.elos[bot] / ELO_PER_LOGIT) : 0));
    const left = weights.reduce((sum, weight) => sum + weight);
    if (rng.float() < (2 * draws * (left - weights[upper])) / (2 * left - weights[upper] - weights[lower])) {
      ranks[lower] = place;
    }
    return ranks;
  }
}

/** Evenly spaced, from 0 to `spread`. */
export function ladder(bots: number, spread: number): number[] {
  return Array.from({ length: bots }, (_, bot) => (bot * spread) / (bots - 1));
}

export function take<Item>(items: Iterator<Item, never>, count: number): Item[] {
  return Array.from({ length: count }, () => items.next().value);
}

export function shareOf<Item>(items: readonly Item[], holds: (item: Item) => boolean): number {
  return mean(items.map((item) => Number(holds(item))));
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

function subsets(of: number, size: number): number[][] {
  if (size === 0) return [[]];
  return Array.from({ length: of }, (_, largest) =>
    subsets(largest, size - 1).map((rest) => [...rest, largest]),
  ).flat();
}
