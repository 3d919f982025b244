// A level of a ladder in a bundle or on the play page, where the rules are chosen only when a game begins.
import type { Calibrated } from '../games/calibrated.ts';
import type { BotIdentity } from './record.ts';

/** What a level is under one set of rules. */
export interface LevelSetting extends Calibrated, Omit<BotIdentity, 'hash'> {
  /** Its lead over level 1. */
  readonly elo?: number;
}

export interface ByRules {
  readonly settings: readonly LevelSetting[];
  /** Whether rules for which nothing was calibrated get the nearest setting, and are not refused. */
  readonly nearest: boolean;
}
