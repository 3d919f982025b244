import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

// The package finds itself by name, since this module lies at another depth once it is built.
const MANIFEST = createRequire(import.meta.url).resolve('triangle-arena/package.json');

/** A path inside this package. */
export function packagePath(relative: string): string {
  return join(MANIFEST, '..', relative);
}

export function arenaVersion(): string {
  return (JSON.parse(readFileSync(MANIFEST, 'utf8')) as { version: string }).version;
}
