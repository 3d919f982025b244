import { readSync, writeSync } from 'node:fs';

/** No single buffer may be much larger. */
const BANK_BYTES = 2 ** 30;

/** Room for blocks that all threads share. The first slots lie in memory, and the others at their place in a file. */
export interface Slots {
  readonly blockBytes: number;
  readonly inMemory: number;
  readonly banks: readonly SharedArrayBuffer[];
  /** An open file, if any slot lies there. */
  readonly file?: number;
}

const slotsPerBank = (blockBytes: number): number => Math.floor(BANK_BYTES / blockBytes);

export function slotsOf(blockBytes: number, inMemory: number, file?: number): Slots {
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
  const read = readSync(slots.file as number, target, 0, target.length, slot * slots.blockBytes + offset);
  if (read < target.length) throw new Error('its file has been cut short');
}

export function writeSlot(slots: Slots, slot: number, block: Uint8Array): void {
  if (slot < slots.inMemory) return memoryOf(slots, slot).set(block);
  for (let done = 0; done < block.length;) {
    done += writeSync(slots.file as number, block, done, block.length - done, slot * slots.blockBytes + done);
  }
}
