import { InputError } from '../base/errors.ts';
import type { Pool } from '../games/index.ts';
import { scramble } from '../games/rng.ts';
import { Outcomes } from '../match/outcomes.ts';
import { isScore, MOST_SCORE, ranksOf } from '../match/record.ts';
import { NO_LIMITS } from '../sdk/bot.ts';
import type { RankBy } from './ranking.ts';
import { ratePool, type Anchor, type PoolRatings } from './ratings.ts';

/** A game that was played anywhere. A GameRecord is one. */
export interface GameResult {
  readonly seats: readonly string[];
  /** Any numbers, such as half points. More is better. */
  readonly scores: readonly number[];
  /** By default they follow the scores. */
  readonly ranks?: readonly number[];
  /** Neighbouring games with one number count as one observation. By default each game is its own. */
  readonly round?: number;
}

/** Rates plain results of one pool. Without their moves, no game counts as a repeat. */
export function rateResults(
  pool: Pool,
  results: readonly GameResult[],
  anchors?: readonly Anchor[],
  rankBy?: RankBy,
): PoolRatings {
  const { players } = pool.rules;
  const outcomes = Outcomes.wide(results.length, players);
  const entryOf = new Map<string, number>();
  results.forEach(({ seats, scores, ranks, round }, game) => {
    if ([seats, scores, ranks ?? scores].some(({ length }) => length !== players)) {
      throw new InputError(`Result ${game} does not have ${players} seats, scores and ranks.`);
    }
    if (![...scores, ...(ranks ?? [])].every(isScore))
      throw new InputError(`Result ${game} has a score or rank that is no number within ${MOST_SCORE} of 0.`);
    const places = ranksOf(ranks?.map((rank) => -rank) ?? scores);
    // Spread over the hash tables.
    outcomes.fingerprints[game] = outcomes.lines[game] = outcomes.openings[game] = scramble(game) >>> 0;
    outcomes.rounds[game] = round ?? -1 - game;
    seats.forEach((label, seat) => {
      const cell = game * players + seat;
      if (!entryOf.has(label)) entryOf.set(label, entryOf.size);
      outcomes.entries[cell] = entryOf.get(label) as number;
      outcomes.scores[cell] = scores[seat];
      outcomes.ranks[cell] = places[seat];
    });
  });
  const unknown = { hash: '', params: {}, limits: NO_LIMITS, msPerMove: null, nodesPerMove: null };
  const bots = [...entryOf.keys()].map((bot) => ({ bot, ...unknown }));
  const chunk = { run: 0, botOfEntry: Int32Array.from(bots.keys()), outcomes };
  return ratePool({ pool, rankBy, bots, games: results.length, chunks: () => [chunk] }, anchors);
}
