import type { Move } from 'triangle-arena';

/** What the alpha-beta knows of one position, for the side to move. */
export interface Entry {
  /** Proved, however deep a later search looks. */
  lower: number;
  upper: number;
  /** What the last search, of `depth` plies, found the value to be at least and at most. */
  least: number;
  most: number;
  depth: number;
  move: Move;
}

// A slot is eight numbers. An empty one has depth 0.
const [KEY, CONTEXT, LOWER, UPPER, LEAST, MOST, DEPTH, MOVE, SLOT] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const BUCKET = 2 * SLOT;
const FIRST_BUCKETS = 64;
const GROWTH = 4;

/**
 * A transposition table that starts small, so that short searches stay cheap. A position is its key together with
 * a context, a whole number for all that the key leaves out. Of a bucket's two slots, the first keeps the deeper search.
 */
export class Table {
  readonly #mostBytes: number;
  #slots = new Float64Array(FIRST_BUCKETS * BUCKET);
  #filled = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  find(key: number, context: number): Entry | undefined {
    const bucket = this.#bucketOf(key, context);
    if (this.#holds(bucket, key, context)) return entryAt(this.#slots, bucket);
    return this.#holds(bucket + SLOT, key, context) ? entryAt(this.#slots, bucket + SLOT) : undefined;
  }

  store(key: number, context: number, entry: Entry): void {
    if (this.#filled * BUCKET > this.#slots.length && GROWTH * this.#slots.byteLength <= this.#mostBytes) this.#grow();
    const slots = this.#slots;
    let at = this.#bucketOf(key, context);
    if (!this.#holds(at, key, context)) {
      if (slots[at + SLOT + DEPTH] === 0) this.#filled++;
      if (entry.depth < slots[at + DEPTH]) at += SLOT;
      else slots.copyWithin(at + SLOT, at, at + SLOT);
    }
    slots[at + KEY] = key;
    slots[at + CONTEXT] = context;
    slots[at + LOWER] = entry.lower;
    slots[at + UPPER] = entry.upper;
    slots[at + LEAST] = entry.least;
    slots[at + MOST] = entry.most;
    slots[at + DEPTH] = entry.depth;
    slots[at + MOVE] = entry.move;
  }

  #holds(at: number, key: number, context: number): boolean {
    const slots = this.#slots;
    return slots[at + KEY] === key && slots[at + CONTEXT] === context && slots[at + DEPTH] > 0;
  }

  /** A key need not be a hash: it may be a bitboard or a small number. */
  #bucketOf(key: number, context: number): number {
    const folded = Math.imul(key | 0, 0x2c1b3c6d) + Math.imul((key / 2 ** 32) | 0, 0x297a2d39) + (context | 0);
    const mixed = Math.imul(folded ^ (folded >>> 15), 0x735a2d97);
    return (mixed >>> (Math.clz32(this.#slots.length / BUCKET) + 1)) * BUCKET;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Float64Array(GROWTH * old.length);
    this.#filled = 0;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + DEPTH] > 0) this.store(old[at + KEY], old[at + CONTEXT], entryAt(old, at));
    }
  }
}

function entryAt(slots: Float64Array, at: number): Entry {
  return {
    lower: slots[at + LOWER],
    upper: slots[at + UPPER],
    least: slots[at + LEAST],
    most: slots[at + MOST],
    depth: slots[at + DEPTH] | 0,
    move: slots[at + MOVE] | 0,
  };
}
