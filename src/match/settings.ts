import { barePool, describePool, type Pool } from '../games/index.ts';
import type { Limits } from '../sdk/bot.ts';
import { describeLimits } from './limits.ts';

/** What protects a run from its bots. Unlike limits, bots are not told these. */
export interface Guards {
  /** How far a bot may overrun a time limit. */
  readonly marginMs: number;
  /** The longest that anything without a time limit may take: loading, `create`, a move. */
  readonly watchdogMs: number;
  readonly memoryMb: number;
}

/** With its index and its table, all that decides a game. */
export interface GameSettings extends Pool {
  readonly seed: number;
  /** Random moves before the bots take over, after the book line if there is one. */
  readonly openingPlies: number;
  readonly limits: Limits;
  readonly guards: Guards;
  /** Keep each move's time and report. */
  readonly notes: boolean;
  /** A seat draws the same random numbers in every game of its round, so that bots play alike until they really differ. */
  readonly sharesLuck?: boolean;
  /** Each ply has random numbers of its own, whatever was drawn before, so that another bot can be asked with them. */
  readonly hasLuckByPly?: boolean;
  /** A module's move is charged no more than the CPU time of its process, so that waiting for a core is free. */
  readonly chargesCpu?: boolean;
}

/** As a plan holds them. The guards are the run's, so that `resume` can change them. */
export type StatedSettings = Omit<GameSettings, 'guards'>;

/** Without whatever else a run's configuration holds, since settings travel with every batch. */
export function bareSettings(settings: GameSettings): GameSettings {
  const { seed, openingPlies, limits, guards, notes, sharesLuck, hasLuckByPly, chargesCpu } = settings;
  return { ...barePool(settings), seed, openingPlies, limits, guards, notes, sharesLuck, hasLuckByPly, chargesCpu };
}

/** The uses of a run's seed, as substreams of `Rng`. Stored runs depend on these numbers. */
export const STREAMS = {
  opening: 0,
  firstSeat: 1,
  tables: 100,
  seating: 101,
  book: 102,
  plan: 103,
  steps: 104,
  signs: 105,
  rounding: 106,
  firstPly: 1000,
} as const;

/** The game, its rules and any limits. */
export function describeConditions(
  conditions: Pool & { readonly limits: Limits; readonly combinations?: number },
): string {
  const { limits, combinations } = conditions;
  const rules = describePool(conditions) + (combinations ? ` (first of ${combinations} sets of rules)` : '');
  return [rules, describeLimits(limits)].filter(Boolean).join(', ');
}
