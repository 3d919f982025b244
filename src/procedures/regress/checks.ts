// A suite's checks as plain data, which is stored: a resumed suite reads no file again.
import type { Move } from '../../games/contract.ts';
import type { Entry } from '../../match/batch.ts';
import type { BotForfeits, GameRecord } from '../../match/record.ts';
import type { GameSettings } from '../../match/settings.ts';
import type { EloEstimate } from '../../stats/scale.ts';
import type { SprtSettings } from '../../stats/sprt.ts';
import type { Book } from '../../tournament/book.ts';
import type { Verdict } from '../steps.ts';

/** A check exports this many of its failures at most. */
export const MAX_FAILURES = 20;

export interface CheckBase {
  readonly name: string;
  readonly bot: Entry;
  /** The guards are the run's, so that `resume` can change them. */
  readonly settings: Omit<GameSettings, 'guards'>;
}

/** The bot takes one seat, and the opponent all the others. */
export interface PlayedCheck extends CheckBase {
  readonly opponent: Entry;
  readonly games: number;
  readonly book?: Book;
}

export interface BaselineCheck extends PlayedCheck {
  readonly kind: 'strength';
  readonly sprt: SprtSettings;
}

export interface ScoreCheck extends PlayedCheck {
  readonly kind: 'strength';
  /** The least, which may be 0. */
  readonly score: number;
  readonly maxScore?: number;
}

export interface Position {
  readonly name: string;
  readonly moves: readonly Move[];
  readonly accept: readonly Move[];
}

export interface PositionsCheck extends CheckBase {
  readonly kind: 'positions';
  readonly positions: readonly Position[];
  /** Of the positions, that the bot must get right. */
  readonly share: number;
}

export interface GoldenCheck extends PlayedCheck {
  readonly kind: 'golden';
  readonly file: string;
  /** Each game's moves. Null to record them. */
  readonly recorded: readonly (readonly string[])[] | null;
}

export interface HealthCheck extends PlayedCheck {
  readonly kind: 'health';
  readonly maxNodes: number | null;
}

export interface LadderStep {
  readonly games: number;
  /** The lead that the calibration measured. Null under other rules, where only the order is checked. */
  readonly recorded: EloEstimate | null;
}

/** Its `bot` is the top level. */
export interface LadderCheck extends CheckBase {
  readonly kind: 'ladder';
  /** From the weakest up. */
  readonly levels: readonly Entry[];
  readonly steps: readonly LadderStep[];
  /** The share of a step whose loss must be caught. */
  readonly shrink: number;
  readonly book?: Book;
}

export type Check = LadderCheck | BaselineCheck | ScoreCheck | PositionsCheck | GoldenCheck | HealthCheck;

export interface Failure {
  readonly message: string;
  /** For a position it has no id, and ends with the bot's move. */
  readonly record: Omit<GameRecord, 'id' | 'run' | 'index' | 'round'> & { readonly id?: number };
  /** Where the record has another move than it should. */
  readonly fork?: { readonly ply: number; readonly expected: string };
}

export interface Finding {
  readonly verdict: Verdict;
  readonly summary: string;
  /** The run that holds the check's games. */
  readonly run?: number;
  readonly failures: readonly Failure[];
  /** Those that are not in the games of `run`. */
  readonly forfeitsByBot?: readonly BotForfeits[];
}
