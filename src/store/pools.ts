import { groupBy } from '../base/maps.ts';
import { barePool, poolKey } from '../games/index.ts';
import { limitsOf } from '../match/limits.ts';
import type { PoolGames, PoolRatings, RatedBot } from '../stats/ratings.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { playersOf, type RatedPlayer } from './players.ts';
import { holdsTrials, isUnrated, listRuns, type Run, type RunFilter } from './runs.ts';

export interface StoredPool extends PoolGames {
  readonly runs: readonly Run[];
  /** Whether a bot's games are among the chunks. By default, all are. */
  readonly isCounted?: (bot: number) => boolean;
  readonly unlisted?: PoolRatings['unlisted'];
  /** In the order of `bots`. */
  readonly players: readonly RatedPlayer[];
  /** For each run's id, the rated bot behind each of its entries. */
  readonly botOfEntry: ReadonlyMap<number, Int32Array>;
}

function ratedBot(player: RatedPlayer): RatedBot {
  const ratio = (part: 'ms' | 'nodes', whole: 'timedMoves' | 'moves'): number | null => {
    const [sum, count] = [part, whole].map((field) => player.entries.reduce((total, entry) => total + entry[field], 0));
    return sum > 0 && count > 0 ? sum / count : null;
  };
  const { label, hash, params, runLimits } = player;
  const effort = { msPerMove: ratio('ms', 'timedMoves'), nodesPerMove: ratio('nodes', 'moves') };
  const limits = { ...limitsOf(player, runLimits), ...(player.overran && { nodes: null }) };
  return { bot: label, hash, params, ...effort, limits };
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

/** Trials are rated only when their run is named. */
export function poolsOf(db: Database, filter: RunFilter = {}): StoredPool[] {
  const rated = listRuns(db, filter).filter(
    (run) => run.played > 0 && !isUnrated(run) && (filter.runs ?? !holdsTrials(run)),
  );
  return Array.from(groupBy(rated, ({ config }) => poolKey(config)).values(), (runs) => poolOf(db, runs));
}
