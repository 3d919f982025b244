import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { cached } from '../base/maps.ts';
import { packagePath } from '../files/package.ts';
import { toText } from '../web/unpack.ts';

/** Each is made by scripts/build-web.ts. */
export const ASSET_NAMES = ['app.js', 'app.css', 'report.css', 'live.js'] as const;
export type AssetName = (typeof ASSET_NAMES)[number];

export function readAsset(name: AssetName | 'unpack-script.js'): string {
  return readFileSync(packagePath(`dist/web/${name}`), 'utf8');
}

/** The inverse of the browser's `unpack`. */
export function pack(content: string | Uint8Array): string {
  return toText(gzipSync(content, { level: 9 }));
}

const packedAssets = new Map<AssetName, string>();

/** Kept, since packing the script takes longer than all else in a replay's page. */
export function packedAsset(name: AssetName): string {
  return cached(packedAssets, name, () => pack(readAsset(name)));
}
