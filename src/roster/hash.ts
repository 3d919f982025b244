import { createHash } from 'node:crypto';
import { MAX_INLINED_BYTES } from './assets.ts';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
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
