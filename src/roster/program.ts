import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, messageOf } from '../base/errors.ts';
import { isFile, requireFile } from '../files/files.ts';
import { sha256 } from './hash.ts';
import type { ProgramCode } from './types.ts';

/** Splits a command at spaces, honouring quotes. Nothing is expanded. */
export function splitCommand(text: string): string[] {
  const words = parse(text, (variable) => `$${variable}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    const symbol = 'op' in word ? word.op : '#';
    throw new InputError(`Programs start without a shell, so "${symbol}" has no meaning. Quote it, or use a script.`);
  });
  if (words.length === 0) throw new InputError('The command is empty.');
  return words;
}

function hashOfFile(path: string): string {
  try {
    return sha256(readFileSync(path));
  } catch (error) {
    throw new InputError(`Cannot read "${path}": ${messageOf(error)}`);
  }
}

type Launch = Pick<ProgramCode, 'command' | 'folder' | 'files'>;

/** The file that a word of the command names, alone or as in `--weights=a.bin`. */
function fileIn(word: string, folder: string): string | undefined {
  const path = word.replace(/^--?[\w-]+=/, '');
  return isFile(resolve(folder, path)) ? path : undefined;
}

function filesOf({ command, folder, files }: Launch): string[] {
  return [...command.flatMap((word) => fileIn(word, folder) ?? []), ...files];
}

/** A file counts by its content and not by its path, so the hash survives a move. */
function filesHashOf({ command, folder, files }: Launch): string {
  const words = command.map((word) => {
    const path = fileIn(word, folder);
    return path === undefined ? word : word.slice(0, -path.length) + hashOfFile(resolve(folder, path));
  });
  for (const file of files) requireFile(resolve(folder, file), 'file');
  return sha256(JSON.stringify([words, files.map((file) => hashOfFile(resolve(folder, file)))]));
}

/** The same program with an identity that holds in its folder only, for when its known files do not tell it apart. */
export function boundToFolder(code: ProgramCode): ProgramCode {
  return { ...code, hash: sha256(JSON.stringify([code.filesHash, code.folder])) };
}

export function programCode(command: readonly string[], folder: string, files: readonly string[] = []): ProgramCode {
  const launch = { command, folder: resolve(folder), files };
  const filesHash = filesHashOf(launch);
  const code: ProgramCode = { kind: 'program', hash: filesHash, filesHash, ...launch };
  return filesOf(launch).length > 0 ? code : boundToFolder(code);
}

/** Programs are not stored, so one whose files have changed must not play on under its old identity. */
export function checkFiles(code: ProgramCode): void {
  if (filesHashOf(code) === code.filesHash) return;
  throw new InputError(
    `Its files have changed or are missing, and a program is not stored. In "${code.folder}", "${code.command.join(' ')}" ` +
      `now has these: ${filesOf(code).join(', ') || 'none'}. Restore them; a file that it writes must not be named in the command.`,
  );
}

/** The command without its folders, such as "python3 bot.py". */
export function programName({ command }: ProgramCode): string {
  return command.map((word) => basename(word)).join(' ');
}
