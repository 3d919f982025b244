import { unknownName } from '../errors.ts';
import type { Pool } from '../games/index.ts';
import { sprtSettingsFrom } from '../lab/sprt.ts';
import type { PoolRatings } from '../stats/ratings.ts';
import * as plain from '../stats/results.ts';
import * as sprt from '../stats/sprt.ts';
import { anchor, anchorFrom, checked, number, text, type GivenAnchor, type Shape } from './options.ts';

export const SPRT_SETTINGS: Shape<sprt.SprtSettings> = {
  elo0: number,
  elo1: number,
  alpha: number,
  beta: number,
  model: text,
};

/** `arena sprt --counts`, with the same defaults. */
export function sprtOfCounts(
  counts: readonly number[],
  settings: Partial<sprt.SprtSettings> = {},
  players?: number,
): sprt.SprtStatus {
  return sprt.sprtOfCounts(counts, sprtSettingsFrom(checked(settings, SPRT_SETTINGS)), players);
}

/** Rates plain results of one pool. Without their moves, no game counts as a duplicate. */
export function rateResults(pool: Pool, results: readonly plain.GameResult[], given?: GivenAnchor): PoolRatings {
  const fixed = anchorFrom(checked({ anchor: given }, { anchor }).anchor);
  const rated = plain.rateResults(pool, results, fixed);
  if (fixed === undefined || rated.anchor !== null) return rated;
  throw unknownName(
    'anchor bot',
    fixed.bot,
    rated.ratings.map(({ bot }) => bot),
  );
}
