// Chooses, among the rules that a ladder was calibrated for, those that stand for the rules being played.
import { InputError } from '../base/errors.ts';
import { describePool, isBuiltIn, profileOfGame, resolvePool, type Pool } from './index.ts';

/** One without a game, as in a ladder that was written by hand, fits all rules. */
export interface Calibrated {
  readonly game?: string;
  readonly rules?: Readonly<Record<string, number>>;
}

/** Seats change a game more than its other rules do, and another game is furthest of all. */
const DISTANCE = { seat: 1e3, game: 1e6 };

/** 0 for the same rules. The version of a game does not count, and a rule that is left out has its default. */
function distance({ game, rules = {} }: Calibrated, pool: Pool): number {
  if (game === undefined) return 0;
  const { ruleRanges } = profileOfGame(pool);
  const parts = Object.entries(ruleRanges).map(([rule, range]) => {
    const gap = Math.abs((rules[rule] ?? range.default) - pool.rules[rule]);
    return rule === 'players' ? gap * DISTANCE.seat : gap / Math.max(1, range.max - range.min);
  });
  return parts.reduce((sum, part) => sum + part, game === pool.game ? 0 : DISTANCE.game);
}

export function isCalibratedFor(calibrated: Calibrated, pool: Pool): boolean {
  return distance(calibrated, pool) === 0;
}

function describe({ game = '', rules = {} }: Calibrated): string {
  if (isBuiltIn(game)) return describePool({ game, rules: { ...resolvePool(game).rules, ...rules } });
  return [game, ...Object.entries(rules).map(([rule, value]) => `${rule}=${value}`)].join(', ');
}

export interface Fallback {
  readonly nearest: boolean;
  /** How the user would ask for the nearest rules, such as "add --nearest". */
  readonly request: string;
}

/** Throws an InputError if none is for these rules, unless the nearest is wanted. Of two as near, the first wins. */
export function calibratedFor<T extends Calibrated>(all: readonly T[], pool: Pool, { nearest, request }: Fallback): T {
  const best = all.reduce((one, other) => (distance(other, pool) < distance(one, pool) ? other : one));
  if (nearest || isCalibratedFor(best, pool)) return best;
  throw new InputError(
    `Nothing was calibrated for ${describePool(pool)}, and levels do not keep their steps under other rules. ` +
      `The ladder has: ${all.map(describe).join('; ')}. Calibrate these rules too, or ${request}.`,
  );
}
