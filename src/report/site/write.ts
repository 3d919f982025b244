import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Makes the file's folder where it is missing. */
export function writeText(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

export function writeFolder(folder: string, files: Iterable<readonly [string, string]>): void {
  for (const [path, text] of files) writeText(join(folder, path), text);
}
