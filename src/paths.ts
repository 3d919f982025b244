import { fileURLToPath } from 'node:url';

/** A path inside this package. This module lies one folder down, both as source and once built. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
