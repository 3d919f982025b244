// Which line of a book each round plays. Stored runs depend on all of it.
import { DEFAULT_GAMES_PER_BOT } from '../base/defaults.ts';
import { cached } from '../base/maps.ts';
import { Rng } from '../games/rng.ts';
import { STREAMS } from '../match/settings.ts';
import type { Dealing, Format } from '../store/runs.ts';
import { countTablesIn } from './tables.ts';

/** Tables in step all play the same few lines, one for each round. Fewer lines than this would widen every interval. */
const LEAST_LINES_IN_STEP = 12;
/** Its multiples fall evenly round a circle, however many are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;
const SHUFFLES_KEPT = 64;

/** Judged by the default length, not the one asked for, since a longer run must begin with a shorter one's games. */
export function dealingFor(format: Format, bots: number, seats: number, lines: number): Dealing {
  const roundsEach = (DEFAULT_GAMES_PER_BOT * bots) / seats / countTablesIn(format, bots, seats);
  return roundsEach >= Math.min(lines, LEAST_LINES_IN_STEP) ? 'in-step' : 'staggered';
}

/** Each table plays all of the book in a seeded shuffle, then all of it in another. The shuffles are the same for all. */
export class Dealer<Line> {
  readonly #book: readonly Line[];
  readonly #seed: number;
  readonly #dealing: Dealing | undefined;
  readonly #tables = new Map<string, { readonly start: number; rounds: number }>();
  readonly #shuffles = new Map<number, readonly Line[]>();

  /** Without a `dealing`, the whole run counts as one table. */
  constructor(book: readonly Line[], seed: number, dealing?: Dealing) {
    this.#book = book;
    this.#seed = seed;
    this.#dealing = dealing;
  }

  /** The line of the run's next round, which `bots` play in any order. */
  deal(bots: ArrayLike<number>): Line {
    const { length } = this.#book;
    const name = this.#dealing === undefined ? '' : Int32Array.from(bots).sort().join();
    const table = cached(this.#tables, name, () => {
      const start = this.#dealing === 'staggered' ? Math.floor(((this.#tables.size * GOLDEN_RATIO) % 1) * length) : 0;
      return { start, rounds: 0 };
    });
    const round = table.rounds++;
    return this.#shuffle(Math.floor(round / length))[(table.start + round) % length];
  }

  #shuffle(pass: number): readonly Line[] {
    const lines = this.#shuffles.get(pass) ?? new Rng(this.#seed, pass, STREAMS.book).shuffle([...this.#book]);
    if (this.#shuffles.size === SHUFFLES_KEPT) this.#shuffles.clear();
    this.#shuffles.set(pass, lines);
    return lines;
  }
}
