import type { Entry } from '../match/batch.ts';
import type { GameCode } from '../sdk/game-code.ts';
import type { BotProfile } from '../sdk/load.ts';
import type { Bundle } from './bundle.ts';

export interface ModuleCode extends Bundle {
  readonly kind: 'module';
  readonly sdkVersion: number;
}

export interface ProgramCode {
  readonly kind: 'program';
  readonly hash: string;
  /** Of the command and the content of its files. Checked whenever the program starts. */
  readonly filesHash: string;
  readonly command: readonly string[];
  /** Where it is started. */
  readonly folder: string;
  /** Files that count towards its identity besides those that the command names. */
  readonly files: readonly string[];
}

/** All that a worker needs to run a bot. */
export type BotCode = ModuleCode | ProgramCode;

/** Whatever travels to workers under its hash. */
export type Code = BotCode | GameCode;

/** One version of a bot, as the database keeps it. */
export interface BotVersion {
  readonly name: string;
  /** How it was named when it was entered. */
  readonly source: string;
  readonly code: BotCode;
  readonly profile: BotProfile;
}

/** A bot that is ready to enter a run. */
export interface Entrant extends Entry {
  readonly version: BotVersion;
}
