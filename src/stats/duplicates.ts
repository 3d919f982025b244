import { scramble } from '../games/rng.ts';
import type { Outcomes } from '../match/outcomes.ts';

const TWO_TO_32 = 2 ** 32;
const HIGH_BITS = 2 ** 21 - 1;
const SLOTS_PER_KEY = 1.4;
const MAX_LOAD = 0.8;

function withBots(key: number, { seats, entries }: Outcomes, game: number, botOfEntry?: ArrayLike<number>): number {
  let low = key | 0;
  let high = (key / TWO_TO_32) | 0;
  for (let cell = game * seats, end = cell + seats; cell < end; cell++) {
    high = (high + scramble(low)) | 0;
    low ^= scramble((high + (botOfEntry ? botOfEntry[entries[cell]] : entries[cell]) + 1) | 0);
  }
  return ((high + scramble(low)) & HIGH_BITS) * TWO_TO_32 + (low >>> 0);
}

/**
 * A 53-bit key that two games share when they have the same fingerprint and the same bots in the same seats.
 * Without `botOfEntry` the entries stand for the bots.
 */
export function gameKey(outcomes: Outcomes, game: number, botOfEntry?: ArrayLike<number>): number {
  return withBots(outcomes.fingerprints[game], outcomes, game, botOfEntry);
}

/** The same for games that share their line: the repeats of one game. */
export function lineKey(outcomes: Outcomes, game: number, botOfEntry?: ArrayLike<number>): number {
  return withBots(outcomes.lines[game], outcomes, game, botOfEntry);
}

/** A slot is a key's low bits, its high bits and its number plus 1, side by side: a look-up is one trip to memory. */
const SLOT = 3;

/** A set of 53-bit keys, with open addressing: 16.8 bytes for each expected key. It grows when it must. */
export class GameSet {
  /** Only keeps the compiler from dropping the reads of `prefetch`. */
  prefetched = 0;
  #cells: Int32Array;
  #size = 0;

  constructor(expected = 0) {
    this.#cells = new Int32Array(SLOT * (Math.ceil(expected * SLOTS_PER_KEY) + 64));
  }

  get size(): number {
    return this.#size;
  }

  has(key: number): boolean {
    return this.#cells[this.#slotOf(key | 0, (key / TWO_TO_32) | 0) + 2] !== 0;
  }

  /** Reads where keys belong, so that their trips to memory overlap and they are quick to add. */
  prefetch(keys: Float64Array): void {
    let bits = 0;
    for (let at = 0; at < keys.length; at++) bits |= this.#cells[this.#homeOf(keys[at] | 0) + 2];
    this.prefetched = bits;
  }

  /** Whether the key is new. */
  add(key: number): boolean {
    const size = this.#size;
    return this.numberOf(key) === size;
  }

  /** Keys are numbered from 0 as they come. A new one is added. */
  numberOf(key: number): number {
    const low = key | 0;
    const high = (key / TWO_TO_32) | 0;
    const slot = this.#slotOf(low, high);
    const cells = this.#cells;
    if (cells[slot + 2] !== 0) return cells[slot + 2] - 1;
    cells[slot] = low;
    cells[slot + 1] = high;
    cells[slot + 2] = ++this.#size;
    if (SLOT * this.#size > cells.length * MAX_LOAD) this.#grow();
    return this.#size - 1;
  }

  #homeOf(low: number): number {
    return SLOT * ((((low >>> 0) / TWO_TO_32) * (this.#cells.length / SLOT)) | 0);
  }

  #slotOf(low: number, high: number): number {
    const cells = this.#cells;
    let slot = this.#homeOf(low);
    while (cells[slot + 2] !== 0 && (cells[slot] !== low || cells[slot + 1] !== high)) {
      slot = slot + SLOT === cells.length ? 0 : slot + SLOT;
    }
    return slot;
  }

  #grow(): void {
    const cells = this.#cells;
    this.#cells = new Int32Array(2 * cells.length);
    for (let old = 0; old < cells.length; old += SLOT) {
      if (cells[old + 2] === 0) continue;
      const slot = this.#slotOf(cells[old], cells[old + 1]);
      for (let field = 0; field < SLOT; field++) this.#cells[slot + field] = cells[old + field];
    }
  }
}
