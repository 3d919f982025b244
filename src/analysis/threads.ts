// The one piscina pool on which `solve`, `analyze` and `positions` work.
import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { accepted, Interrupted } from '../base/errors.ts';
import { packagePath } from '../files/package.ts';
import { workersFrom } from '../options/settings.ts';
import { THREAD_OPTIONS, type OptionsOf } from '../options/table.ts';
import { codeOfGame } from '../sdk/game-code.ts';
import type { Reply, Request, Tasks } from './tasks.ts';
import pLimit from 'p-limit';

/** So many items are begun for each thread, so that the others have work while the first in line is slow. */
const AHEAD_PER_THREAD = 8;

export interface ThreadOptions extends OptionsOf<typeof THREAD_OPTIONS> {
  /** Ends the tasks at once. They throw `Interrupted`. */
  readonly signal?: AbortSignal;
}

/** A thread starts only when there is a task for it. */
export class Threads {
  readonly count: number;
  /** A large sweep may take all the memory that is allowed, so such sweeps take turns. */
  readonly oneAtATime = pLimit(1);
  readonly #closing = new AbortController();
  readonly #signal: AbortSignal;
  #piscina: Promise<Piscina<Request, Reply>> | undefined;

  constructor({ workers, signal }: ThreadOptions) {
    this.count = workersFrom(workers);
    this.#signal = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    // Piscina adds a listener for each task.
    setMaxListeners(0, this.#signal);
  }

  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const piscina = await (this.#piscina ??= this.#start());
    const request = { name, input, game: 'pool' in input ? codeOfGame(input.pool) : undefined };
    const reply = await piscina.run(request, { signal: this.#signal }).catch((error: unknown) => {
      this.#throwIfStopped();
      throw error;
    });
    return accepted(reply).output as Awaited<ReturnType<Tasks[Name]>>;
  }

  /** Works on several items at once, and yields the results in the order of the items, which may never end. */
  async *map<Item, Result>(items: Iterable<Item>, begin: (item: Item) => Promise<Result>): AsyncGenerator<Result> {
    const begun: Promise<Result>[] = [];
    for (const item of items) {
      // A signal is only seen between turns of the event loop.
      await setImmediate();
      this.#throwIfStopped();
      const result = begin(item);
      // A failure counts only once its turn comes.
      result.catch(() => {});
      if (begun.push(result) === AHEAD_PER_THREAD * this.count) yield await begun.shift()!;
    }
    for (const result of begun) yield await result;
  }

  async close(): Promise<void> {
    this.#closing.abort(new Interrupted());
    await (await this.#piscina)?.destroy();
  }

  #throwIfStopped(): void {
    this.#closing.signal.throwIfAborted();
    if (this.#signal.aborted) throw new Interrupted();
  }

  async #start(): Promise<Piscina<Request, Reply>> {
    const { Piscina } = await import('piscina');
    const piscina = new Piscina<Request, Reply>({
      filename: packagePath('dist/analysis.cjs'),
      minThreads: 0,
      maxThreads: this.count,
      idleTimeout: Infinity,
      stricterFIFO: true,
      recordTiming: false,
      execArgv: [],
    });
    // If a thread cannot start, its tasks would wait for ever. After a stop, an error only reports a late reply.
    return piscina.on('error', (error) => this.#signal.aborted || this.#closing.abort(error));
  }
}

/** No thread outlives `use`. */
export async function withThreads<T>(options: ThreadOptions, use: (threads: Threads) => Promise<T>): Promise<T> {
  const threads = new Threads(options);
  try {
    return await use(threads);
  } finally {
    await threads.close();
  }
}
