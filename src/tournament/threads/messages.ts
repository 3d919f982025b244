// What the supervisor, a host process and its worker thread tell each other.
import { writeSync } from 'node:fs';
import type { Move } from '../../games/contract.ts';
import type { Batch } from '../../match/batch.ts';
import type { Ruling } from '../../match/faults.ts';
import type { PlayedGames } from '../../match/played.ts';
import type { ForfeitReason } from '../../match/record.ts';
import type { Code } from '../../roster/types.ts';
import type { BotProfile } from '../../sdk/load.ts';

export interface HostOptions {
  readonly memoryMb: number;
  readonly watchdogMs: number;
  /** The folder for the bots' logs. */
  readonly logs?: string;
  /** Write the active seat to the journal before every move, to find out who takes the whole process down. */
  readonly journalsMoves?: boolean;
  /** Measure memory at every turn, to find out whose it is. */
  readonly metersSeats?: boolean;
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
}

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
}

/** A pipe to the supervisor that is written synchronously, so that it outlives a crash. */
export const JOURNAL_FD = 4;

export function writeJournal(words: LastWords): void {
  writeSync(JOURNAL_FD, `${JSON.stringify(words)}\n`);
}
