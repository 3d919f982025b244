import { unknownName } from '../base/errors.ts';
import { barePool, poolKey } from '../games/index.ts';
import { entryOf } from '../match/batch.ts';
import { limitsOf } from '../match/limits.ts';
import { playerKey, toldApart } from '../roster/players.ts';
import type { Limits } from '../sdk/bot.ts';
import { ratePool, type Anchor, type PoolGames, type PoolRatings, type RatedBot } from '../stats/ratings.ts';
import { chunksOf } from './chunks.ts';
import type { Database } from './database.ts';
import { forfeitsOf } from './forfeits.ts';
import { entriesOf, holdsTrials, listRuns, type Run, type RunFilter, type StoredEntry } from './runs.ts';

export interface StoredPool extends PoolGames {
  readonly runs: readonly Run[];
  /** For each run's id, the rated bot behind each of its entries. */
  readonly botOfEntry: ReadonlyMap<number, Int32Array>;
}

/** One rated bot, with its entries from the oldest run to the latest. */
interface PooledBot {
  /** Those of the latest run. */
  runLimits: Limits;
  readonly entries: StoredEntry[];
}

/** A bot that is entered twice in a run stays two players, matched with other runs' by the order of their labels. */
function memberKeys(entries: readonly StoredEntry[], limits: Limits): string[] {
  const copies = new Map<string, number>();
  const keys = entries.map((entry) => playerKey(entry, limits));
  for (const entry of [...entries.keys()].toSorted((one, other) =>
    entries[one].label < entries[other].label ? -1 : 1,
  )) {
    const copy = copies.get(keys[entry]) ?? 0;
    copies.set(keys[entry], copy + 1);
    keys[entry] += copy;
  }
  return keys;
}

/** Each bot goes by its latest label. */
function ratedBots(members: readonly PooledBot[]): RatedBot[] {
  const players = members.map(({ entries, runLimits }) => {
    const ratio = (part: 'ms' | 'nodes', whole: 'timedMoves' | 'moves'): number | null => {
      const [sum, count] = [part, whole].map((field) => entries.reduce((total, entry) => total + entry[field], 0));
      return sum > 0 && count > 0 ? sum / count : null;
    };
    const effort = { msPerMove: ratio('ms', 'timedMoves'), nodesPerMove: ratio('nodes', 'moves') };
    return { ...entryOf(entries.at(-1)!), runLimits, ...effort };
  });
  return toldApart(players).map(({ label, runLimits, ...bot }) => ({
    bot: label,
    ...bot,
    limits: limitsOf(bot, runLimits),
  }));
}

/** The games of runs that share a game and rules. */
export function poolOf(db: Database, runs: readonly Run[]): StoredPool {
  const members: PooledBot[] = [];
  const memberOfKey = new Map<string, number>();
  const botOfEntry = new Map<number, Int32Array>();
  for (const { id, config } of runs) {
    const entries = entriesOf(db, id);
    const bots = memberKeys(entries, config.limits).map((key, entry) => {
      const member = memberOfKey.get(key) ?? members.push({ runLimits: config.limits, entries: [] }) - 1;
      memberOfKey.set(key, member);
      members[member].runLimits = config.limits;
      members[member].entries.push(entries[entry]);
      return member;
    });
    botOfEntry.set(id, Int32Array.from(bots));
  }
  return {
    pool: barePool(runs[0].config),
    bots: ratedBots(members),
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
  const labels = [...new Set(pools.flatMap(({ bots }) => bots.map(({ bot }) => bot)))];
  const stranger = anchors.find(({ bot }) => !labels.includes(bot));
  if (stranger && pools.length > 0) throw unknownName('anchor bot', stranger.bot, labels);
  return pools.map((pool) => withFirstForfeits(db, pool, ratePool(pool, anchors)));
}
