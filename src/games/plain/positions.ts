// Positions are not frozen, because a frozen list takes thirty times as long to copy. A hash shows whether one has
// changed, and whatever is not the game's own code gets a copy.
import { scramble } from '../rng.ts';

const LIMITS = { values: 100_000, depth: 1000 };
/** Large numbers that set the kinds of value apart. */
const TAGS = { list: 0x5bd1e995, object: 0x1b873593, end: 0x3c6ef372, text: 0x632be5ab, other: 0x2545f491 };
const BYTES = { true: 101, false: 102, other: 103 };
const KEPT_NAMES = 256;
const TRUE = 0x4cf5ad43;
const TOO_LARGE = `over ${LIMITS.values} values, which is the limit`;

/** The two halves of the hash that is being made. */
const halves = new Int32Array(2);
const fraction = new Float64Array(1);
const fractionBits = new Int32Array(fraction.buffer);
const names = Array<string>(KEPT_NAMES).fill('');
const nameHashes = new Int32Array(KEPT_NAMES);
let valuesLeft = 0;

// Stored line keys depend on these two.
export const stirLow = (low: number, word: number): number => Math.imul(low ^ (low >>> 15) ^ word, 0x2c1b3c6d);
export const stirHigh = (high: number, word: number): number => Math.imul((high ^ (high >>> 13)) + word, 0x297a2d39);

function addTag(tag: number): void {
  halves[0] = stirLow(halves[0], tag);
  halves[1] = stirHigh(halves[1], ~tag);
}

function addWord(word: number): void {
  halves[0] = stirLow(halves[0], word);
  halves[1] = stirHigh(halves[1], word);
}

function addText(text: string): void {
  addTag(TAGS.text + text.length);
  for (let at = 0; at < text.length; at++) addWord(text.charCodeAt(at));
}

/** Positions have the same fields in the same places, so the hash of a name is kept for its place. */
function addName(name: string): void {
  const place = valuesLeft & (KEPT_NAMES - 1);
  if (names[place] !== name) {
    names[place] = name;
    nameHashes[place] = 0;
    for (let at = 0; at < name.length; at++) nameHashes[place] = scramble(nameHashes[place] + name.charCodeAt(at) + 1);
  }
  addTag(nameHashes[place]);
}

/** Boards are mostly lists of small numbers or flags, which are hashed four to a word. */
function addList(list: readonly unknown[], depth: number): string | undefined {
  if ((valuesLeft -= list.length) < 0) return TOO_LARGE;
  addTag(TAGS.list + list.length);
  let word = 0;
  for (let at = 0; at < list.length; at++) {
    const item = list[at];
    let byte = BYTES.other;
    if (typeof item === 'number' && (item | 0) === item && item >= -100 && item <= 100) byte = item & 255;
    else if (typeof item === 'boolean') byte = item ? BYTES.true : BYTES.false;
    else {
      const problem = add(item, depth);
      if (problem !== undefined) return problem;
    }
    word = (word << 8) | byte;
    if ((at & 3) === 3) addWord(word);
  }
  addWord(word);
  return undefined;
}

function addObject(object: Record<string, unknown>, depth: number): string | undefined {
  if (object.constructor !== Object) {
    const prototype = Object.getPrototypeOf(object) as object | null;
    if (prototype !== null && prototype !== Object.prototype) return `a ${prototype.constructor.name}`;
  }
  addTag(TAGS.object);
  for (const name in object) {
    if (--valuesLeft < 0) return TOO_LARGE;
    addName(name);
    const problem = add(object[name], depth);
    if (problem !== undefined) return problem;
  }
  addTag(TAGS.end);
  return undefined;
}

/** Returns what makes the value no plain data, if anything does. */
function add(value: unknown, depth: number): string | undefined {
  if (typeof value === 'number') {
    if ((value | 0) === value) addWord(value);
    else {
      // A NaN has many bit patterns.
      fraction[0] = Number.isNaN(value) ? 0 : value;
      addTag(fractionBits[0]);
      addTag(fractionBits[1]);
    }
  } else if (typeof value === 'string') addText(value);
  else if (typeof value === 'boolean') addTag(value ? TRUE : ~TRUE);
  else if (value === null || value === undefined) addTag(value === null ? TAGS.other : ~TAGS.other);
  else if (typeof value !== 'object') return `a ${typeof value}`;
  else if (depth === LIMITS.depth) return `over ${LIMITS.depth} levels, which is the limit`;
  else if (Array.isArray(value)) return addList(value, depth + 1);
  else return addObject(value as Record<string, unknown>, depth + 1);
  return undefined;
}

/** A 53-bit hash of plain data and a salt, or else what is wrong with the data. */
export function hashOf(value: unknown, salt: number): number | string {
  halves[0] = 1;
  halves[1] = 2;
  addWord(salt);
  valuesLeft = LIMITS.values;
  return (
    add(value, 0) ?? (scramble(halves[1] ^ scramble(halves[0])) >>> 11) * 2 ** 32 + ((halves[0] + halves[1]) >>> 0)
  );
}

/** Frozen all the way down. */
export function frozenCopyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(frozenCopyOf));
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) copy[name] = frozenCopyOf(copy[name]);
  return Object.freeze(copy);
}
