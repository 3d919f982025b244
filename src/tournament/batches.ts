import { cached } from '../base/maps.ts';
import type { Move } from '../games/contract.ts';
import { entryOf, type Batch, type Entry } from '../match/batch.ts';
import type { Outcomes } from '../match/outcomes.ts';
import type { PlayedGames } from '../match/played.ts';
import { bareSettings } from '../match/settings.ts';
import type { Book } from '../options/book.ts';
import type { BotCode } from '../roster/types.ts';
import { loadVersion } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { attachmentOf, entriesOf, type Run } from '../store/runs.ts';
import type { Span } from './backlog.ts';
import { Dealer } from './dealer.ts';
import type { TableOf } from './tables.ts';

/** Bounds the memory of a batch, and the work that one fault undoes. */
const MAX_BATCH_GAMES = 8192;

/** Makes a stored run's batches, in sizes that follow the length of its games. */
export class BatchMaker {
  readonly #db: Database;
  readonly #run: Run;
  readonly #tableOf: TableOf;
  readonly #dealer: Dealer<readonly Move[]> | undefined;
  /** By round, the lines that are dealt and still needed. */
  readonly #bookLines = new Map<number, readonly Move[]>();
  readonly #entries: Entry[] = [];
  readonly #codes = new Map<string, BotCode>();
  #dealtRounds = 0;
  #storedGames = 0;
  #size = 1;

  constructor(db: Database, run: Run, tableOf: TableOf) {
    this.#db = db;
    this.#run = run;
    this.#tableOf = tableOf;
    const book = attachmentOf<Book>(db, run.id, 'book');
    this.#dealer = book && new Dealer(book, run.config.seed, run.config.dealing);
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

  /** Takes every stored game in order, from the first. A table's next line depends on the rounds that it has played. */
  consume({ games, seats, entries }: Outcomes): void {
    for (let game = 0; this.#dealer && game < games; game++) {
      const round = Math.floor(this.#storedGames / seats);
      if (round === this.#dealtRounds) this.#deal(this.#dealer, entries.subarray(game * seats, (game + 1) * seats));
      if (++this.#storedGames % seats === 0) this.#bookLines.delete(round);
    }
  }

  make({ start, end }: Span): Batch {
    const { rules } = this.#run.config;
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
    const dealer = this.#dealer;
    return {
      settings: bareSettings(this.#run.config),
      firstIndex: start,
      games: end - start,
      firstRound,
      tables,
      bookLines: dealer
        ? Array.from({ length: rounds }, (_, round) => this.#bookLine(dealer, firstRound + round))
        : null,
      entries,
    };
  }

  /** Always the stored code, so that a resumed run plays the bots that it began with. */
  readonly codeOf = (hash: string): BotCode =>
    cached(this.#codes, hash, () => loadVersion(this.#db, hash, this.#run.id).code);

  #bookLine(dealer: Dealer<readonly Move[]>, round: number): readonly Move[] {
    while (this.#dealtRounds <= round) this.#deal(dealer, this.#tableOf(this.#dealtRounds));
    return this.#bookLines.get(round) as readonly Move[];
  }

  #deal(dealer: Dealer<readonly Move[]>, table: ArrayLike<number>): void {
    this.#bookLines.set(this.#dealtRounds++, dealer.deal(table));
  }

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
