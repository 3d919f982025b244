import type { Pool } from '../games/index.ts';
import { sprtSettingsFrom } from '../procedures/sprt.ts';
import type { PoolRatings } from '../stats/ratings.ts';
import * as plain from '../stats/results.ts';
import * as sprt from '../stats/sprt.ts';
import { anchorsAmong, type GivenAnchors } from '../tournament/anchors.ts';
import { anchor, checked, number, text, type Shape } from './options.ts';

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

/** Rates plain results of one pool. Without their moves, no game counts as a repeat. */
export function rateResults(pool: Pool, results: readonly plain.GameResult[], given?: GivenAnchors): PoolRatings {
  checked({ anchor: given }, { anchor });
  const bots = [...new Set(results.flatMap(({ seats }) => seats))].map((label) => ({ label }));
  return plain.rateResults(pool, results, anchorsAmong(given, bots));
}
