import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { Interrupted } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import type { Batch } from '../match/batch.ts';
import type { PlayedGames } from '../match/played.ts';
import type { BotCode, ProgramCode } from '../roster/types.ts';
import type { BotProfile } from '../sdk/profile.ts';
import type { CodeLookup, Executor } from './executor.ts';
import type { HostOptions } from './host/messages.ts';
import { LocalWorker } from './local-worker.ts';

const BATCH_MS = 100;
/** A batch that takes this many times its share is cut short, so that a stop loses little. */
const OVERRUN_FACTOR = 5;
/** How long a batch waits for a running host before a new one is started, since a few quick games end before that is ready. */
const WAIT_FOR_WARM_MS = 60;
const GAMES_WORTH_A_PROCESS = 4;

/** Tests and simulations set it, in scripts/in-process.ts. */
export const workerClass = new AsyncLocalStorage<typeof LocalWorker>();

/** Plays on this machine: it gives each job to the idlest of its workers, and starts them as they are needed. */
export class LocalExecutor implements Executor {
  readonly workers: number;
  readonly batchMs: number;
  onNews: ((news: string) => void) | undefined;
  readonly #newWorker: () => LocalWorker;
  readonly #profiles = new Map<string, Promise<BotProfile>>();
  readonly #closed = new AbortController();
  /** The jobs under way, and who does each. */
  readonly #jobs = new Map<Promise<unknown>, LocalWorker>();
  #workers: LocalWorker[];
  #closing: Promise<unknown> = Promise.resolve();

  constructor(workers: number, options: HostOptions, batchMs = BATCH_MS) {
    const apart = new Set<string>();
    const WorkerClass = workerClass.getStore() ?? LocalWorker;
    this.workers = workers;
    this.batchMs = batchMs;
    this.#newWorker = () => new WorkerClass(options, apart);
    this.#workers = Array.from({ length: workers }, this.#newWorker);
  }

  /** The processes in which its bots run. */
  get pids(): number[] {
    return this.#workers.flatMap(({ pids }) => pids);
  }

  /** Starts processes for so many games now, so that they are ready when the bots are. */
  warmUp(games: number): void {
    for (const worker of this.#workers.slice(0, Math.ceil(games / GAMES_WORTH_A_PROCESS))) worker.warmUp();
  }

  /** Loads a module, or builds and starts a program, where it can do no harm. Throws an InputError if that fails. */
  inspect(code: BotCode): Promise<BotProfile> {
    return cached(this.#profiles, code.hash, () => this.#inspect(code));
  }

  /** Builds a program unless that is done. Closing the executor stops the build. */
  async build(code: ProgramCode, after?: () => ProgramCode): Promise<ProgramCode> {
    const { build } = await import('../roster/programs/build.ts');
    return build(code, { signal: this.#closed.signal, onNews: this.onNews, after });
  }

  async play(batch: Batch, codeOf: CodeLookup): Promise<PlayedGames[]> {
    const [workers, deadline] = [this.#workers, performance.now() + WAIT_FOR_WARM_MS];
    while (this.#jobs.size > 0 && !this.#idlest(workers).isWarm && performance.now() < deadline) {
      await Promise.race([...this.#jobs.keys(), delay(deadline - performance.now())]).catch(() => {});
      if (this.#workers !== workers) throw new Interrupted();
    }
    const job = { batch, rulings: [], maxMs: OVERRUN_FACTOR * this.batchMs };
    return this.#give(workers, (worker) => worker.play(job, codeOf));
  }

  /** Busy workers are replaced by fresh ones, which start when they are needed. */
  cancel(): void {
    const busy = [...this.#jobs.values()];
    this.#workers = this.#workers.map((worker) => (busy.includes(worker) ? this.#newWorker() : worker));
    this.#retire(busy);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    this.#retire(this.#workers);
    this.#workers = [];
    await this.#closing;
  }

  async #inspect(code: BotCode): Promise<BotProfile> {
    if (code.kind === 'program') await this.build(code);
    const warm = this.#workers.filter(({ isWarm }) => isWarm);
    return this.#give(warm.length > 0 ? warm : this.#workers, (worker) => worker.inspect(code));
  }

  #retire(workers: readonly LocalWorker[]): void {
    this.#closing = Promise.all([this.#closing, ...workers.map((worker) => worker.cancel())]);
  }

  #idlest(among: readonly LocalWorker[]): LocalWorker {
    if (among.length === 0) throw new Interrupted();
    const loads = new Map<LocalWorker, number>();
    for (const worker of this.#jobs.values()) loads.set(worker, (loads.get(worker) ?? 0) + 1);
    return among.reduce((idlest, each) => ((loads.get(each) ?? 0) < (loads.get(idlest) ?? 0) ? each : idlest));
  }

  #give<T>(among: readonly LocalWorker[], work: (worker: LocalWorker) => Promise<T>): Promise<T> {
    const worker = this.#idlest(among);
    const job: Promise<T> = work(worker).finally(() => this.#jobs.delete(job));
    this.#jobs.set(job, worker);
    return job;
  }
}
