import { accessSync, closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { attempt, didYouMean, InputError, messageOf } from '../base/errors.ts';

export function isFile(path: string): boolean {
  return attempt(() => statSync(path).isFile()) ?? false;
}

export function isFolder(path: string): boolean {
  return attempt(() => statSync(path).isDirectory()) ?? false;
}

/** `mode` is one of Node's constants, such as W_OK. */
export function mayAccess(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}

/** A path that a file in `folder` states. Unlike `resolve`, it stays relative, which keeps messages short. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

/** A path as the file `out` states it, or as the terminal does if there is none. */
export function pathFromOut(out: string | null, path: string): string {
  return relative(dirname(out ?? '.'), path).replaceAll(sep, '/') || '.';
}

/** Throws an InputError, with the nearest name in the same folder, unless `path` is a file. */
export function requireFile(path: string, kind: string): void {
  if (isFile(path)) return;
  const names = attempt(() => readdirSync(dirname(path))) ?? [];
  const siblings = names.map((name) => path.slice(0, -basename(path).length) + name);
  if (siblings.includes(path)) throw new InputError(`The ${kind} "${path}" is not a file.`);
  const near = siblings.filter((sibling) => didYouMean(basename(path), [basename(sibling)]) !== '');
  throw new InputError(`The ${kind} "${path}" does not exist.${didYouMean(path, near)}`);
}

/** Reads a UTF-8 file that a user wrote, with or without a byte-order mark. */
export function readText(path: string, kind: string, maxMb: number): string {
  requireFile(path, kind);
  if (statSync(path).size > maxMb * 2 ** 20) throw new InputError(`The ${kind} "${path}" is larger than ${maxMb} MB.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new InputError(`The ${kind} "${path}" cannot be read as UTF-8 text: ${messageOf(error)}`);
  }
}

/** A file's first bytes, as one character each. Empty if it cannot be read. */
export function startOfFile(path: string, bytes = 2 ** 16): string {
  const file = isFile(path) ? attempt(() => openSync(path, 'r')) : undefined;
  if (file === undefined) return '';
  const start = Buffer.allocUnsafe(bytes);
  const length = readSync(file, start);
  closeSync(file);
  return start.toString('latin1', 0, length);
}

export function isDatabaseFile(path: string): boolean {
  return startOfFile(path, 16) === 'SQLite format 3\0';
}

/** Keeps an output from overwriting a database. It looks at the content, so links and other spellings are caught too. */
export function refuseDatabase(path: string): void {
  const real = isFile(path) ? realpathSync(path) : path;
  if (isDatabaseFile(real.replace(/-(wal|shm|journal)$/, ''))) {
    throw new InputError(
      `Cannot write "${path}": it is ${isDatabaseFile(real) ? '' : 'part of '}a database. Choose another file.`,
    );
  }
}
