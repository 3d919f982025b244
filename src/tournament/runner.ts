import { Interrupted } from '../base/errors.ts';
import { countGames, headOf, outcomesOf, type LogEntry, type PlayedGames } from '../match/played.ts';
import type { Executor } from '../running/executor.ts';
import { appendGames } from '../store/append.ts';
import { chunksOf, gameIdOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import { updateRun, type Run } from '../store/runs.ts';
import { loadWaiting, saveWaiting } from '../store/waiting.ts';
import { writing, type WaitHooks } from '../store/writing.ts';
import { Backlog } from './backlog.ts';
import { BatchMaker } from './batches.ts';
import type { BotOutput } from './bot-output.ts';
import type { Director } from './director.ts';
import { HopelessWatch } from './hopeless.ts';

/** How far the workers may run ahead of one slow game, in batches for each. */
const LOOKAHEAD = 64;
const PROGRESS_MS = 100;

export interface Progress {
  readonly run: Run;
  /** Games finished, with those that wait to be stored in order. */
  readonly games: number;
  readonly status: string;
}

export interface Ending {
  readonly reason: 'finished' | 'interrupted' | 'forfeits';
  /** For 'forfeits': the entry that finished no game. */
  readonly entry?: number;
  /** Finished games that are kept for the resume, because they follow one that had not finished. */
  readonly waiting: number;
}

export interface RunnerHooks {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

/** Plays a run's missing games: hands out batches, and stores their results in schedule order. */
export class Runner {
  readonly #db: Database;
  readonly #run: Run;
  readonly #director: Director;
  readonly #executor: Executor;
  readonly #botOutput: BotOutput;
  readonly #batches: BatchMaker;
  readonly #backlog = new Backlog();
  readonly #hopelessWatch: HopelessWatch | undefined;
  /** When the run would have begun, had it never stopped. */
  readonly #startMs: number;
  /** Stored in this turn. Their logs and advice are still to be passed on. */
  readonly #justStored: PlayedGames[] = [];
  #inFlight = 0;
  #failure: { error: unknown } | undefined;
  /** Starts the next turn of the loop in `play`. */
  #wake = (): void => {};

  constructor(db: Database, run: Run, director: Director, executor: Executor, botOutput: BotOutput) {
    this.#botOutput = botOutput;
    this.#db = db;
    this.#run = run;
    this.#director = director;
    this.#executor = executor;
    this.#batches = new BatchMaker(db, run, (round) => director.tableOf(round));
    this.#hopelessWatch = run.config.keepGoing ? undefined : new HopelessWatch(run.variesOneBot);
    this.#startMs = performance.now() - 1000 * run.seconds;
    // A resumed run gets back to its state by going through its stored games.
    for (const { outcomes } of chunksOf(db, run)) {
      director.consume(outcomes);
      this.#batches.consume(outcomes);
      this.#hopelessWatch?.consume(outcomes);
    }
    this.#backlog.finish(loadWaiting(db, run.id).filter(({ firstIndex }) => firstIndex >= run.played));
  }

  async play(hooks: RunnerHooks & WaitHooks, stepName?: string): Promise<Ending> {
    const { signal, onProgress } = hooks;
    const report = (): void => {
      const own = [stepName, this.#director.status].filter(Boolean).join(': ');
      const status = [own, this.#executor.status].filter(Boolean).join(' | ');
      onProgress?.({ run: this.#run, games: this.#run.played + countGames(this.#backlog.waiting), status });
    };
    const ticker = setInterval(() => {
      report();
      // Workers may have joined, or the signal may have come.
      this.#wake();
    }, PROGRESS_MS);
    try {
      report();
      for (let isFirst = true; ; isFirst = false) {
        const woken = new Promise<void>((resolve) => (this.#wake = resolve));
        const advance = (): Ending | undefined => this.#advance(hooks);
        // A turn that can neither store games nor end the run need not wait for other writers.
        const mayWrite = isFirst || signal?.aborted || this.#backlog.waitingParts > 0;
        const ending = mayWrite ? await writing(this.#db, advance, hooks) : advance();
        // Outside the transaction, so that a failure there costs no game.
        for (const part of this.#justStored.splice(0)) this.#botOutput.take(part, (entry) => this.#placeOf(entry));
        if (ending) return ending;
        if (this.#failure) throw this.#failure.error;
        await woken;
      }
    } catch (error) {
      if (error instanceof Interrupted && signal?.aborted) return { reason: 'interrupted', waiting: 0 };
      throw error;
    } finally {
      clearInterval(ticker);
      this.#executor.cancel();
      report();
    }
  }

  /** Stores what has come in, and then ends the run or hands out more. */
  #advance({ signal }: RunnerHooks): Ending | undefined {
    this.#storeWhatIsNext();
    const horizon = this.#isOver() ? 0 : this.#director.horizon(this.#run.played);
    // An earlier release may have ended a run by a rule that would now go on.
    if (this.#isOver() || this.#run.isFinished) return this.#end('finished');
    if (this.#hopelessWatch?.hopeless !== undefined) return this.#end('forfeits');
    if (signal?.aborted) return this.#end('interrupted');
    if (!this.#failure) this.#handOut(Math.min(horizon, this.#run.config.games));
    return undefined;
  }

  #isOver(): boolean {
    return this.#director.isDecided || this.#run.played >= this.#run.config.games;
  }

  #storeWhatIsNext(): void {
    while (!this.#isOver() && this.#hopelessWatch?.hopeless === undefined) {
      let part = this.#backlog.take(this.#run.played);
      if (!part) return;
      part = headOf(part, Math.min(part.games, this.#run.config.games - this.#run.played));
      if (this.#hopelessWatch) part = headOf(part, this.#hopelessWatch.consume(outcomesOf(part)));
      part = headOf(part, this.#director.consume(outcomesOf(part)));
      this.#batches.consume(outcomesOf(part));
      appendGames(this.#db, this.#run, part, (performance.now() - this.#startMs) / 1000);
      this.#justStored.push(part);
    }
  }

  #placeOf({ run, index }: LogEntry): string | undefined {
    const id = run === undefined ? undefined : gameIdOf(this.#db, run, index);
    return id === undefined ? undefined : `run ${run} game ${id}`;
  }

  #handOut(limit: number): void {
    const workers = Math.max(1, this.#executor.workers);
    // Short batches queue up behind each other, so that no worker waits while games are stored.
    while (this.#inFlight < (this.#batches.size > 1 ? 2 * workers : workers)) {
      const { start, end } = this.#backlog.firstGap(this.#run.played, limit);
      if (start >= end || (start > this.#run.played && this.#backlog.waitingParts >= LOOKAHEAD * workers)) return;
      const share = Math.ceil((limit - this.#run.played) / workers);
      const span = { start, end: Math.min(end, start + Math.min(this.#batches.size, share)) };
      this.#backlog.claim(span);
      this.#inFlight++;
      const batch = { ...this.#batches.make(span), run: this.#run.id, keepsLogs: this.#botOutput.keepsLogs };
      this.#executor.play(batch, this.#batches.codeOf).then(
        (parts) => this.#receive(parts),
        (error: unknown) => {
          this.#failure ??= { error };
          this.#wake();
        },
      );
    }
  }

  #receive(parts: readonly PlayedGames[]): void {
    this.#inFlight--;
    this.#backlog.finish(parts);
    this.#batches.adapt(parts[0], this.#executor.batchMs);
    this.#wake();
  }

  #end(reason: Ending['reason']): Ending {
    const waiting = reason === 'interrupted' ? this.#backlog.waiting : [];
    saveWaiting(this.#db, this.#run.id, waiting);
    updateRun(this.#db, this.#run, { isFinished: reason === 'finished' });
    return {
      reason,
      entry: reason === 'forfeits' ? this.#hopelessWatch?.hopeless : undefined,
      waiting: countGames(waiting),
    };
  }
}
