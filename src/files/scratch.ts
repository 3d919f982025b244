import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const made = new Set<string>();

export function removeScratch(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  made.delete(folder);
}

function removeAll(): void {
  for (const folder of made) removeScratch(folder);
}

/** A new folder, which is removed when this process ends. Among the user's files, in `parent`, it is hidden. */
export function scratchFolder(purpose: string, parent?: string): string {
  const name = `arena-${purpose}-`;
  const folder = mkdtempSync(parent === undefined ? join(tmpdir(), name) : resolve(parent, `.${name}`));
  if (!process.listeners('exit').includes(removeAll)) process.on('exit', removeAll);
  made.add(folder);
  return folder;
}
