import { groupBy } from '../base/maps.ts';
import { barePool, GAME_NAMES, type Pool } from '../games/index.ts';
import type { BotVersion } from '../roster/types.ts';
import type { ParamSpecs } from '../sdk/params.ts';
import { MAX_RATED_BOTS, type Rating } from '../stats/ratings.ts';
import { aliasesIn, listBots, type StoredBot } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { ratingsOf } from '../store/ratings.ts';
import type { RunFilter } from '../store/runs.ts';

export interface BotDescription {
  readonly name: string;
  readonly hash: string;
  readonly description: string;
  /** Those that it names, or else the built-in ones. */
  readonly games: readonly string[];
  /** Whether it names no games, and so plays users' games too. */
  readonly anyGame: boolean;
  readonly params: ParamSpecs;
}

export interface RatedVersion extends StoredBot {
  /** One for each pool and each setting of its parameters. In a pool too large to rate, only the newest has any. */
  readonly ratings: readonly (Pool & Rating)[];
}

export function describeVersion({ name, code, profile }: BotVersion): BotDescription {
  const { description = '', games = GAME_NAMES, params } = profile;
  return { name, hash: code.hash, description, games, anyGame: profile.games === undefined, params };
}

/** By name, and each bot's versions oldest first. */
export function storedVersions(db: Database, filter: RunFilter): RatedVersion[] {
  const aliases = aliasesIn(db);
  const pools = ratingsOf(db, { ...filter, latest: MAX_RATED_BOTS });
  const all = pools.flatMap((pool) => pool.ratings.map((rating) => ({ ...barePool(pool), ...rating })));
  const ratings = groupBy(all, ({ hash }) => aliases.get(hash));
  const { compare } = new Intl.Collator('en', { numeric: true });
  return listBots(db)
    .map((bot) => ({ ...bot, ratings: ratings.get(aliases.get(bot.hash)) ?? [] }))
    .toSorted((one, other) => compare(one.name, other.name));
}
