import type { Move } from '../games/contract.ts';
import { entryOf, type Batch, type Entry } from '../match/batch.ts';
import type { PlayedGames } from '../match/played.ts';
import type { BotCode } from '../roster/types.ts';
import { loadVersion } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { attachmentOf, entriesOf, type Run } from '../store/runs.ts';
import type { Span } from './backlog.ts';
import { bookDealer, type Book } from './book.ts';
import type { TableOf } from './tables.ts';

/** Bounds the memory of a batch, and the work that one fault undoes. */
const MAX_BATCH_GAMES = 4096;

/** Makes a stored run's batches, in sizes that follow the length of its games. */
export class BatchMaker {
  readonly #db: Database;
  readonly #run: Run;
  readonly #tableOf: TableOf;
  readonly #bookLineOf: ((round: number) => readonly Move[]) | undefined;
  readonly #entries: Entry[] = [];
  readonly #codes = new Map<string, BotCode>();
  #size = 1;

  constructor(db: Database, run: Run, tableOf: TableOf) {
    this.#db = db;
    this.#run = run;
    this.#tableOf = tableOf;
    const book = attachmentOf<Book>(db, run.id, 'book');
    this.#bookLineOf = book && bookDealer(book, run.config.seed);
  }

  /** The number of games that a batch should have now. */
  get size(): number {
    return this.#size;
  }

  /** Grows slowly, since the next tables may be far slower than the last. */
  adapt({ games, ms }: PlayedGames, targetMs: number): void {
    const fitting = Math.floor((games * targetMs) / Math.max(ms, 0.001));
    this.#size = Math.max(1, Math.min(fitting, 4 * this.#size, MAX_BATCH_GAMES));
  }

  make({ start, end }: Span): Batch {
    const { game, rules, seed, openingPlies, limits, guards, notes } = this.#run.config;
    const firstRound = Math.floor(start / rules.players);
    const rounds = Math.ceil(end / rules.players) - firstRound;
    const tables = new Int32Array(rounds * rules.players);
    const entries: Record<number, Entry> = {};
    for (let round = 0; round < rounds; round++) {
      const table = this.#tableOf(firstRound + round);
      for (let seat = 0; seat < rules.players; seat++) {
        tables[round * rules.players + seat] = table[seat];
        entries[table[seat]] ??= this.#entry(table[seat]);
      }
    }
    const lineOf = this.#bookLineOf;
    return {
      settings: { game, rules, seed, openingPlies, limits, guards, notes },
      firstIndex: start,
      games: end - start,
      firstRound,
      tables,
      bookLines: lineOf ? Array.from({ length: rounds }, (_, round) => lineOf(firstRound + round)) : null,
      entries,
    };
  }

  /** Always the stored code, so that a resumed run plays the bots that it began with. */
  readonly codeOf = (hash: string): BotCode => {
    const code = this.#codes.get(hash) ?? loadVersion(this.#db, hash, this.#run.id).code;
    this.#codes.set(hash, code);
    return code;
  };

  /** A director may add entries as it goes. */
  #entry(entry: number): Entry {
    if (entry >= this.#entries.length) {
      for (const entry of entriesOf(this.#db, this.#run.id, this.#entries.length)) {
        this.#entries.push(entryOf(entry));
      }
    }
    return this.#entries[entry];
  }
}
