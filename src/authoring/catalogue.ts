import { barePool, GAME_NAMES, type Pool } from '../games/index.ts';
import type { BotVersion } from '../roster/types.ts';
import type { ParamSpecs } from '../sdk/params.ts';
import type { Rating } from '../stats/ratings.ts';
import { aliasesIn, listBots, type StoredBot } from '../store/bots.ts';
import type { Database } from '../store/database.ts';
import { ratingsOf } from '../store/pools.ts';
import type { RunFilter } from '../store/runs.ts';

export interface BotDescription {
  readonly name: string;
  readonly hash: string;
  readonly description: string;
  readonly games: readonly string[];
  readonly params: ParamSpecs;
}

export interface RatedVersion extends StoredBot {
  /** One for each pool and each setting of its parameters. */
  readonly ratings: readonly (Pool & Rating)[];
}

export function describeVersion({ name, code, profile }: BotVersion): BotDescription {
  const { description = '', games = GAME_NAMES, params } = profile;
  return { name, hash: code.hash, description, games, params };
}

/** By name, and each bot's versions oldest first. */
export function storedVersions(db: Database, filter: RunFilter): RatedVersion[] {
  const ratings = ratingsOf(db, filter).flatMap((pool) =>
    pool.ratings.map((rating) => ({ ...barePool(pool), ...rating })),
  );
  const aliases = aliasesIn(db);
  return listBots(db)
    .map((bot) => ({ ...bot, ratings: ratings.filter(({ hash }) => aliases.get(hash) === aliases.get(bot.hash)) }))
    .toSorted((one, other) => one.name.localeCompare(other.name, 'en', { numeric: true }));
}
