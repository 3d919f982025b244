// The files and variables that an open module reads. They are part of its hash, so it may read no others and no changed ones.
import { existsSync } from 'node:fs';
import { isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { ChangedBot } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { packagePath } from '../../files/package.ts';
import type { Checkout } from '../git/checkout.ts';
import { isInside, isInstalled, pathWithin, slashed } from '../git/paths.ts';
import { hashOfFile, sha256 } from '../hash.ts';
import type { Inputs, ModuleCode } from '../types.ts';

/** What modules have written in this thread. They may read it back, and it is not an input. */
export const written = { files: new Set<string>(), variables: new Set<string>() };

export function isOfMachine(path: string): boolean {
  return /^\/(proc|dev|sys)(\/|$)/.test(path);
}

/** A file in the working folder keeps its key when that moves. */
export function keyOfFile(path: string): string {
  return slashed(isAbsolute(path) && isInside('.', path) ? relative('.', path) : normalize(path));
}

/** The files below `root`, as `tree` has them. */
type Copy = Pick<Checkout, 'root' | 'tree'>;

/** At a revision, a path into the repository leads to that revision's file. */
export function placeOf(path: string, checkout: Copy | undefined): string {
  const full = resolve(path);
  const within = checkout && !isInside(checkout.tree, full) ? pathWithin(checkout.root, full) : undefined;
  return checkout && within !== undefined ? join(checkout.tree, within) : full;
}

const REMEDY = 'If that is new, remove it. Otherwise read it in setup, so that it becomes part of its hash.';

/** Holds one instance of a module to its inputs, or while they are being found, collects them. */
export class InputGuard {
  readonly inputs: { files: Record<string, string>; variables: Record<string, string> };
  /** Known once it has loaded. Until then, whoever loads it names it. */
  name: string | undefined;
  /** The module may have caught it. */
  fault: ChangedBot | undefined;
  readonly #code: ModuleCode;
  readonly #checkout: Copy | undefined;
  readonly #env = process.env;

  constructor(code: ModuleCode, checkout: Copy | undefined) {
    const { files, variables } = code.inputs as Inputs;
    this.inputs = { files: { ...files }, variables: { ...variables } };
    this.#code = code;
    this.#checkout = checkout;
  }

  /** Before it loads. The variables that its code names count even if it reads them only later. */
  checkAll(): void {
    const { code } = this.#code;
    for (const file of Object.keys(this.inputs.files)) this.read(file);
    const names = /\benv\b/.test(code) ? code.match(/\b[A-Z][A-Z\d_]+\b|(?<=\benv\??\.|\benv\[")\w+/g) : [];
    const [named, starts] = [new Set(names), [...new Set(names)].filter((name) => name.endsWith('_'))];
    const isNamed = (name: string): boolean => named.has(name) || starts.some((start) => name.startsWith(start));
    for (const name of [...Object.keys(this.inputs.variables), ...Object.keys(this.#env).filter(isNamed)])
      this.readVariable(name);
  }

  /** Where the module's path leads. */
  find(path: string): string {
    return this.#isExempt(resolve(path)) ? path : placeOf(path, this.#checkout);
  }

  /** The same, for a file whose content it is about to get. */
  read(path: string): string {
    const place = this.find(path);
    if (this.#isExempt(resolve(path))) return place;
    const key = keyOfFile(this.#checkout ? path.replace(this.#checkout.tree, this.#checkout.root) : path);
    const hash = isFile(place) ? hashOfFile(place) : undefined;
    this.#compare(this.inputs.files, key, hash, `the file "${key}"${existsSync(place) ? '' : ` in ${process.cwd()}`}`);
    return place;
  }

  /** Only a hash of the value is kept, since it may be a secret. */
  readVariable(name: string): void {
    const value = Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
    if (written.variables.has(name)) return;
    this.#compare(this.inputs.variables, name, value && sha256(`${name}=${value}`), `the variable ${name}`);
  }

  #isExempt(full: string): boolean {
    const { assets = {}, packages } = this.#code;
    const isOfPackage = packages && (isInstalled(full) || isInside(packagePath('dist'), full));
    return isOfPackage || isOfMachine(full) || written.files.has(full) || Object.values(assets).includes(full);
  }

  #compare(known: Record<string, string>, key: string, hash: string | undefined, what: string): void {
    const expected = Object.hasOwn(known, key) ? known[key] : undefined;
    if (hash === expected) return;
    if (expected === undefined && this.#code.isSurvey) return void (known[key] = hash as string);
    const problem =
      expected === undefined
        ? `It reads ${what}, which was no part of it when it was entered. ${REMEDY}`
        : `It is another bot now, since ${what} ${hash === undefined ? 'is missing' : 'has changed'}. Restore that.`;
    throw (this.fault ??= new ChangedBot(this.name === undefined ? problem : `Bot "${this.name}": ${problem}`));
  }
}
