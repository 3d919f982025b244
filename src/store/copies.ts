// A database that must not or cannot be changed, not even by a migration, is read through a copy.
import { chmodSync, constants, copyFileSync, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { mayAccess } from '../files/files.ts';
import { removeScratch, scratchFolder } from '../files/scratch.ts';

const copies = new Map<string, { readonly state: string; readonly folder: string }>();

export function isWritable(path: string): boolean {
  return mayAccess(path, constants.W_OK) && mayAccess(dirname(realpathSync(path)), constants.W_OK);
}

/** The path of a copy, which lasts as long as this process and is made again when the original changes. */
export function copyOf(path: string): string {
  const real = realpathSync(path);
  const suffixes = ['', '-wal'].filter((suffix) => existsSync(real + suffix));
  const state = suffixes
    .map((suffix) => statSync(real + suffix))
    .map(({ size, mtimeMs }) => `${size} ${mtimeMs}`)
    .join();
  const known = copies.get(real);
  if (known?.state === state) return join(known.folder, 'copy.db');
  if (known) removeScratch(known.folder);
  const folder = scratchFolder('copy');
  for (const suffix of suffixes) {
    copyFileSync(real + suffix, join(folder, `copy.db${suffix}`), constants.COPYFILE_FICLONE);
    chmodSync(join(folder, `copy.db${suffix}`), 0o600);
  }
  copies.set(real, { state, folder });
  return join(folder, 'copy.db');
}
