// Values all that can follow a position of two-player Triangle Duel, on all cores.
import { existsSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { describeBytes, formatDuration } from '../../base/numerals.ts';
import { usableCores } from '../../files/cores.ts';
import { sha256 } from '../../roster/hash.ts';
import { layoutOf, linesOf, pointsOf } from '../engines.ts';
import { BASE_MEMORY_MB } from '../solve.ts';
import type { Threads } from '../threads.ts';
import { COUNTERS, spareBytesOf, valueBlocks, type SweepJob } from './blocks.ts';
import { LAG, Plan } from './plan.ts';
import { memoryOf, readSlot, slotsOf, writeSlot, type Slots } from './slots.ts';
import { freeBytesAt, inFolder, Spill } from './spill.ts';

export const DEFAULT_SPILL = 'results/sweeps';

/** The memory that Node itself takes, and that each further thread adds. */
const BASE_BYTES = BASE_MEMORY_MB << 20;
const THREAD_BYTES = 24 << 20;
/** Up to here a sweep is one block, which is done before more threads would have started. */
const ONE_BLOCK_BYTES = 48 << 20;
/** On one core, in seconds: the work on a byte, with and without images to read, and one pass to or from a disk. */
const COST = { byte: 1.6e-9, symmetricByte: 3e-9, diskByte: 0.5e-9 };
/** A shorter sweep takes less time than sending it to a thread. */
const LEAST_TASK_SECONDS = 0.0005;
const PROGRESS_MS = 100;

const sharedIntegers = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

export interface SweepOptions {
  readonly memoryMb?: number;
  readonly workers?: number;
  /** The folder for what does not fit in memory. */
  readonly spill?: string;
  /** Tests make blocks small, so that small positions have many. */
  readonly blockBytes?: number;
}

export interface Needs {
  readonly states: number;
  readonly threads: number;
  /** A rough forecast, from the rates of one machine. */
  readonly seconds: number;
  readonly memoryBytes: number;
  readonly diskBytes: number;
}

export interface SweepHooks {
  /** Stops it once the blocks that were begun are done. */
  readonly signal?: AbortSignal;
  /** Whether a sweep that is stopped is kept, for the same call to go on with. */
  readonly isKept?: boolean;
  readonly onProgress?: (done: number, resumedAt: number) => void;
}

export function describeNeeds({ states, threads, seconds, memoryBytes, diskBytes }: Needs): string {
  const disk = diskBytes > 0 ? ` and ${describeBytes(diskBytes)} of disk` : '';
  const cores = threads === 1 ? 'one core' : `${threads} cores`;
  return `${states.toExponential(1).replace('+', '')} positions: about ${formatDuration(seconds)} on ${cores}, with ${describeBytes(memoryBytes)} of memory${disk}`;
}

export class Sweep {
  readonly needs: Needs;
  readonly isOneBlock: boolean;
  readonly #key: number;
  readonly #plan: Plan;
  readonly #blockBytes: number | undefined;
  readonly #inMemory: number;
  readonly #folder: string;
  readonly #allowedBytes: number;

  constructor(key: number, options: SweepOptions = {}) {
    const { memoryMb = DEFAULT_GUARDS.memoryMb, workers = usableCores(), spill = DEFAULT_SPILL } = options;
    const allowed = (this.#allowedBytes = Math.min(memoryMb * 2 ** 20, totalmem()));
    const isOneBlock = layoutOf(linesOf(key)).blockBytes <= Math.min(ONE_BLOCK_BYTES, (allowed - BASE_BYTES) / 2);
    this.#blockBytes = options.blockBytes ?? (isOneBlock ? ONE_BLOCK_BYTES : undefined);
    const plan = (this.#plan = new Plan(key, this.#blockBytes));
    const { blockBytes } = plan.layout;
    const blocks = plan.order.length;
    const ofThread = blockBytes + spareBytesOf(plan) + (blocks > 1 ? THREAD_BYTES : 0);
    const threads = Math.max(1, Math.min(workers, LAG, blocks, Math.floor((allowed - BASE_BYTES) / ofThread)));
    const fixed = BASE_BYTES + threads * ofThread;
    const slots = blocks > 1 ? plan.slots : 0;
    this.#inMemory = Math.max(0, Math.min(slots, Math.floor((allowed - fixed) / blockBytes)));
    const isOnDisk = (rank: number): number => Number(slots > 0 && plan.slotOf[rank] >= this.#inMemory);
    const passes = plan.order.reduce(
      (sum, _, rank) =>
        plan.successorsOf(rank).reduce((all, block) => all + isOnDisk(plan.rankOf[block]), sum + isOnDisk(rank)),
      0,
    );
    const ofByte = plan.symmetries.length > 1 ? COST.symmetricByte : COST.byte;
    this.needs = {
      states: plan.states,
      threads,
      seconds: blockBytes * ((blocks * ofByte + passes * COST.diskByte) / threads),
      memoryBytes: fixed + this.#inMemory * blockBytes,
      diskBytes: (slots - this.#inMemory) * blockBytes,
    };
    this.isOneBlock = blocks === 1;
    this.#key = key;
    this.#folder = spill;
  }

  /** Why it cannot run here, if that is so. `questions` are those of `run`. */
  lack(questions: readonly number[]): 'memory' | 'disk' | undefined {
    const { memoryBytes, diskBytes } = this.needs;
    // A stopped sweep has taken its room already.
    if (diskBytes > 0 && !existsSync(this.#keptPath(questions)) && diskBytes > freeBytesAt(this.#folder)) return 'disk';
    return memoryBytes > this.#allowedBytes ? 'memory' : undefined;
  }

  /**
   * For each key, how many of the triangles that are left its mover gets. Undefined if it was stopped.
   * Without `threads` it blocks this thread, so it cannot be stopped and reports no progress.
   */
  async run(questions: readonly number[], threads?: Threads, hooks: SweepHooks = {}): Promise<number[] | undefined> {
    const { order, layout } = this.#plan;
    const openSpill = (): Spill => inFolder(this.#folder, () => new Spill(this.#keptPath(questions)));
    const isResumed = hooks.isKept && existsSync(this.#keptPath(questions));
    let spill = this.needs.diskBytes > 0 || isResumed ? openSpill() : undefined;
    try {
      const slots = slotsOf(layout.blockBytes, this.#inMemory, spill?.file);
      const { done = 0, answers = [] } = spill?.stopped ?? {};
      const job: SweepJob = {
        key: this.#key,
        blockBytes: this.#blockBytes,
        slots,
        counters: sharedIntegers(3).fill(done, 0, COUNTERS.isStopping),
        isDone: sharedIntegers(order.length).fill(1, 0, done),
        questions,
        answers: new Uint8Array(new SharedArrayBuffer(questions.length)),
      };
      job.answers.set(answers);
      for (const slot of this.#heldSlots(done)) readSlot(onDisk(slots), slot, 0, memoryOf(slots, slot));
      await (threads ? this.#valueInThreads(job, threads, hooks) : valueBlocks(job, this.#plan));
      const reached = job.counters[COUNTERS.done];
      if (reached === order.length) return Array.from(job.answers, pointsOf);
      if (!hooks.isKept) return undefined;
      const { file } = (spill ??= openSpill());
      for (const slot of this.#heldSlots(reached)) writeSlot({ ...onDisk(slots), file }, slot, memoryOf(slots, slot));
      inFolder(this.#folder, () => spill?.keep({ done: reached, answers: [...job.answers] }));
      return undefined;
    } finally {
      spill?.close();
    }
  }

  /** Named after all that the file's content depends on, so that no other plan takes it up. */
  #keptPath(questions: readonly number[]): string {
    const { layout, slots } = this.#plan;
    const shape = [layout.outer, layout.lanes, layout.rows].map((lines) =>
      lines.map(({ direction, mask }) => [direction, mask]),
    );
    return join(
      this.#folder,
      `stopped-${sha256(JSON.stringify([this.#key, questions, shape, slots, LAG])).slice(0, 16)}`,
    );
  }

  /** The slots in memory that the first so many blocks have filled. */
  #heldSlots(blocks: number): Set<number> {
    return new Set(this.#plan.slotOf.subarray(0, blocks).filter((slot) => slot < this.#inMemory));
  }

  async #valueInThreads(job: SweepJob, threads: Threads, { signal, onProgress }: SweepHooks): Promise<void> {
    const share = (): number => Atomics.load(job.counters, COUNTERS.done) / job.isDone.length;
    const resumedAt = share();
    const stop = (): void => void Atomics.store(job.counters, COUNTERS.isStopping, 1);
    if (signal?.aborted) return;
    signal?.addEventListener('abort', stop);
    const tasks = Array.from({ length: this.needs.threads }, () => threads.run('valueBlocks', job));
    const timer = setInterval(() => onProgress?.(share(), resumedAt), PROGRESS_MS);
    try {
      await Promise.all(tasks);
    } catch (error) {
      // The others may be waiting for the block that failed, and must end before the file is closed.
      stop();
      for (const rank of job.isDone.fill(1).keys()) Atomics.notify(job.isDone, rank);
      await Promise.allSettled(tasks);
      throw error;
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', stop);
    }
  }
}

/** One of many sweeps, with the usual memory. Small ones run side by side, and a large one takes all threads. */
export async function sweepOn(threads: Threads, key: number, questions: readonly number[]): Promise<number[]> {
  const sweep = new Sweep(key, { workers: threads.count });
  const run = (): Promise<number[] | undefined> =>
    sweep.run(questions, sweep.needs.seconds < LEAST_TASK_SECONDS ? undefined : threads);
  return (await (sweep.isOneBlock ? run() : threads.oneAtATime(run))) as number[];
}

function onDisk(slots: Slots): Slots {
  return { ...slots, inMemory: 0 };
}
