// Linux counts how long each thread was ready to run and had no core. Sleeping adds nothing to that.
import { readFileSync } from 'node:fs';
import { attempt } from '../../base/errors.ts';

export const STARVATION_ADVICE =
  'a bot lost on time after waiting for a core, so load on its machine may be to blame. ' +
  'Stop other work, lower --workers or raise --time-margin.';

/** The share of a move that must have gone by in waiting. */
const STARVED_SHARE = 1 / 3;
/** Quick moves share one look at the counts, which costs more than they do. */
const FRESH_MS = 10;

/** A thread as /proc names it. A pid stands for the main thread of its process. */
type Thread = number | typeof THIS_THREAD;
export const THIS_THREAD = 'thread-self';

function waitedMsOf(thread: Thread): number {
  return Number(attempt(() => readFileSync(`/proc/${thread}/schedstat`, 'latin1').split(' ')[1]) ?? 0) / 1e6;
}

/** Tells whether any of some threads was kept from running during a move. */
export class Starvation {
  readonly #threads: () => Thread[];
  readonly #waitedMsOf: (thread: Thread) => number;
  #waitedBefore = new Map<Thread, number>();
  #since = -Infinity;

  constructor(threads: () => Thread[], waited = waitedMsOf) {
    this.#threads = threads;
    this.#waitedMsOf = waited;
  }

  beginMove(now = performance.now()): void {
    if (now - this.#since < FRESH_MS) return;
    this.#since = now;
    this.#waitedBefore = new Map(this.#threads().map((thread) => [thread, this.#waitedMsOf(thread)]));
  }

  wasStarved(now = performance.now()): boolean {
    const tooLongMs = STARVED_SHARE * (now - this.#since);
    return [...this.#waitedBefore].some(([thread, before]) => this.#waitedMsOf(thread) - before > tooLongMs);
  }
}
