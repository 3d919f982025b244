import { mkdirSync } from 'node:fs';
import { DEFAULT_DB } from '../base/defaults.ts';
import { at, GameFault, InputError, Interrupted, messageOf, OperationError } from '../base/errors.ts';
import { isFile } from '../files/files.ts';
import { RULES_VERSION, type GameId, type Pool } from '../games/index.ts';
import type { GameSettings, Guards } from '../match/settings.ts';
import { describeSilentBots, limitsOf } from '../match/limits.ts';
import type { Book } from '../options/book.ts';
import { optionError } from '../options/errors.ts';
import { crowdingWarning, workersFrom } from '../options/settings.ts';
import type { OptionsOf, SESSION_OPTIONS } from '../options/table.ts';
import type { RosterContext } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import type { Executor } from '../running/executor.ts';
import { LocalExecutor } from '../running/local-executor.ts';
import { loadVersion, saveVersion } from '../store/bots.ts';
import { openDatabase, readOnlyError, type Database } from '../store/database.ts';
import { saveGame } from '../store/game-modules.ts';
import { lockRun } from '../store/lock.ts';
import {
  addEntries,
  attach,
  entriesOf,
  getRun,
  holdsTrials,
  insertRun,
  type Run,
  type RunConfig,
} from '../store/runs.ts';
import { writing } from '../store/writing.ts';
import { botOutput, type BotOutput } from './bot-output.ts';
import type { Director } from './director.ts';
import { withGuardedHooks } from './hooks.ts';
import { Runner, type Ending, type RunnerHooks } from './runner.ts';
import { findNamed } from './stored-bots.ts';

export interface SessionOptions extends RunnerHooks, OptionsOf<typeof SESSION_OPTIONS> {
  /** The database file; by default results/arena.db. */
  readonly db?: string;
  /** Where the bots' relative paths start; by default, the working folder. */
  readonly botFolder?: string;
  /** Called before a run's games are played, or its missing ones. */
  readonly onStart?: (run: Run) => void;
  /** Called when a run stops, for whatever reason. */
  readonly onStop?: (run: Run) => void;
  /** Warnings, and workers that come and go. */
  readonly onNews?: (news: string) => void;
}

export interface NewRun {
  readonly kind: string;
  /** By default `keepGoing` is the session's, and the run has no games of its own, as in a procedure with steps. */
  readonly config: GameSettings & Partial<RunConfig>;
  readonly entrants: readonly Entrant[];
  readonly book?: Book;
  /** The games and rules that its steps will play. */
  readonly pools?: readonly Pool[];
  /** All else that resuming it needs. */
  readonly plan?: unknown;
  readonly parent?: number;
}

/** What one command plays with: the workers, the locks of its runs, and the database, which is opened at its first use. */
export class Session {
  /** Loads and checks the bots, and plays the games unless there is a queue. */
  readonly local: LocalExecutor;
  readonly botOutput: BotOutput;
  readonly #options: SessionOptions;
  readonly #unlocks = new Map<number, () => void>();
  #db: Database | undefined;
  #queue: Executor | undefined;

  private constructor(options: SessionOptions, { memoryMb, watchdogMs }: Guards) {
    this.#options = options;
    this.botOutput = botOutput(options.logs, options.onNews);
    if (options.queue !== undefined && options.workers !== undefined) {
      options.onNews?.('Warning: --workers has no effect with --queue. Give it to "arena worker".');
    }
    // With a queue, this machine only checks that the bots load.
    const workers = options.queue === undefined ? workersFrom(options.workers) : 1;
    this.local = new LocalExecutor(workers, { memoryMb, watchdogMs });
    this.local.onNews = options.onNews;
  }

  /** Runs `use`, and then leaves no process, lock or connection behind. */
  static with<T>(options: SessionOptions, guards: Guards, use: (session: Session) => Promise<T>): Promise<T> {
    return withGuardedHooks(options, (guarded) => Session.#with(guarded, guards, use));
  }

  static async #with<T>(options: SessionOptions, guards: Guards, use: (session: Session) => Promise<T>): Promise<T> {
    if (options.signal?.aborted) throw new Interrupted();
    const session = new Session(options, guards);
    const stopPlaying = (): void => {
      void session.local.close();
      session.#queue?.cancel();
    };
    options.signal?.addEventListener('abort', stopPlaying);
    try {
      if (options.queue !== undefined) {
        // It gets ready while the queue's libraries load.
        session.local.warmUp(1);
        const { QueueExecutor } = await import('./queue/coordinator.ts');
        session.#queue = await QueueExecutor.connect(options.queue, guards, (news) => options.onNews?.(news));
      }
      return await use(session);
    } finally {
      options.signal?.removeEventListener('abort', stopPlaying);
      await Promise.all([session.local.close(), session.#queue?.close()]);
      for (const unlock of session.#unlocks.values()) unlock();
      session.#db?.close();
    }
  }

  /** Where games are played. */
  get executor(): Executor {
    return this.#queue ?? this.local;
  }

  get signal(): AbortSignal | undefined {
    return this.#options.signal;
  }

  get dbPath(): string {
    return this.#options.db ?? DEFAULT_DB;
  }

  /** Creates the file if it is missing. */
  get db(): Database {
    this.#db ??= openDatabase(this.dbPath, 'create');
    if (this.#db.readonly) throw readOnlyError(this.dbPath);
    return this.#db;
  }

  /** For `resolveRoster` and `resolveEach`. With a game, bots that do not play it are refused. */
  roster(game?: GameId): RosterContext {
    const stored = (): Database => (this.#db ??= openDatabase(this.dbPath, 'open'));
    return {
      game,
      folder: this.#options.botFolder,
      inspect: (code) => this.local.inspect(code),
      build: (code, after) => this.local.build(code, after),
      findNamed: (name) => (isFile(this.dbPath) ? findNamed(stored(), name) : undefined),
      tell: this.#options.onNews,
    };
  }

  /** Does all of `work` or none, once no other process writes. */
  write<Result>(work: () => Result): Promise<Result> {
    return writing(this.db, work, this.#options);
  }

  /** Stores a new run with its bots, and whatever `more` adds. Holds its lock. */
  start({ kind, config, entrants, book, pools = [], plan, parent }: NewRun, more?: (run: Run) => void): Promise<Run> {
    this.#makeLogFolder();
    const { db } = this;
    return this.write(() => {
      const { games = 0, format = 'gauntlet', keepGoing = this.#options.keepGoing ?? false } = config;
      const run = insertRun(db, kind, { ...config, games, format, keepGoing }, parent);
      this.enter(run, entrants);
      for (const pool of pools) saveGame(db, pool);
      if (book) attach(db, run.id, 'book', book);
      if (plan) attach(db, run.id, 'plan', plan);
      more?.(run);
      this.#unlocks.set(run.id, lockRun(db, run.id));
      return run;
    });
  }

  /** Stores more bots as a run's next entries, and returns the number of the first. */
  enter(run: Run, entrants: readonly Entrant[]): number {
    for (const version of new Set(entrants.map((entrant) => entrant.version))) saveVersion(this.db, version, run.id);
    return addEntries(this.db, run.id, entrants);
  }

  /** Gives up a run's lock before the session ends. */
  release({ id }: Run): void {
    this.#unlocks.get(id)?.();
    this.#unlocks.delete(id);
  }

  /** Takes a stored run's lock, and checks that its bots still load. */
  async reopen(id: number): Promise<Run> {
    const { db } = this;
    this.#makeLogFolder();
    if (getRun(db, id).rulesVersion !== RULES_VERSION) {
      throw new InputError(`Run ${id} was begun under another version of the rules, and cannot go on.`);
    }
    this.#unlocks.set(id, lockRun(db, id));
    for (const [hash, label] of new Map(entriesOf(db, id).map((entry) => [entry.hash, entry.label]))) {
      const { code } = loadVersion(db, hash, id);
      await at(`Bot "${label}"`, () => this.local.inspect(code));
    }
    return getRun(db, id);
  }

  /** Plays the missing games of a run that `start` or `reopen` returned. A step's name goes on the progress line. */
  async play(run: Run, director: Director, stepName?: string): Promise<Ending> {
    const { onStart, onStop, onNews } = this.#options;
    const crowding = crowdingWarning(this.local.workers, entriesOf(this.db, run.id), run.config.limits);
    if (crowding) onNews?.(crowding);
    onStart?.(run);
    try {
      const ending = await new Runner(this.db, run, director, this.executor, this.botOutput).play(
        this.#options,
        stepName,
      );
      if (!run.showsRatings && !holdsTrials(run)) this.#warnOfSilentBots(run);
      return ending;
    } catch (error) {
      // The input was good when the run began, so this is no usage error. A program's files may have changed, say.
      throw error instanceof InputError && !(error instanceof GameFault) ? new OperationError(error.message) : error;
    } finally {
      onStop?.(run);
    }
  }

  /** Lends out workers on this machine that have played nothing yet. */
  async withFreshWorkers<T>(count: number, guards: Guards, use: (workers: LocalExecutor[]) => Promise<T>): Promise<T> {
    const workers = Array.from({ length: count }, () => new LocalExecutor(1, guards));
    const stop = (): void => workers.forEach((worker) => void worker.close());
    this.signal?.addEventListener('abort', stop);
    try {
      return await use(workers);
    } finally {
      this.signal?.removeEventListener('abort', stop);
      await Promise.all(workers.map((worker) => worker.close()));
    }
  }

  /** Gives the user a warning, or progress outside a run. */
  tell(news: string): void {
    this.#options.onNews?.(news);
  }

  #warnOfSilentBots({ id, config }: Run): void {
    const silent = entriesOf(this.db, id).filter(
      (entry) => entry.moves > 0 && entry.nodes === 0 && limitsOf(entry, config.limits).nodes !== null,
    );
    if (silent.length > 0) this.botOutput.advise(describeSilentBots(silent.map(({ label }) => label)));
  }

  #makeLogFolder(): void {
    const { logs } = this.#options;
    try {
      if (logs !== undefined) mkdirSync(logs, { recursive: true });
    } catch (error) {
      throw optionError('logs', `must name a folder: ${messageOf(error)}`);
    }
  }
}
