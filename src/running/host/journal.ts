// A pipe from a host to the supervisor. It is written synchronously, so that what it says of a task outlives a crash.
import { writeSync } from 'node:fs';
import type { Move } from '../../games/contract.ts';
import type { LogEntry } from '../../match/played.ts';
import type { ForfeitReason } from '../../match/record.ts';

export const JOURNAL_FD = 4;

/** Whose code was running. */
export interface ActiveSeat {
  readonly index: number;
  readonly seat: number;
  readonly ply: number;
  readonly moves: readonly Move[];
}

/** Later lines override the fields of earlier ones. */
export interface Journal {
  /** This task begins, and all that was said of the last one is void. */
  readonly task?: number;
  readonly activeSeat?: ActiveSeat | null;
  readonly reason?: ForfeitReason;
  readonly detail?: string;
  /** The active seat did it, and nothing from outside or from an earlier game. */
  readonly isCertain?: boolean;
  /** A function of the game hung, in or soon after these moves. */
  readonly gameHungAfter?: readonly Move[];
  /** The globals have changed. It names the module that was loading then, if one was. */
  readonly changedGlobals?: { readonly loading: string };
  /** The end of what the latest turn has logged. */
  readonly log?: LogEntry;
  /** What the pool said of the failed task. */
  readonly error?: string;
  /** The task has failed, and the host goes on with a new thread. */
  readonly hasNewThread?: boolean;
  /** The programs that are alive, whatever the task. */
  readonly pids?: readonly number[];
}

export function writeJournal(line: Journal): void {
  writeSync(JOURNAL_FD, `${JSON.stringify(line)}\n`);
}

/** Without JSON.stringify, which the change may have reached. */
export function journalChangedGlobals(loading: string): void {
  writeSync(JOURNAL_FD, `{"changedGlobals":{"loading":"${loading}"}}\n`);
}
