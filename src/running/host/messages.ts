// What the supervisor, a host process and its thread tell each other.
import type { Refusal } from '../../base/errors.ts';
import type { Batch } from '../../match/batch.ts';
import type { Ruling } from '../../match/faults.ts';
import type { PlayedGames } from '../../match/played.ts';
import type { Code } from '../../roster/types.ts';
import type { BotProfile } from '../../sdk/profile.ts';

/** The first message to a host. */
export interface HostOptions {
  readonly memoryMb: number;
  readonly watchdogMs: number;
  /** Journal the active seat before every move, to find out who ends the whole process. */
  readonly journalsMoves?: boolean;
  /** Measure memory at every turn, to find out whose it is. */
  readonly metersSeats?: boolean;
}

/** What a host gives its thread. */
export interface ThreadData {
  readonly options: HostOptions;
  readonly status: SharedArrayBuffer;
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

/** Of the bots that a job runs. */
export function hashesIn(job: Job): string[] {
  return 'batch' in job ? Object.values(job.batch.entries).map(({ hash }) => hash) : [job.inspect];
}

export interface Task {
  readonly id: number;
  readonly job: Job;
  /** The bots and the game that the receiver has not been sent yet. */
  readonly codes: readonly Code[];
  /** The hashes of the modules that get a thread each. */
  readonly apart: readonly string[];
}

/** In place of a task: end the programs politely, and then the host. */
export const CLOSE = 'close';

export type Reply = { readonly id: number } & ({ readonly value: PlayedGames | BotProfile } | Refusal);
