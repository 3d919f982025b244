import { unknownName } from '../base/errors.ts';
import { barePool, poolKey } from '../games/index.ts';
import { limitsOf } from '../match/limits.ts';
import { ratePool, type Anchor, type PoolGames, type PoolRatings, type RatedBot } from '../stats/ratings.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { forfeitsOf } from './forfeits.ts';
import { aliasesReader, onlyPlayer } from './names.ts';
import { playersOf, type Player } from './players.ts';
import { holdsTrials, listRuns, type Run, type RunFilter } from './runs.ts';

export interface StoredPool extends PoolGames {
  readonly runs: readonly Run[];
  /** In the order of `bots`. */
  readonly players: readonly Player[];
  /** For each run's id, the rated bot behind each of its entries. */
  readonly botOfEntry: ReadonlyMap<number, Int32Array>;
}

function ratedBot(player: Player): RatedBot {
  const ratio = (part: 'ms' | 'nodes', whole: 'timedMoves' | 'moves'): number | null => {
    const [sum, count] = [part, whole].map((field) => player.entries.reduce((total, entry) => total + entry[field], 0));
    return sum > 0 && count > 0 ? sum / count : null;
  };
  const { label, hash, params, runLimits } = player;
  const effort = { msPerMove: ratio('ms', 'timedMoves'), nodesPerMove: ratio('nodes', 'moves') };
  return { bot: label, hash, params, ...effort, limits: limitsOf(player, runLimits) };
}

/** The games of runs that share a game and rules. */
export function poolOf(db: Database, runs: readonly Run[]): StoredPool {
  const { players, playerOfEntry: botOfEntry } = playersOf(db, runs);
  return {
    pool: barePool(runs[0].config),
    bots: players.map(ratedBot),
    players,
    games: runs.reduce((games, run) => games + run.played, 0),
    runs,
    botOfEntry,
    *chunks() {
      for (const run of runs) {
        for (const { outcomes } of chunksOf(db, run))
          yield { run: run.id, botOfEntry: botOfEntry.get(run.id)!, outcomes };
      }
    },
  };
}

/** A tuning's trials play one round each, and are never rated. A calibration's are when their run is named. */
export function poolsOf(db: Database, filter: RunFilter = {}): StoredPool[] {
  const runsByPool = new Map<string, Run[]>();
  for (const run of listRuns(db, filter)) {
    if (run.played === 0 || run.kind === 'tune' || (holdsTrials(run) && !filter.runs)) continue;
    const key = poolKey(run.config);
    runsByPool
      .set(key, runsByPool.get(key) ?? [])
      .get(key)!
      .push(run);
  }
  return [...runsByPool.values()].map((runs) => poolOf(db, runs));
}

function withFirstForfeits(db: Database, pool: StoredPool, rated: PoolRatings): PoolRatings {
  if (rated.ratings.every(({ forfeits }) => forfeits === 0)) return rated;
  const found = forfeitsOf(db, pool.runs, (run, entry) => pool.bots[pool.botOfEntry.get(run.id)![entry]].bot);
  const firstOf = new Map(found.map(({ bot, first }) => [bot, first]));
  return { ...rated, ratings: rated.ratings.map((each) => ({ ...each, firstForfeit: firstOf.get(each.bot) ?? null })) };
}

/** Ratings of each pool. An anchor applies to the pools that have its bot, and one must. */
export function ratingsOf(db: Database, filter: RunFilter = {}, anchors: readonly Anchor[] = []): PoolRatings[] {
  const pools = poolsOf(db, filter);
  const aliasesOf = aliasesReader(db);
  const labels = pools.map(({ players }) => anchors.map(({ bot }) => onlyPlayer(bot, players, aliasesOf)?.label));
  const stranger = anchors.find((_, at) => labels.every((own) => own[at] === undefined));
  if (stranger && pools.length > 0) {
    throw unknownName('anchor bot', stranger.bot, [
      ...new Set(pools.flatMap(({ bots }) => bots.map(({ bot }) => bot))),
    ]);
  }
  return pools.map((pool, index) => {
    const own = new Map(anchors.map(({ elo }, at) => [`${labels[index][at]}=${elo}`, { bot: labels[index][at], elo }]));
    return withFirstForfeits(
      db,
      pool,
      ratePool(
        pool,
        [...own.values()].filter((each): each is Anchor => each.bot !== undefined),
      ),
    );
  });
}
