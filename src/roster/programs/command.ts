import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';

/** Space, text in either kind of quotes, an escaped space or quote, or any other character. */
const PIECE = /(\s+)|'([^']*)'|"((?:\\"|[^"])*)"|\\([ '"])|(.)/gs;
const SHELL_SYMBOL = /[|&;<>()]/;

interface Word {
  text: string;
  isQuoted: boolean;
}

function wordsOf(command: string): Word[] {
  const words: Word[] = [];
  let word: Word | undefined;
  for (const [, space, single, double, escaped, plain] of command.matchAll(PIECE) as Iterable<(string | undefined)[]>) {
    if (space !== undefined) {
      word = undefined;
      continue;
    }
    if (plain === '"' || plain === "'") throw new InputError(`The quote ${plain} is never closed.`);
    if (plain !== undefined && (SHELL_SYMBOL.test(plain) || (plain === '#' && !word))) {
      throw new InputError(`Programs start without a shell, so "${plain}" has no meaning. Quote it, or use a script.`);
    }
    if (!word) words.push((word = { text: '', isQuoted: false }));
    word.text += plain ?? single ?? escaped ?? (double as string).replaceAll('\\"', '"');
    word.isQuoted ||= plain === undefined;
  }
  return words;
}

/** No path has more spaces than this. */
const MAX_WORDS_IN_PATH = 8;

function refuseSplitPaths(words: readonly Word[], folder: string): void {
  for (const [first, { isQuoted }] of words.entries()) {
    let path = words[first].text;
    for (const next of isQuoted ? [] : words.slice(first + 1, first + MAX_WORDS_IN_PATH)) {
      if (next.isQuoted) break;
      path += ` ${next.text}`;
      if (!isFile(resolve(folder, path))) continue;
      throw new InputError(
        `"${path}" is a file, but its spaces would split it. Put it in quotes, or quote its first word to keep them apart.`,
      );
    }
  }
}

/** Splits a command at spaces outside quotes. Nothing is expanded, and a backslash only escapes a space or a quote. */
export function splitCommand(text: string, folder = '.'): string[] {
  const words = wordsOf(text);
  if (words.length === 0) throw new InputError('The command is empty.');
  refuseSplitPaths(words, folder);
  return words.map((word) => word.text);
}
