// A large imported file stays out of its bundle's text. It is stored and sent once, under its hash, and read when needed.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../files/scratch.ts';

/** A file with more bytes than this is an asset. Hashes depend on it. */
export const MAX_INLINED_BYTES = 100_000;
/** SQLite and Redis take a little more. */
export const MAX_ASSET_MB = 500;

/** For each hash, the file that holds it for as long as this process lives. */
export type Assets = Readonly<Record<string, string>>;

let folder: string | undefined;

function pathOf(hash: string): string {
  if (folder === undefined || !existsSync(folder)) folder = scratchFolder('assets');
  return join(folder, hash);
}

export function hasAsset(hash: string): boolean {
  return existsSync(pathOf(hash));
}

/** Makes a copy, since training may overwrite the original in mid-run. Returns its path. */
export function keepAsset(hash: string, read: () => Uint8Array): string {
  if (!hasAsset(hash)) writeFileSync(pathOf(hash), read());
  return pathOf(hash);
}

/** Gives code from elsewhere this process's files. */
export function withAssets<Code extends object>(code: Code, read: (hash: string) => Uint8Array): Code {
  const hashes = Object.keys(assetsOf(code));
  const assets = Object.fromEntries(hashes.map((hash) => [hash, keepAsset(hash, () => read(hash))]));
  return hashes.length > 0 ? { ...code, assets } : code;
}

/** For code that is stored or sent, where this process's paths mean nothing. */
export function withoutAssetPaths<Code extends object>(code: Code): Code {
  const hashes = Object.keys(assetsOf(code));
  return hashes.length > 0 ? { ...code, assets: Object.fromEntries(hashes.map((hash) => [hash, ''])) } : code;
}

export function assetsOf(code: object): Assets {
  return (code as { assets?: Assets }).assets ?? {};
}

/** To follow a bundle's code in Node. Each instance reads a copy of its own. */
export function linkAssets({ assets }: { readonly assets?: Assets }): string {
  if (!assets) return '';
  return `import { readFileSync as __readFile } from 'node:fs';
function __getAsset(hash) { return new Uint8Array(__readFile(${JSON.stringify(assets)}[hash]).buffer); }`;
}

/** The code with its assets written in, as a browser needs it. */
export function inlineAssets({ code, assets }: { readonly code: string; readonly assets?: Assets }): string {
  return code.replaceAll(/__getAsset\("(\w{64})"\)/g, (call, hash: string) =>
    assets?.[hash] ? `__toBinary("${readFileSync(assets[hash], 'base64')}")` : call,
  );
}
