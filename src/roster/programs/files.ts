// The files that a program's identity covers, as they are now.
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { firstFew } from '../../base/numerals.ts';
import { isFile, requireFile } from '../../files/files.ts';
import { changedAmong, hashOfFile, sha256 } from '../hash.ts';
import type { ProgramCode } from '../types.ts';

const SHOWN_FILES = 10;

type Launch = Pick<ProgramCode, 'command' | 'folder' | 'files' | 'build'>;

/** The file that a word of a command names, alone or as in `--weights=a.bin`. */
function fileIn(word: string, folder: string): string | undefined {
  const path = word.replace(/^--?[\w-]+=/, '');
  return isFile(resolve(folder, path)) ? path : undefined;
}

export function filesIn(words: readonly string[], folder: string): string[] {
  return words.flatMap((word) => fileIn(word, folder) ?? []);
}

/** All that count towards its identity. */
export function filesOf({ command, folder, files, build, covered }: ProgramCode): string[] {
  return [...new Set([...(build ? [] : filesIn(command, folder)), ...files, ...Object.keys(covered ?? {})])];
}

export function pathsOf(code: ProgramCode): string[] {
  return filesOf(code).map((file) => resolve(code.folder, file));
}

export function listFiles(files: readonly string[]): string {
  return firstFew(files, SHOWN_FILES);
}

/** A file counts by its content and not by its path, so the hash survives a move. What a build writes does not count. */
export function filesHashOf({ command, folder, files, build }: Launch): string {
  const words = command.map((word) => {
    const path = build ? undefined : fileIn(word, folder);
    return path === undefined ? word : word.slice(0, -path.length) + hashOfFile(resolve(folder, path));
  });
  for (const file of files) requireFile(resolve(folder, file), 'file');
  return sha256(JSON.stringify([words, files.map((file) => hashOfFile(resolve(folder, file)))]));
}

/** An identity that holds in one folder only, for a program whose known files do not tell it apart. */
export function hashInFolder({ hash, folder }: Pick<ProgramCode, 'hash' | 'folder'>): string {
  return sha256(JSON.stringify([hash, folder]));
}

/** Programs are not stored, so one whose files have changed must not play on under its old identity. */
export function checkFiles(code: ProgramCode): void {
  const { command, folder, files, covered = {} } = code;
  const changed = changedAmong(covered, folder);
  if (changed.length === 0 && filesHashOf(code) === code.filesHash) return;
  const named = [...filesIn(command, folder), ...files];
  const which =
    changed.length > 0
      ? `these differ: ${listFiles(changed)}`
      : `"${command.join(' ')}" now has these: ${listFiles(named) || 'none'}`;
  throw new InputError(
    `Its files have changed or are missing, and a program is not stored. In "${folder}", ${which}. ` +
      'Restore them. Keep a file that it writes out of its command and out of git, or list it under "files" after a "!".',
  );
}
