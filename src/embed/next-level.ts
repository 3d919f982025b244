// Chooses a person's next opponent, for a bundle and for the play page.
import { InputError, unknownName } from '../base/errors.ts';
import type { Pool } from '../games/index.ts';
import { settingFor, type ByRules } from '../match/level-settings.ts';

/** Bots that no calibration has rated are taken to be this many Elo apart, about as the built-in levels are. */
const USUAL_STEP = 200;
/** A person is as likely anywhere within `flat` Elo of the ladder, and less so by 1/e for each `tail` beyond. */
const PRIOR = { flat: 100, tail: 150, reach: 1000, points: 400 };
/** People learn, so each result counts this much of the one after it. */
const MEMORY = 0.97;

export interface PersonsResult {
  readonly bot: string;
  readonly score: number;
}

interface Rival {
  readonly label: string;
  readonly byRules?: ByRules;
}

interface Wish {
  readonly score?: number;
  readonly nearest?: boolean;
}

const expectedScore = (lead: number): number => 1 / (1 + 10 ** (-lead / 400));
const isShare = (score: unknown): boolean => typeof score === 'number' && score >= 0 && score <= 1;

/** By label, the Elo of the levels of the ladder that was played last. Without a ladder, all bots are levels. */
function ratingsOf(
  bots: readonly Rival[],
  results: readonly PersonsResult[],
  pool: Pool,
  wish: Wish,
): Map<string, number> {
  const ladders = new Map(bots.flatMap(({ label, byRules }) => (byRules ? [[label, byRules.ladder] as const] : [])));
  const latest = results.findLast(({ bot }) => ladders.has(bot))?.bot ?? [...ladders.keys()][0];
  const levels = bots.filter(({ byRules }) => byRules?.ladder === ladders.get(latest));
  const rated = levels.flatMap(({ label, byRules }, at) => {
    const setting = byRules && settingFor(byRules, pool, { nearest: wish.nearest, request: 'pass "nearest: true"' });
    return setting && !setting.bot ? [] : [[label, setting?.elo ?? at * USUAL_STEP] as const];
  });
  if (rated.length === 0) throw new InputError('The calibration found none of these levels for these rules.');
  return new Map(rated);
}

/** Weighs each Elo that the person may have by how well it explains their results, and averages each level's score. */
export function nextLevel(
  bots: readonly Rival[],
  results: readonly PersonsResult[],
  pool: Pool,
  wish: Wish = {},
): string {
  const { score: wanted = 0.5 } = wish;
  if (!isShare(wanted)) throw new InputError(`The wished score must be from 0 to 1, not ${JSON.stringify(wanted)}.`);
  if (!Array.isArray(results as unknown) || !results.every((result) => isShare(result?.score)))
    throw new InputError('Give the results as a list such as [{ bot: "easy", score: 1 }], with scores from 0 to 1.');
  const labels = bots.map(({ label }) => label);
  const stranger = results.find(({ bot }) => !labels.includes(bot));
  if (stranger) throw unknownName('bot', String(stranger.bot), labels);

  const ratings = ratingsOf(bots, results, pool, wish);
  const tallies = new Map([...ratings.keys()].map((label) => [label, { won: 0, lost: 0 }]));
  for (const [at, { bot, score }] of results.entries()) {
    const [tally, weight] = [tallies.get(bot), MEMORY ** (results.length - 1 - at)];
    if (tally) Object.assign(tally, { won: tally.won + weight * score, lost: tally.lost + weight * (1 - score) });
  }
  const [low, high] = [Math.min(...ratings.values()), Math.max(...ratings.values())];
  const guesses = Array.from({ length: PRIOR.points + 1 }, (_, point) => {
    const elo = low - PRIOR.reach + (point / PRIOR.points) * (high - low + 2 * PRIOR.reach);
    let logWeight = -Math.max(0, low - PRIOR.flat - elo, elo - high - PRIOR.flat) / PRIOR.tail;
    for (const [label, { won, lost }] of tallies) {
      const lead = elo - (ratings.get(label) as number);
      logWeight += won * Math.log(expectedScore(lead)) + lost * Math.log(expectedScore(-lead));
    }
    return { elo, weight: Math.exp(logWeight) };
  });
  const total = guesses.reduce((sum, { weight }) => sum + weight, 0);
  const missOf = (rating: number): number =>
    Math.abs(guesses.reduce((sum, { elo, weight }) => sum + weight * expectedScore(elo - rating), 0) / total - wanted);
  // Of two levels that are as near, the easier is chosen, whatever the rounding.
  const misses = [...ratings].map(([label, rating]) => ({ label, miss: missOf(rating) + rating * 1e-12 }));
  return misses.reduce((best, each) => (each.miss < best.miss ? each : best)).label;
}
