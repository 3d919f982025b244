// A suite's checks as plain data, which is stored: a resumed suite reads no file again.
import type { z } from 'zod';
import type { Entry } from '../../match/batch.ts';
import type { BotForfeits, GameRecord } from '../../match/record.ts';
import type { StatedSettings } from '../../match/settings.ts';
import type { Book } from '../../options/book.ts';
import type { Steps, Verdict } from '../steps.ts';
import type { Values } from './keys.ts';
import type { Planner } from './plan.ts';

/** A check exports this many of its failures at most. */
export const MAX_FAILURES = 20;

export interface Check {
  readonly name: string;
  readonly kind: string;
  readonly bot: Entry;
  readonly settings: StatedSettings;
  /** The sets of rules that its stated check covers. Each may have only that share of the false alarms. */
  readonly combinations?: number;
}

/** The bot takes one seat, and the opponent all the others. */
export interface PlayedCheck extends Check {
  readonly opponent: Entry;
  readonly games: number;
  readonly book?: Book;
}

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
  readonly failures?: readonly Failure[];
  /** Those that are not in the games of `run`. */
  readonly forfeitsByBot?: readonly BotForfeits[];
}

export interface CheckKind<Keys extends z.ZodRawShape = {}, Planned extends Check = Check> {
  /** Beside those that every check has. */
  readonly keys: Keys;
  /** Those inside its values, for the hint at a misspelling. */
  readonly innerKeys?: readonly string[];
  /** What it expects holds under its own rules only, so the flags for the game and the rules leave it alone. */
  readonly isTiedToRules?: true;
  /** Finds every mistake in the check, before any game. It is called once for each combination of rules. */
  plan(planner: Planner<Values<Keys>>): Promise<Planned>;
  perform(steps: Steps, check: Planned): Promise<Finding>;
}
