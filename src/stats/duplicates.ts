import { scramble } from '../games/rng.ts';
import type { Outcomes } from '../match/outcomes.ts';

const TWO_TO_32 = 2 ** 32;
const HIGH_BITS = 2 ** 21 - 1;
const SLOTS_PER_KEY = 1.4;
const MAX_LOAD = 0.8;

/**
 * A 53-bit key that two games share when they have the same fingerprint and the same bots in the same seats.
 * Without `botOfEntry` the entries stand for the bots.
 */
export function gameKey(outcomes: Outcomes, game: number, botOfEntry?: ArrayLike<number>): number {
  const { seats, entries } = outcomes;
  const fingerprint = outcomes.fingerprints[game];
  let low = fingerprint | 0;
  let high = (fingerprint / TWO_TO_32) | 0;
  for (let cell = game * seats, end = cell + seats; cell < end; cell++) {
    high = (high + scramble(low)) | 0;
    low ^= scramble((high + (botOfEntry ? botOfEntry[entries[cell]] : entries[cell]) + 1) | 0);
  }
  return ((high + scramble(low)) & HIGH_BITS) * TWO_TO_32 + (low >>> 0);
}

/** A set of `gameKey`s, with open addressing: 11.2 bytes for each expected key. It grows when it must. */
export class GameSet {
  /** Each key plus 1, so that 0 marks a free slot. */
  #slots: Float64Array;
  #size = 0;

  constructor(expected = 0) {
    this.#slots = new Float64Array(Math.ceil(expected * SLOTS_PER_KEY) + 64);
  }

  get size(): number {
    return this.#size;
  }

  has(key: number): boolean {
    return this.#slots[this.#slotOf(key)] !== 0;
  }

  /** Whether the key is new. */
  add(key: number): boolean {
    const slot = this.#slotOf(key);
    if (this.#slots[slot] !== 0) return false;
    this.#slots[slot] = key + 1;
    if (++this.#size > this.#slots.length * MAX_LOAD) this.#grow();
    return true;
  }

  #slotOf(key: number): number {
    const slots = this.#slots;
    let slot = (((key >>> 0) / TWO_TO_32) * slots.length) | 0;
    while (slots[slot] !== 0 && slots[slot] !== key + 1) slot = slot + 1 === slots.length ? 0 : slot + 1;
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Float64Array(2 * old.length);
    for (const stored of old) if (stored !== 0) this.#slots[this.#slotOf(stored - 1)] = stored;
  }
}
