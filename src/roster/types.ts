import type { Entry } from '../match/batch.ts';
import type { ByRules } from '../match/level-settings.ts';
import type { Extra } from '../match/protocol.ts';
import type { GameCode } from '../sdk/game-code.ts';
import type { BotProfile } from '../sdk/profile.ts';
import type { BotBundle } from './bundle.ts';

/** What an open module reads: the hash of each file's content, and of each variable's value. */
export interface Inputs {
  readonly files: Readonly<Record<string, string>>;
  readonly variables: Readonly<Record<string, string>>;
}

/** What loading a bot shows of it. */
export interface Inspection extends BotProfile {
  readonly inputs?: Inputs;
}

export interface ModuleCode extends BotBundle {
  readonly kind: 'module';
  readonly sdkVersion: number;
  /** Only for an open module. Schema 2 and earlier did not record them. */
  readonly inputs?: Inputs;
  /** Only while its inputs are being found: what it reads is added to them, and not refused. */
  readonly isSurvey?: true;
  /** Only at a revision or in a yardstick: the copy that it reads its files from. */
  readonly folder?: string;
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
  /** The hash of each further file that counts: its sources, and what globs and folders list. */
  readonly covered?: Readonly<Record<string, string>>;
  /** Text is for the shell. */
  readonly build?: string | readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  readonly extras?: readonly Extra[];
  /** Lines on its stdout that are not JSON objects go to its log, and cause no forfeit. */
  readonly logsOtherLines?: boolean;
}

/** All that a worker needs to run a bot. */
export type BotCode = ModuleCode | ProgramCode;

/** Whatever travels to workers under its hash. */
export type Code = BotCode | GameCode;

/** Runs a bot's code while it is being read, where that can do no harm. */
export interface Loader {
  /** Loads a module or starts a program, and throws an InputError if that fails. */
  inspect(code: BotCode): Promise<Inspection>;
  /** Builds a program, and reads it again afterwards. */
  build(code: ProgramCode, after: () => ProgramCode): Promise<ProgramCode>;
}

/** Where a version was taken from. */
export interface Origin {
  /** Of its module or manifest, in full, or else its `exec:` spec. */
  readonly path: string;
  /** As it was typed. Null for the working tree. */
  readonly revision: string | null;
  /** These are null outside git. */
  readonly commit: string | null;
  readonly subject: string | null;
  /** Whether any of its files differed from that commit. */
  readonly dirty: boolean | null;
  /** Only at a revision: those of the repository that it is made of, from the top folder. */
  readonly files?: readonly string[];
}

/** One version of a bot, as the database keeps it. */
export interface BotVersion {
  readonly name: string;
  /** How it was named when it was entered. */
  readonly source: string;
  readonly code: BotCode;
  readonly profile: BotProfile;
  /** Only when it has just been read from its files. */
  readonly origin?: Origin;
  /** Set for a built-in bot whose play has changed in some game. Stored runs of that game still need the stored code. */
  readonly keepsStoredCode?: boolean;
}

/** A bot that is ready to enter a run. */
export interface Entrant extends Entry {
  readonly version: BotVersion;
  /** Only for a named level of a ladder. */
  readonly levelName?: string;
  /** Only for a level whose rules are not known yet, as in a bundle. */
  readonly byRules?: ByRules;
}
