// What the supervisor, a host process and its worker thread tell each other.
import { writeSync } from 'node:fs';
import type { Move } from '../../games/contract.ts';
import type { Batch } from '../../match/batch.ts';
import type { Ruling } from '../../match/faults.ts';
import type { LogEntry, PlayedGames } from '../../match/played.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { GRACE_MS } from '../../files/processes.ts';
import type { Code } from '../../roster/types.ts';
import type { BotProfile } from '../../sdk/profile.ts';

export interface HostOptions {
  readonly memoryMb: number;
  readonly watchdogMs: number;
  /** Before every move, journal the active seat and check the globals, to find out who harms the whole process. */
  readonly journalsMoves?: boolean;
  /** Measure memory at every turn, to find out whose it is. */
  readonly metersSeats?: boolean;
}

/** What a host gives its worker thread. */
export interface ThreadData {
  readonly options: HostOptions;
  readonly workerStatus: SharedArrayBuffer;
  readonly suspensions: SharedArrayBuffer;
}

export interface PlayJob {
  readonly batch: Batch;
  /** For the batch's first game. */
  readonly rulings: readonly Ruling[];
  /** Once this much time has passed, the games not yet begun are left out. */
  readonly maxMs: number;
}

export type Job = PlayJob | { readonly inspect: string };

export interface Task {
  readonly id: number;
  readonly job: Job;
  /** The bots and the game that this host has not been sent yet. */
  readonly codes: readonly Code[];
  /** The hashes of the modules that are known to change globals. */
  readonly apart: readonly string[];
}

/** In place of a task: end the programs politely, and then the host. */
export const CLOSE = 'close';
/** A host that has not closed by then has a module's code running in its thread. */
export const CLOSE_MS = GRACE_MS + 200;

export interface Reply {
  readonly id: number;
  readonly value?: PlayedGames | BotProfile;
  /** The message of an InputError. */
  readonly refusal?: string;
  /** That error is a GameFault. */
  readonly isGameFault?: boolean;
}

/** Whose code was running. */
export interface ActiveSeat {
  readonly index: number;
  readonly seat: number;
  readonly ply: number;
  readonly moves: readonly Move[];
}

/** A line of the journal. Later lines override the fields of earlier ones. */
export interface LastWords {
  readonly task?: number;
  readonly activeSeat?: ActiveSeat | null;
  readonly reason?: ForfeitReason;
  readonly detail?: string;
  /** The running bot did it, and nothing from outside or from an earlier game. */
  readonly isCertain?: boolean;
  /** A function of the game hung, in or soon after these moves. */
  readonly gameHungAfter?: readonly Move[];
  /** The globals were changed by the module with this hash, or if it is empty by one that is not yet known. */
  readonly globalsChangedBy?: string;
  /** The end of what the latest turn has logged. */
  readonly log?: LogEntry;
  /** The programs that are alive. */
  readonly pids?: readonly number[];
}

/** A pipe to the supervisor that is written synchronously, so that it outlives a crash. */
export const JOURNAL_FD = 4;

export function writeJournal(words: LastWords): void {
  writeSync(JOURNAL_FD, `${JSON.stringify(words)}\n`);
}

/** Without JSON.stringify, which the change may have reached. */
export function journalChangedGlobals(hash: string): void {
  writeSync(JOURNAL_FD, `{"globalsChangedBy":"${hash}"}\n`);
}
