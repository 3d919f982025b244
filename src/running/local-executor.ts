import { setTimeout as delay } from 'node:timers/promises';
import { Interrupted } from '../base/errors.ts';
import type { Batch } from '../match/batch.ts';
import type { PlayedGames } from '../match/played.ts';
import type { BotCode, ProgramCode } from '../roster/types.ts';
import type { BotProfile } from '../sdk/profile.ts';
import type { CodeLookup, Executor } from './executor.ts';
import { LocalWorker } from './local-worker.ts';
import type { HostOptions } from './host/messages.ts';

const BATCH_MS = 100;
/** A batch that takes this many times its share is cut short, so that a stop loses little. */
const OVERRUN_FACTOR = 5;
/** A few quick games are over before another process would be ready. So long a batch waits for a running one. */
const PATIENCE_MS = 60;
const GAMES_WORTH_A_PROCESS = 4;

/**
 * Plays on this machine. Each worker thread has a process to itself, because memory can only be
 * measured, and a fatal allocation only survived, process by process.
 */
export class ThreadExecutor implements Executor {
  readonly workers: number;
  readonly batchMs: number;
  onNews: ((news: string) => void) | undefined;
  readonly #options: HostOptions;
  readonly #profiles = new Map<string, Promise<BotProfile>>();
  readonly #apart = new Set<string>();
  readonly #closed = new AbortController();
  #loads = new Map<LocalWorker, number>();
  readonly #jobs = new Set<Promise<unknown>>();
  #cancels = 0;
  #closing: Promise<unknown> = Promise.resolve();

  constructor(workers: number, options: HostOptions, batchMs = BATCH_MS) {
    this.workers = workers;
    this.batchMs = batchMs;
    this.#options = options;
    this.#openLanes();
  }

  /** Starts processes for so many games now, so that they are ready when the bots are. */
  warmUp(games: number): void {
    const count = Math.ceil(games / GAMES_WORTH_A_PROCESS);
    for (const worker of [...this.#loads.keys()].slice(0, count)) worker.warmUp();
  }

  /** Loads a module, or builds and starts a program, where it can do no harm. Throws an InputError if that fails. */
  inspect(code: BotCode): Promise<BotProfile> {
    const profile = this.#profiles.get(code.hash) ?? this.#inspect(code);
    this.#profiles.set(code.hash, profile);
    return profile;
  }

  /** See `build`. A close ends it. */
  async build(code: ProgramCode, after?: () => ProgramCode): Promise<ProgramCode> {
    const { build } = await import('../roster/programs/build.ts');
    return build(code, { signal: this.#closed.signal, onNews: this.onNews, after });
  }

  async play(batch: Batch, codeOf: CodeLookup): Promise<PlayedGames[]> {
    const [cancels, deadline] = [this.#cancels, performance.now() + PATIENCE_MS];
    while (this.#jobs.size > 0 && !this.#idlest().isWarm && performance.now() < deadline) {
      await Promise.race([...this.#jobs, delay(deadline - performance.now())]);
      if (this.#cancels !== cancels) throw new Interrupted();
    }
    return this.#on(this.#idlest(), (worker) => worker.play(batch, codeOf, OVERRUN_FACTOR * this.batchMs));
  }

  /** Busy workers are replaced by fresh ones, which start when they are needed. */
  cancel(): void {
    this.#cancels++;
    for (const [worker, load] of this.#loads) if (load > 0) this.#retire(worker);
    this.#openLanes();
  }

  async close(): Promise<void> {
    this.#closed.abort();
    for (const worker of this.#loads.keys()) this.#retire(worker);
    await this.#closing;
  }

  async #inspect(code: BotCode): Promise<BotProfile> {
    if (code.kind === 'program') await this.build(code);
    const warm = [...this.#loads].filter(([worker]) => worker.isWarm);
    return this.#on(this.#idlest(warm.length > 0 ? warm : undefined), (worker) => worker.inspect(code));
  }

  #openLanes(): void {
    while (this.#loads.size < this.workers) this.#loads.set(new LocalWorker(this.#options, this.#apart), 0);
  }

  #retire(worker: LocalWorker): void {
    this.#loads.delete(worker);
    this.#closing = Promise.all([this.#closing, worker.cancel()]);
  }

  #idlest(among = [...this.#loads]): LocalWorker {
    if (among.length === 0) throw new Interrupted();
    return among.reduce((idlest, each) => (each[1] < idlest[1] ? each : idlest))[0];
  }

  #addLoad(worker: LocalWorker, jobs: number): void {
    const load = this.#loads.get(worker);
    if (load !== undefined) this.#loads.set(worker, load + jobs);
  }

  #on<T>(worker: LocalWorker, work: (worker: LocalWorker) => Promise<T>): Promise<T> {
    this.#addLoad(worker, 1);
    const job = work(worker).finally(() => {
      this.#addLoad(worker, -1);
      this.#jobs.delete(settled);
    });
    const settled = Promise.allSettled([job]);
    this.#jobs.add(settled);
    return job;
  }
}
