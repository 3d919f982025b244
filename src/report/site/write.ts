import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../errors.ts';

/** The failures that another path would cure. A full disk is not among them. */
const BAD_PATHS: Readonly<Record<string, string | undefined>> = {
  EISDIR: 'it is a folder',
  EEXIST: 'its folder is a file',
  ENOTDIR: 'its folder is a file',
  EACCES: 'permission is denied',
  ENAMETOOLONG: 'the name is too long',
};

/** Makes the file's folder where it is missing. */
export function writeText(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    const cause = BAD_PATHS[(error as NodeJS.ErrnoException).code ?? ''];
    throw cause ? new InputError(`Cannot write "${path}": ${cause}.`) : error;
  }
}

export function writeFolder(folder: string, files: Iterable<readonly [string, string]>): void {
  for (const [path, text] of files) writeText(join(folder, path), text);
}
