// One thread's part of a sweep.
import { readFileSync } from 'node:fs';
import { packagePath } from '../../files/package.ts';
import { countStates, Sweeper } from '../engines.ts';
import { LAG, Plan } from './plan.ts';
import { readSlot, writeSlot, type Slots } from './slots.ts';

/** A successor is read in pieces that stay in the processor's cache. */
const PIECE_BYTES = 1 << 16;

export const COUNTERS = { next: 0, done: 1, isStopping: 2 } as const;

/** Its arrays are shared between the threads. */
export interface SweepJob {
  readonly key: number;
  readonly blockBytes?: number;
  readonly slots: Slots;
  readonly counters: Int32Array;
  /** By rank. */
  readonly isDone: Int32Array;
  /** The keys of the positions whose bytes are wanted, and those bytes. */
  readonly questions: readonly number[];
  readonly answers: Uint8Array;
}

let loaded: Promise<Sweeper> | undefined;

/** Room for a piece or, under a symmetry, for a whole block and its offsets. */
export function spareBytesOf({ layout, symmetries }: Plan): number {
  const offsets = 4 * (16 + countStates(layout.rows) + countStates(layout.slices));
  return Math.max(PIECE_BYTES, symmetries.length > 1 ? layout.blockBytes + offsets : 0);
}

/** Takes blocks until there are no more, or the job is stopping. It finishes each that it has taken. */
export async function valueBlocks(job: SweepJob, plan = new Plan(job.key, job.blockBytes)): Promise<void> {
  const sweeper = await (loaded ??= Sweeper.load(readFileSync(packagePath('bots/lib/sweep.wasm'))));
  const { slots, counters, isDone, answers } = job;
  const { layout, rankOf, slotOf, symmetryOf } = plan;
  sweeper.prepare(layout, spareBytesOf(plan));
  const { block, spare, calls } = sweeper;
  const places = job.questions.map((key) => plan.placeOf(key));
  const offsets = plan.symmetries.map((_, symmetry) =>
    symmetry > 0 && layout.outer.length > 0 ? plan.offsetsUnder(symmetry) : [],
  );

  function absorbPieces(successors: readonly number[]): void {
    for (let start = 0; start < block.length; start += PIECE_BYTES) {
      const own = block.subarray(start, start + PIECE_BYTES);
      if (successors.length === 0) own.fill(0);
      successors.forEach((successor, at) => {
        readSlot(slots, slotOf[rankOf[successor]], start, at === 0 ? own : spare.subarray(0, own.length));
        if (at > 0) calls.absorb(own.byteOffset, spare.byteOffset, own.length);
      });
    }
  }

  function absorbImage(successor: number): void {
    const table = spare.byteOffset + block.length;
    readSlot(slots, slotOf[rankOf[successor]], 0, spare.subarray(0, block.length));
    new Int32Array(spare.buffer, table).set(offsets[symmetryOf[successor]]);
    calls.absorbImage(block.byteOffset, spare.byteOffset, table, countStates(layout.slices));
  }

  for (let allDoneBelow = 0; !Atomics.load(counters, COUNTERS.isStopping);) {
    const rank = Atomics.add(counters, COUNTERS.next, 1);
    if (rank >= plan.order.length) return;
    const successors = plan.successorsOf(rank);
    const awaited = Math.max(rank - LAG, ...successors.map((successor) => rankOf[successor]));
    for (; allDoneBelow <= awaited; allDoneBelow++) Atomics.wait(isDone, allDoneBelow, 0);
    if (layout.outer.length > 0) absorbPieces(successors.filter((successor) => symmetryOf[successor] === 0));
    for (const successor of successors) if (symmetryOf[successor] !== 0) absorbImage(successor);
    sweeper.sweep(plan.order[rank]);
    places.forEach((place, at) => place.rank === rank && (answers[at] = block[place.offset]));
    if (rank < plan.order.length - 1) writeSlot(slots, slotOf[rank], block);
    Atomics.store(isDone, rank, 1);
    Atomics.notify(isDone, rank);
    Atomics.add(counters, COUNTERS.done, 1);
  }
}
