import type { Pool } from '../games/index.ts';
import { anchorsAmong, type GivenAnchors } from '../options/anchors.ts';
import { HYPOTHESIS_OPTIONS, RANKING_OPTIONS, RATING_OPTIONS, type OptionsOf } from '../options/table.ts';
import { sprtSettingsFrom } from '../procedures/sprt.ts';
import type { PoolRatings } from '../stats/ratings.ts';
import * as plain from '../stats/results.ts';
import * as sprt from '../stats/sprt.ts';
import { withOptions } from './options.ts';

/** `arena sprt --counts`, with the same defaults. */
export function sprtOfCounts(
  counts: readonly number[],
  settings: Partial<sprt.SprtSettings> = {},
  players?: number,
): sprt.SprtStatus {
  return sprt.sprtOfCounts(counts, withOptions(settings, HYPOTHESIS_OPTIONS, sprtSettingsFrom), players);
}

/** Rates plain results of one pool. Without their moves, no game counts as a repeat. */
export function rateResults(
  pool: Pool,
  results: readonly plain.GameResult[],
  given?: GivenAnchors,
  options: OptionsOf<typeof RANKING_OPTIONS> = {},
): PoolRatings {
  const bots = [...new Set(results.flatMap(({ seats }) => seats))].map((label) => ({ label }));
  const anchors = withOptions({ anchor: given }, RATING_OPTIONS, () => anchorsAmong(given, bots));
  return withOptions(options, RANKING_OPTIONS, ({ rankBy }) => plain.rateResults(pool, results, anchors, rankBy));
}
