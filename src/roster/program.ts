import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, messageOf } from '../errors.ts';
import { isFile, requireFile } from '../files.ts';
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

/** A file counts by its content and not by its path, so the hash survives a move. */
export function programHash({ command, folder, files }: Omit<ProgramCode, 'kind' | 'hash'>): string {
  const words = command.map((word) => {
    const [, flag = '', path] = /^(--?[\w-]+=)?(.*)$/s.exec(word) ?? [];
    return isFile(resolve(folder, path)) ? flag + hashOfFile(resolve(folder, path)) : word;
  });
  for (const file of files) requireFile(resolve(folder, file), 'file');
  return sha256(JSON.stringify([words, files.map((file) => hashOfFile(resolve(folder, file)))]));
}

export function programCode(command: readonly string[], folder: string, files: readonly string[] = []): ProgramCode {
  const program = { command, folder: resolve(folder), files };
  return { kind: 'program', hash: programHash(program), ...program };
}

/** The command without its folders, such as "python3 bot.py". */
export function programName({ command }: ProgramCode): string {
  return command.map((word) => basename(word)).join(' ');
}
