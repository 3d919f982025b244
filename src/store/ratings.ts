import { forOption, unknownName } from '../base/errors.ts';
import { onlyPlayer, playersNamed } from '../roster/name-lookup.ts';
import type { RankBy } from '../stats/ranking.ts';
import { ratePool, type Anchor, type PoolRatings } from '../stats/ratings.ts';
import { aliasesReader } from './bots.ts';
import type { Database } from './database.ts';
import { gamesAmong, latestOf } from './focus.ts';
import { forfeitsOf } from './forfeits.ts';
import { poolsOf, type StoredPool } from './pools.ts';
import type { RunFilter } from './runs.ts';

export interface RatingFilter extends RunFilter {
  /** List only each bot's newest version. A number does so in pools with more bots than that. */
  readonly latest?: boolean | number;
  /** Names of bots whose games are left out. */
  readonly exclude?: readonly string[];
  readonly rankBy?: RankBy;
}

/** The pools as they are rated. */
export function chosenPools(
  db: Database,
  { latest = false, exclude = [], rankBy, ...filter }: RatingFilter,
): StoredPool[] {
  const pools = poolsOf(db, filter).map((pool): StoredPool => ({ ...pool, rankBy }));
  const all = pools.flatMap(({ players }) => players);
  const aliasesOf = aliasesReader(db);
  const excluded = new Set(
    exclude.flatMap((name) =>
      forOption('exclude', () => {
        const named = playersNamed(name, all, aliasesOf);
        if (named.length === 0) throw unknownName('bot', name, [...new Set(all.map(({ label }) => label))]);
        return named;
      }),
    ),
  );
  return pools
    .map((pool) => (excluded.size > 0 ? gamesAmong(db, pool, (bot) => !excluded.has(pool.players[bot])) : pool))
    .map((pool) => (latest === true || (latest !== false && pool.bots.length > latest) ? latestOf(db, pool) : pool));
}

/** With what only the database knows. */
export function rateStored(db: Database, pool: StoredPool, anchors: readonly Anchor[] = []): PoolRatings {
  const uncheckedGames = pool.runs.reduce((games, run) => games + (run.config.isUnchecked ? run.played : 0), 0);
  const rated = {
    ...ratePool(pool, anchors),
    ...(uncheckedGames > 0 && { uncheckedGames }),
    ...(pool.unlisted && { unlisted: pool.unlisted }),
  };
  if (rated.ratings.every(({ forfeits }) => forfeits === 0)) return rated;
  const found = forfeitsOf(db, pool.runs, (run, entry) => pool.bots[pool.botOfEntry.get(run.id)![entry]].bot);
  const firstOf = new Map(found.map(({ bot, first }) => [bot, first]));
  const ratings = rated.ratings.map((each) => ({
    ...each,
    firstForfeit: (each.forfeits > 0 && firstOf.get(each.bot)) || null,
  }));
  return { ...rated, ratings };
}

/** An anchor applies to the pools that have its bot, and one must. */
export function ratePools(db: Database, pools: readonly StoredPool[], anchors: readonly Anchor[]): PoolRatings[] {
  const aliasesOf = aliasesReader(db);
  const counted = pools.map(({ players, isCounted }) => players.filter((_, bot) => isCounted?.(bot) ?? true));
  const labels = counted.map((players) => anchors.map(({ bot }) => onlyPlayer(bot, players, aliasesOf)?.label));
  const stranger = anchors.find((_, at) => labels.every((own) => own[at] === undefined));
  if (stranger && pools.length > 0) {
    throw unknownName('anchor bot', stranger.bot, [...new Set(counted.flat().map(({ label }) => label))]);
  }
  return pools.map((pool, index) => {
    const own = new Map(anchors.map(({ elo }, at) => [`${labels[index][at]}=${elo}`, { bot: labels[index][at], elo }]));
    return rateStored(
      db,
      pool,
      [...own.values()].filter((each): each is Anchor => each.bot !== undefined),
    );
  });
}

export function ratingsOf(db: Database, filter: RatingFilter = {}, anchors: readonly Anchor[] = []): PoolRatings[] {
  return ratePools(db, chosenPools(db, filter), anchors).filter(({ games }) => games > 0);
}
