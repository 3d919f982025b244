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

/** A set of 53-bit keys, with open addressing: 16.8 bytes for each expected key. It grows when it must. */
export class GameSet {
  /** Each key plus 1, so that 0 marks a free slot. */
  #slots: Float64Array;
  #numbers: Int32Array;
  #size = 0;

  constructor(expected = 0) {
    this.#slots = new Float64Array(Math.ceil(expected * SLOTS_PER_KEY) + 64);
    this.#numbers = new Int32Array(this.#slots.length);
  }

  get size(): number {
    return this.#size;
  }

  has(key: number): boolean {
    return this.#slots[this.#slotOf(key)] !== 0;
  }

  /** Whether the key is new. */
  add(key: number): boolean {
    const size = this.#size;
    return this.numberOf(key) === size;
  }

  /** Keys are numbered from 0 as they come. A new one is added. */
  numberOf(key: number): number {
    const slot = this.#slotOf(key);
    if (this.#slots[slot] !== 0) return this.#numbers[slot];
    this.#slots[slot] = key + 1;
    this.#numbers[slot] = this.#size;
    if (++this.#size > this.#slots.length * MAX_LOAD) this.#grow();
    return this.#size - 1;
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    let slot = (((key >>> 0) / TWO_TO_32) * slots.length) | 0;
    while (slots[slot] !== 0 && slots[slot] !== key + 1) slot = slot + 1 === slots.length ? 0 : slot + 1;
    return slot;
  }

  #grow(): void {
    const [slots, numbers] = [this.#slots, this.#numbers];
    this.#slots = new Float64Array(2 * slots.length);
    this.#numbers = new Int32Array(2 * slots.length);
    for (let old = 0; old < slots.length; old++) {
      if (slots[old] === 0) continue;
      const slot = this.#slotOf(slots[old] - 1);
      this.#slots[slot] = slots[old];
      this.#numbers[slot] = numbers[old];
    }
  }
}
