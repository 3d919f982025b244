import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuseDatabase } from '../files/files.ts';
import type { LogEntry } from '../match/played.ts';

const MAX_FILE_MB = 100;

function append(path: string, text: string): void {
  const room = MAX_FILE_MB * 2 ** 20 - (statSync(path, { throwIfNoEntry: false })?.size ?? 0);
  if (room <= 0) return;
  refuseDatabase(path);
  const bytes = Buffer.from(text);
  if (bytes.length < room) return appendFileSync(path, bytes);
  // The line that reaches the limit is finished.
  appendFileSync(path, bytes.subarray(0, bytes.indexOf('\n', room - 1) + 1));
  appendFileSync(path, `[This log ends at ${MAX_FILE_MB} MB. Remove the file to log on.]\n`);
}

/** Adds whole lines to each bot's file. `placeOf` says where an entry comes from, or that it is to be left out. */
export function writeLogs(
  folder: string,
  entries: readonly LogEntry[] = [],
  placeOf: (entry: LogEntry) => string | undefined,
): void {
  const texts = new Map<string, string>();
  for (const entry of entries) {
    const place = placeOf(entry);
    if (place === undefined) continue;
    const name = entry.bot.replaceAll(/[^\p{L}\p{N}#@=,-]/gu, '_').slice(0, 100);
    const lines = entry.text.replace(/\r?\n$/, '').split(/\r?\n/);
    texts.set(name, (texts.get(name) ?? '') + lines.map((line) => `${place} ply ${entry.ply}: ${line}\n`).join(''));
  }
  for (const [name, text] of texts) append(join(folder, `${name}.log`), text);
}
