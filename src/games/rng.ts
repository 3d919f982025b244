import { freezeClass } from './freeze.ts';

const TWO_TO_32 = 2 ** 32;

/** Spreads every input bit over the result; a bijection on 32-bit integers. */
export function scramble(value: number): number {
  let x = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

let copyFields: (source: Rng, target: Rng) => void;

/** Seeded random numbers (the sfc32 generator). Stored runs depend on the exact sequence. */
export class Rng {
  // Integers from the start, so that the engine keeps them unboxed and unchecked.
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 1;

  /** Each triple of non-negative integers names a sequence of its own. `seed` may have 53 bits. */
  constructor(seed: number, stream = 0, substream = 0) {
    const low = scramble((seed | 0) ^ 0x3c6ef372);
    const high = scramble(Math.floor(seed / TWO_TO_32) + 0x1b873593);
    this.#a = scramble(low ^ scramble(stream + 0x2545f491));
    this.#b = scramble(high + this.#a + scramble(substream + 0x632be5ab));
    this.#c = scramble(low + this.#b);
    for (let warmUp = 0; warmUp < 4; warmUp++) this.bits();
  }

  static {
    copyFields = (source, target) => {
      target.#a = source.#a;
      target.#b = source.#b;
      target.#c = source.#c;
      target.#counter = source.#counter;
    };
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const result = (((this.#a + this.#b) | 0) + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + result) | 0;
    return result;
  }

  /** Uniform in [0, 1). */
  float(): number {
    return (this.bits() >>> 0) * 2 ** -32;
  }

  /** A uniform integer from 0 to `bound` - 1, for a bound up to 2^31. */
  int(bound: number): number {
    return (this.float() * bound) | 0;
  }

  /** Normally distributed with mean 0 and deviation 1. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.float())) * Math.cos(2 * Math.PI * this.float());
  }

  pick<T>(items: ArrayLike<T>): T {
    return items[this.int(items.length)];
  }

  /** Shuffles in place, and returns `items`. */
  shuffle<List extends { length: number; [index: number]: unknown }>(items: List): List {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.int(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}

freezeClass(Rng);

/** Makes `target` go on as `source` would. As a method it would be part of the SDK. */
export function copyRng(source: Rng, target: Rng): void {
  copyFields(source, target);
}
