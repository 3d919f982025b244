// What comes with played games and is not stored: logs go to their folder, and advice to the user.
import { appendFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuseDatabase } from '../files/files.ts';
import type { LogEntry, PlayedGames } from '../match/played.ts';
import { onceEach } from '../match/seats/seat.ts';

const MAX_FILE_MB = 100;

/** Says where an entry comes from, or that it is to be left out. */
type PlaceOf = (entry: LogEntry) => string | undefined;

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

/** Adds whole lines to each bot's file. */
export function writeLogs(folder: string, entries: readonly LogEntry[] = [], placeOf: PlaceOf): void {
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

export interface BotOutput {
  readonly keepsLogs: boolean;
  /** Warns once. */
  advise(advice: string): void;
  take(played: PlayedGames, placeOf: PlaceOf): void;
}

export function botOutput(logFolder: string | undefined, onNews?: (news: string) => void): BotOutput {
  const advise = onceEach((advice) => onNews?.(`Warning: ${advice}`));
  return {
    keepsLogs: logFolder !== undefined,
    advise,
    take({ logs, advice = [] }, placeOf) {
      if (logFolder !== undefined) writeLogs(logFolder, logs, placeOf);
      for (const piece of advice) advise(piece);
    },
  };
}
