import type { LogEntry, PlayedGames } from '../match/played.ts';
import { onceEach } from '../match/seats/seat.ts';
import { writeLogs } from './log-files.ts';

/** Passes on what comes with played games and is not stored: logs to their folder, and advice to the user. */
export class WordsOfBots {
  readonly keepsLogs: boolean;
  readonly #folder: string | undefined;
  readonly #advise: (advice: string) => void;

  constructor(folder: string | undefined, onNews?: (news: string) => void) {
    this.keepsLogs = folder !== undefined;
    this.#folder = folder;
    this.#advise = onceEach((advice) => onNews?.(`Warning: ${advice}`));
  }

  take({ logs, advice = [] }: PlayedGames, placeOf: (entry: LogEntry) => string | undefined): void {
    if (this.#folder !== undefined) writeLogs(this.#folder, logs, placeOf);
    for (const piece of advice) this.#advise(piece);
  }
}
