import { once } from 'node:events';
import { quote } from 'shell-quote';
import { DEFAULT_DB } from '../base/defaults.ts';
import { CSV_LINE_END } from '../files/csv.ts';
import type { BotForfeits } from '../match/record.ts';
import { renderForfeits } from '../text/forfeits.ts';
import { printableLines } from '../text/terminal.ts';
import type { OutputFlags } from './flags.ts';

export const EXIT = { done: 0, failed: 1, badInput: 2, inconclusive: 3, cannotGoOn: 4, interrupted: 130 } as const;

// Bound now, because a bot that plays in this thread has the streams diverted to its log.
const writeError = process.stderr.write.bind(process.stderr);

/** A result. The caller has made users' text in it printable. CSV brings its own last line end. */
export function print(text: string): void {
  process.stdout.write(text.endsWith(CSV_LINE_END) ? text : `${text}\n`);
}

/** Prints the result itself under `--json`, and otherwise its text, if it has any. */
export function printResult({ json }: { readonly json?: boolean }, result: unknown, render: () => string): void {
  const text = json ? JSON.stringify(result, null, process.stdout.isTTY ? 2 : undefined) : render();
  if (text !== '') print(text);
}

/** Progress, advice and errors. May hold users' text. */
export function warn(text: string): void {
  // The text may quote an argument, and a queue's URL holds its password.
  const safe = printableLines(text).replaceAll(/(redis\w*:\/*)\S*@/gi, '$1***@');
  // In a terminal the line may still hold the progress bar.
  writeError(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${safe}\n`);
}

/** CSV is one table, so there the forfeits go to stderr. JSON holds them, and the other formats show them. */
export function warnOfForfeits(bots: readonly BotForfeits[], { json, output }: OutputFlags): void {
  if (!json && output === 'csv') for (const block of renderForfeits(bots)) warn(block);
}

/** Joins small pieces into writes of a useful size. */
export function* inBlocks(pieces: Iterable<string>): Generator<string> {
  let block = '';
  for (const piece of pieces) {
    block += piece;
    if (block.length < 2 ** 16) continue;
    yield block;
    block = '';
  }
  yield block;
}

/** Writes a long result no faster than it is read. */
export async function printStream(pieces: Iterable<string>): Promise<void> {
  for (const block of inBlocks(pieces)) if (!process.stdout.write(block)) await once(process.stdout, 'drain');
}

/** A command to paste, started the way that this one was. */
export function commandLine(words: readonly (string | number)[], db?: string): string {
  const launcher = process.env.npm_command === undefined ? ['arena'] : ['npx', 'arena'];
  return quote([...launcher, ...words.map(String), ...(db === undefined || db === DEFAULT_DB ? [] : ['--db', db])]);
}
