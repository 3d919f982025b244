// A level of a ladder in a bundle or on the play page, where the rules are chosen only when a game begins.
import { InputError } from '../base/errors.ts';
import { calibratedFor, type Calibrated, type Fallback } from '../games/calibrated.ts';
import { describePool, type Pool } from '../games/index.ts';
import type { BotIdentity } from './record.ts';

/** What a level is under one set of rules. */
export interface LevelSetting extends Calibrated {
  /** Left out where the search found no setting for it. */
  readonly bot?: Omit<BotIdentity, 'hash'>;
  /** Its lead over level 1. */
  readonly elo?: number;
}

export interface ByRules {
  /** Tells its ladder from others, whose Elo has another origin. */
  readonly ladder: string;
  readonly settings: readonly LevelSetting[];
  /** Whether rules for which nothing was calibrated get the nearest setting, and are not refused. */
  readonly nearest: boolean;
}

/** `request` says how to ask for the nearest rules. */
export function settingFor(
  byRules: ByRules,
  pool: Pool,
  fallback: Partial<Fallback> & { request: string },
): LevelSetting {
  return calibratedFor(byRules.settings, pool, { ...fallback, nearest: fallback.nearest ?? byRules.nearest });
}

/** The parameters and limits with which a bot plays these rules. Throws an InputError if it is a level that has none. */
export function botFor(
  { label, params, limits, byRules }: Omit<BotIdentity, 'hash'> & { label: string; byRules?: ByRules },
  pool: Pool,
  fallback: Parameters<typeof settingFor>[2],
): Omit<BotIdentity, 'hash'> {
  const { bot } = byRules ? settingFor(byRules, pool, fallback) : { bot: { params, limits } };
  if (!bot) throw new InputError(`The calibration found no level "${label}" for ${describePool(pool)}.`);
  return bot;
}
