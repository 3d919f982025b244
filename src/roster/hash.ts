import { createHash } from 'node:crypto';
import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError, messageOf } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { isFile } from '../files/files.ts';
import { MAX_INLINED_BYTES } from './assets.ts';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

const PIECE_BYTES = 2 ** 20;
/** By a file's inode and time of change. Small files are read each time, since they can change twice within one tick. */
const hashesOfLargeFiles = new Map<string, string>();

function hashInPieces(path: string): string {
  const [hash, piece, file] = [createHash('sha256'), Buffer.allocUnsafe(PIECE_BYTES), openSync(path, 'r')];
  try {
    for (let length; (length = readSync(file, piece)) > 0;) hash.update(piece.subarray(0, length));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}

export function hashOfFile(path: string): string {
  try {
    const { dev, ino, size, ctimeMs } = statSync(path);
    if (size <= PIECE_BYTES) return sha256(readFileSync(path));
    return cached(hashesOfLargeFiles, [dev, ino, size, ctimeMs].join(), () => hashInPieces(path));
  } catch (error) {
    throw new InputError(`Cannot read "${path}": ${messageOf(error)}`);
  }
}

/** Those of `hashes` that are missing from the folder, or have other content. */
export function changedAmong(hashes: Readonly<Record<string, string>>, folder: string): string[] {
  return Object.keys(hashes).filter(
    (file) => !isFile(resolve(folder, file)) || hashOfFile(resolve(folder, file)) !== hashes[file],
  );
}

/** The bundler names things after their files, as in `helper_default` and `require_helper`. */
const DECLARED =
  /\b(?:var|function\*?|class) ?((?:require|init|import)_[\w$]+|[\w$]+_(?:default|exports)\d*)(?![\w$])|,(import_[\w$]+|[\w$]+_default\d*)(?=[,;])/g;
const WORD = /[\w$]+/g;
/** It also labels a wrapped file with its path. */
const WRAPPER = /(__commonJS|__esm)\(\{(async ?)?"(?:[^"\\]|\\.)*"(\([\w$,]*\)\{)(?:"use strict";)?/g;
/** The flag says that the importer's package is a module, which matters only to code that marks itself as one too. */
const NODE_MODE = /(__toESM\([\w$@]+\(\)),1\)/g;

/** The first release wrote even the largest files into the code. */
function withAssetsNamed(code: string): string {
  return code.replaceAll(/__toBinary\("([^"]*)"\)/g, (call, text: string) =>
    Buffer.byteLength(text, 'base64') > MAX_INLINED_BYTES
      ? `__getAsset("${sha256(Buffer.from(text, 'base64'))}")`
      : call,
  );
}

/**
 * The identity of a bundle: its code, without what tells of file names, paths and packages. Stored ratings depend on
 * it. A name that an author wrote is never touched, so different code keeps different hashes.
 */
export function hashOfBundle(bundle: { code: string; sourceMap: string }): string {
  const [code, sourceMap] = [withAssetsNamed(bundle.code), bundle.sourceMap];
  const { sourcesContent = [] } = JSON.parse(sourceMap || '{}') as { sourcesContent?: (string | null)[] };
  const written = new Set(sourcesContent.join('\n').match(WORD));
  const declared = new Set(Array.from(code.matchAll(DECLARED), ([, name, listed]) => name ?? listed));
  const numbers = new Map([...declared].filter((name) => !written.has(name)).map((name, at) => [name, `@${at}`]));
  const unnamed = code.replaceAll(WRAPPER, '$1({$2$3').replaceAll(WORD, (word) => numbers.get(word) ?? word);
  return sha256(written.has('__esModule') ? unnamed : unnamed.replaceAll(NODE_MODE, '$1)'));
}
