// These take a database's path, so that callers never hold a connection.
import { z } from 'zod';
import { DEFAULT_DB } from '../base/defaults.ts';
import { FORFEIT_REASONS, type GameRecord } from '../match/record.ts';
import { anchorsFrom } from '../options/anchors.ts';
import { poolFilterFrom, type PoolOptions } from '../options/pool.ts';
import {
  GAME_FILTER_OPTIONS,
  LISTING_OPTIONS,
  POOL_OPTIONS,
  RANKING_OPTIONS,
  RATING_OPTIONS,
  type OptionsOf,
} from '../options/table.ts';
import { withExtraFields } from '../records/extra.ts';
import { rateOnLadder, type LadderRatings } from '../records/ladder-ratings.ts';
import { readLadder } from '../roster/ladder-file.ts';
import type { PoolRatings } from '../stats/ratings.ts';
import { openDatabase, withDatabase } from '../store/database.ts';
import { ratingsOf } from '../store/ratings.ts';
import type { RunFilter } from '../store/runs.ts';
import { findRecords, type GameFilter } from '../store/search.ts';
import { withOptions } from './options.ts';

interface Query extends Omit<RunFilter, 'gameHash'>, PoolOptions {
  readonly db?: string;
}

export interface RatingsQuery
  extends Query, OptionsOf<typeof LISTING_OPTIONS & typeof RANKING_OPTIONS & typeof RATING_OPTIONS> {}

export interface LadderQuery extends Query, OptionsOf<typeof RANKING_OPTIONS> {
  readonly ladder: string;
}

export interface GameQuery extends Query, Omit<GameFilter, 'gameHash'> {}

const QUERY = { ...POOL_OPTIONS, rules: POOL_OPTIONS.rule, db: z.string(), runs: z.array(z.number()) };

const GAME_QUERY = {
  ...QUERY,
  ...GAME_FILTER_OPTIONS,
  forfeit: z.literal([true, ...FORFEIT_REASONS]),
  limit: z.union([z.int().min(0), z.literal(Infinity)]),
};

function filterOf<Given extends Query>(query: Given): Given {
  return { ...query, ...poolFilterFrom({ ...query, rule: { ...query.rules, ...query.rule } }) };
}

/** What `arena ratings --json` prints under "pools". */
export async function readRatings(query: RatingsQuery = {}): Promise<PoolRatings[]> {
  return withOptions(query, { ...QUERY, ...RATING_OPTIONS, ...RANKING_OPTIONS, ...LISTING_OPTIONS }, () => {
    const [filter, anchors] = [filterOf(query), anchorsFrom(query.anchor)];
    return withDatabase(query.db ?? DEFAULT_DB, (database) => ratingsOf(database, filter, anchors));
  });
}

/** What `arena ratings --ladder FILE --json` prints. */
export async function readLadderRatings(query: LadderQuery): Promise<LadderRatings> {
  const read = (): LadderRatings =>
    withDatabase(query.db ?? DEFAULT_DB, (database) =>
      rateOnLadder(database, readLadder(query.ladder), filterOf(query)),
    );
  return withOptions(query, { ...QUERY, ...RANKING_OPTIONS, ladder: z.string() }, read, ['ladder']);
}

/** The records that `arena export` writes, one at a time. */
export function* readGames(query: GameQuery = {}): Generator<GameRecord> {
  const filter = withOptions(query, GAME_QUERY, filterOf);
  const database = openDatabase(query.db ?? DEFAULT_DB, 'open');
  try {
    yield* withExtraFields(database, findRecords(database, filter));
  } finally {
    database.close();
  }
}
