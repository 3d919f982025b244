// Finds out whether code has changed what all modules of a thread share: the globals and the built-in prototypes.
// The check runs after such a change too, so it uses only what it took hold of before, and no array methods.
const { apply, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, defineProperty, deleteProperty } = Reflect;
const { is } = Object;
const { ownKeys: allKeys } = Reflect;
const { startsWith } = String.prototype as { startsWith: (start: string) => boolean };

interface Original {
  readonly name: string;
  readonly object: object;
  readonly prototype: object | null;
  readonly isExtensible: boolean;
  readonly keys: readonly (string | symbol)[];
  readonly properties: readonly PropertyDescriptor[];
}

/** Node keeps these behind a getter and a setter, so that an assignment leaves the property as it was. */
const BEHIND_GETTERS = ['process', 'Buffer', 'performance'] as const;

/** Without the symbols that Node adds when `Response` is first named, as the loaders of WebAssembly do. */
function ownKeys(object: object): (string | symbol)[] {
  const all = allKeys(object);
  if (object !== globalThis) return all;
  const keys: (string | symbol)[] = [];
  for (let at = 0; at < all.length; at++) {
    const key = all[at];
    if (typeof key === 'string' || !apply(startsWith, key.description ?? '', ['undici.'])) keys[keys.length] = key;
  }
  return keys;
}

/** Adds an object with its prototypes, if it is one and is new. */
function addShared(named: Map<object, string>, value: unknown, name: string): void {
  if (Object(value) !== value || named.has(value as object)) return;
  named.set(value as object, name);
  addShared(named, getOwnPropertyDescriptor(value as object, 'prototype')?.value, `${name}.prototype`);
  addShared(named, getPrototypeOf(value as object), `the prototype of ${name}`);
}

function sharedObjects(): Map<object, string> {
  const named = new Map<object, string>([[process.env, 'process.env']]);
  const add = (value: unknown, name: string): void => addShared(named, value, name);
  for (const root of [Object, Function]) add(root, root.name);
  add(globalThis, 'globalThis');
  for (const key of ownKeys(globalThis)) add(getOwnPropertyDescriptor(globalThis, key)?.value, String(key));
  for (const key of BEHIND_GETTERS) add(globalThis[key], key);
  for (const iterator of [[].keys(), new Map().keys(), new Set().keys(), getPrototypeOf((function* () {})())]) {
    add(getPrototypeOf(iterator as object), 'the prototype of iterators');
  }
  return named;
}

function originalOf(object: object, name: string): Original {
  const keys = ownKeys(object);
  const properties = keys.map((key) => getOwnPropertyDescriptor(object, key) as PropertyDescriptor);
  return { name, object, prototype: getPrototypeOf(object), isExtensible: isExtensible(object), keys, properties };
}

function isSame(object: object, before: PropertyDescriptor, now: PropertyDescriptor | undefined): boolean {
  if (now === undefined) return false;
  if (is(now.value, before.value) && now.get === before.get && now.set === before.set) return true;
  // Many of Node's globals turn from a getter into its value when they are first read.
  return object === globalThis && before.get !== undefined && !now.get && before.get.call(object) === now.value;
}

function changeIn({ name, object, keys, properties, ...original }: Original): string | undefined {
  const present = ownKeys(object);
  for (let at = 0; at < keys.length; at++) {
    const property = getOwnPropertyDescriptor(object, keys[at]);
    if (!isSame(object, properties[at], property)) return `${name}.${keys[at].toString()}`;
  }
  if (present.length !== keys.length) return `${name}.${present[present.length - 1].toString()}`;
  return getPrototypeOf(object) === original.prototype && isExtensible(object) === original.isExtensible
    ? undefined
    : name;
}

/** The globals as they are when it is made. */
export class Globals {
  readonly #named = sharedObjects();
  readonly #originals = Array.from(this.#named, ([object, name]) => originalOf(object, name));
  readonly #hidden = BEHIND_GETTERS.map((key) => globalThis[key]);

  /**
   * Before that code runs, takes in the globals that Node loads only when they are read, and the classes in a namespace
   * such as Intl. To take in all of them would slow every start and every check.
   */
  watchThoseIn(code: string): void {
    const names = ownKeys(globalThis).filter((key) => typeof key === 'string' && /^\w+$/.test(key));
    const known = this.#named.size;
    for (const name of new Set(code.match(new RegExp(`\\b(?:${names.join('|')})\\b`, 'g')))) {
      const value: unknown = Reflect.get(globalThis, name);
      addShared(this.#named, value, name);
      if (typeof value !== 'object' || value === null || value === globalThis) continue;
      for (const key of allKeys(value).filter((each) => /^[A-Z]/.test(String(each)))) {
        addShared(this.#named, getOwnPropertyDescriptor(value, key)?.value, `${name}.${String(key)}`);
      }
    }
    for (const [object, name] of [...this.#named].slice(known)) this.#originals.push(originalOf(object, name));
  }

  /** The name of something that has changed since. It takes about a quarter of a millisecond. */
  change(): string | undefined {
    for (let at = 0; at < BEHIND_GETTERS.length; at++) {
      if (globalThis[BEHIND_GETTERS[at]] !== this.#hidden[at]) return BEHIND_GETTERS[at];
    }
    for (let at = 0; at < this.#originals.length; at++) {
      const change = changeIn(this.#originals[at]);
      if (change !== undefined) return change;
    }
    return undefined;
  }

  /** As far as that can be done: what was frozen stays so. */
  restore(): void {
    for (let at = 0; at < this.#originals.length; at++) {
      const { object, keys, properties } = this.#originals[at];
      if (changeIn(this.#originals[at]) === undefined) continue;
      const present = ownKeys(object);
      for (let key = 0; key < keys.length; key++) defineProperty(object, keys[key], properties[key]);
      for (let key = 0; key < present.length; key++)
        if (!keys.includes(present[key])) deleteProperty(object, present[key]);
    }
  }
}
