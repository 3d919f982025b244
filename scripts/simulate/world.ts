import { resolvePool } from '../../src/games/index.ts';
import type { Rng } from '../../src/games/rng.ts';
import { Outcomes } from '../../src/match/outcomes.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import { type PoolRatings, ratePool } from '../../src/stats/ratings.ts';
import { ELO_PER_LOGIT, normalTail } from '../../src/stats/scale.ts';

/** The shares of a seat's luck that are the same all round: from its side of the opening, and from its bot. */
export interface Openings {
  readonly seatShare: number;
  readonly botShare: number;
}

export const FAVOUR_A_SEAT: Openings = { seatShare: 0.5, botShare: 0.1 };
export const FAVOUR_A_BOT: Openings = { seatShare: 0.1, botShare: 0.5 };

/**
 * Players of known strength. Seats finish in the order of strength plus Gumbel luck, under which each pair follows
 * the Elo curve exactly. The best side of each opening goes to seat 0; rotation and shuffling make that the same
 * for every bot, so the true ratings stay exact.
 */
export class World {
  readonly elos: readonly number[];
  readonly seats: number;
  readonly rng: Rng;
  readonly #openings: Openings;
  #rounds = 0;

  constructor(elos: readonly number[], seats: number, rng: Rng, openings = FAVOUR_A_SEAT) {
    this.elos = elos;
    this.seats = seats;
    this.rng = rng;
    this.#openings = openings;
  }

  /** A round for each table. */
  play(tables: readonly (readonly number[])[]): Outcomes {
    const { seats, rng } = this;
    const { seatShare, botShare } = this.#openings;
    const outcomes = new Outcomes(tables.length * seats, seats);
    const performances = Array.from({ length: seats }, () => 0);
    let game = 0;
    for (const table of tables) {
      const order = rng.shuffle([...table]);
      const ofBot = order.map(() => Math.sqrt(botShare) * rng.normal());
      const ofSeat = order.map(() => Math.sqrt(seatShare) * rng.normal());
      ofSeat.unshift(...ofSeat.splice(ofSeat.indexOf(Math.max(...ofSeat)), 1));
      for (let turn = 0; turn < seats; turn++, game++) {
        outcomes.rounds[game] = this.#rounds;
        outcomes.fingerprints[game] = this.#rounds * seats + turn;
        for (let seat = 0; seat < seats; seat++) {
          const chair = (seat + turn) % seats;
          const luck = ofSeat[seat] + ofBot[chair] + Math.sqrt(1 - seatShare - botShare) * rng.normal();
          performances[seat] = this.elos[order[chair]] / ELO_PER_LOGIT - Math.log(-Math.log(normalTail(-luck)));
          outcomes.entries[game * seats + seat] = order[chair];
        }
        for (let seat = 0; seat < seats; seat++) {
          let rank = 1;
          for (const other of performances) if (other > performances[seat]) rank++;
          outcomes.ranks[game * seats + seat] = rank;
          outcomes.scores[game * seats + seat] = seats - rank;
        }
      }
      this.#rounds++;
    }
    return outcomes;
  }

  /** Each bot's label is its number. */
  rate(played: readonly Outcomes[]): PoolRatings {
    const botOfEntry = Int32Array.from(this.elos.keys());
    return ratePool({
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
    });
  }

  /** The share of intervals that hold the truth, measured like them from the mean of the bots without a bound. */
  coverage({ ratings }: PoolRatings): number {
    const measured = ratings.filter(({ bound }) => bound === null);
    const origin = measured.length > 1 ? measured : ratings;
    const zero = mean(origin.map(({ bot }) => this.elos[Number(bot)]));
    return mean(
      ratings.map(({ bot, low, high, bound }) => {
        const truth = this.elos[Number(bot)] - zero;
        return Number((bound === 'upper' || low <= truth) && (bound === 'lower' || truth <= high));
      }),
    );
  }

  /** The tables of a round robin without end: every table once in a random order, and again. */
  *roundRobin(): Generator<number[], never> {
    const bots = this.elos.length;
    const tables =
      bots < this.seats ? [Array.from({ length: this.seats }, (_, seat) => seat % bots)] : subsets(bots, this.seats);
    for (;;) yield* this.rng.shuffle(tables);
  }
}

/** Evenly spaced, from 0 to `spread`. */
export function ladder(bots: number, spread: number): number[] {
  return Array.from({ length: bots }, (_, bot) => (bot * spread) / (bots - 1));
}

export function take<Item>(items: Iterator<Item, never>, count: number): Item[] {
  return Array.from({ length: count }, () => items.next().value);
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
