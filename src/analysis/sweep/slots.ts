import { readSync, writeSync } from 'node:fs';
import { OperationError } from '../../base/errors.ts';
import { inFolder, type SpillFile } from './spill.ts';

/** No single buffer may be much larger. */
const BANK_BYTES = 2 ** 30;

/** Room for blocks that all threads share. The first slots lie in memory, and the others at their place in a file. */
export interface Slots {
  readonly blockBytes: number;
  readonly inMemory: number;
  readonly banks: readonly SharedArrayBuffer[];
  /** Only if any slot lies there. */
  readonly file?: SpillFile;
}

const slotsPerBank = (blockBytes: number): number => Math.floor(BANK_BYTES / blockBytes);

export function slotsOf(blockBytes: number, inMemory: number, file?: SpillFile): Slots {
  const perBank = slotsPerBank(blockBytes);
  const banks = Array.from(
    { length: Math.ceil(inMemory / perBank) },
    (_, bank) => new SharedArrayBuffer(blockBytes * Math.min(perBank, inMemory - bank * perBank)),
  );
  return { blockBytes, inMemory, banks, file };
}

export function memoryOf({ blockBytes, banks }: Slots, slot: number): Uint8Array {
  const perBank = slotsPerBank(blockBytes);
  return new Uint8Array(banks[Math.floor(slot / perBank)], blockBytes * (slot % perBank), blockBytes);
}

/** Fills `target` from the slot, beginning at `offset`. */
export function readSlot(slots: Slots, slot: number, offset: number, target: Uint8Array): void {
  if (slot < slots.inMemory) return target.set(memoryOf(slots, slot).subarray(offset, offset + target.length));
  const { descriptor, folder } = slots.file as SpillFile;
  const read = inFolder(folder, () => readSync(descriptor, target, 0, target.length, slot * slots.blockBytes + offset));
  if (read < target.length) throw new OperationError(`The sweep's file in "${folder}" has been cut short.`);
}

export function writeSlot(slots: Slots, slot: number, block: Uint8Array): void {
  if (slot < slots.inMemory) return memoryOf(slots, slot).set(block);
  const { descriptor, folder } = slots.file as SpillFile;
  for (let done = 0; done < block.length;) {
    const place = slot * slots.blockBytes + done;
    done += inFolder(folder, () => writeSync(descriptor, block, done, block.length - done, place));
  }
}
