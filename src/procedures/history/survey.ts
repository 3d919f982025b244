// What the stored games say about each step from one version to the next.
import { HOPELESS_FORFEITS } from '../../base/defaults.ts';
import { playerKey } from '../../roster/players.ts';
import type { Entrant } from '../../roster/types.ts';
import { Comparison, sureLevel } from '../../stats/drops.ts';
import { runPass } from '../../stats/passes.ts';
import type { Database } from '../../store/database.ts';
import { gamesAmong } from '../../store/focus.ts';
import { poolAround, type StoredPool } from '../../store/pools.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import type { Point } from './timeline.ts';

export type Version = Point & { readonly entrant: Entrant; readonly bot: number };

export interface Change extends ReturnType<Comparison['judge']> {
  readonly older: Version;
  readonly newer: Version;
  readonly games: number;
  /** One of the two finishes no game, so more would tell nothing. */
  readonly isSettled: boolean;
  /** The commits just before `newer` that have not been looked at. Any of them may be the cause. */
  readonly unseen: readonly Point[];
}

export interface Survey {
  readonly pool: StoredPool;
  readonly versions: readonly Version[];
  /** Those that finish no game. The next version is compared with the one before them. */
  readonly hopeless: ReadonlySet<Version>;
  readonly changes: readonly Change[];
}

/** The run must have an entry for each point's bot. `earlier` counts comparisons that have since been split. */
export function surveyOf(db: Database, run: Run, points: readonly Point[], earlier: number): Survey {
  const pool = poolAround(db, run);
  const { limits, rules } = run.config;
  const bots = pool.botOfEntry.get(run.id) as Int32Array;
  const botOfKey = new Map(entriesOf(db, run.id).map((entry, at) => [playerKey(entry, limits), bots[at]]));
  const versions: (Version & Pick<Change, 'unseen'>)[] = [];
  let unseen: Point[] = [];
  for (const point of points) {
    if (!point.entrant && !point.problem) unseen.push(point);
    if (!point.entrant) continue;
    const bot = botOfKey.get(playerKey(point.entrant, limits)) as number;
    if (bot !== versions.at(-1)?.bot) versions.push({ ...point, entrant: point.entrant, bot, unseen });
    unseen = [];
  }
  const z = sureLevel(versions.length - 1 + earlier);
  const hopeless = new Set<Version>();
  const changes: Change[] = [];
  let [older] = versions;
  for (const newer of versions.slice(1)) {
    const pair = [older.bot, newer.bot];
    if (older.bot === newer.bot) continue;
    const comparison = runPass(
      gamesAmong(db, pool, (bot) => pair.includes(bot)),
      new Comparison(newer.bot, rules.players),
    );
    const { counts, games } = comparison;
    const isSettled = counts.sound === 0 && Math.max(counts.newer, counts.older) >= HOPELESS_FORFEITS;
    const loser = counts.newer >= counts.older ? newer : older;
    const { lead, finding } = comparison.judge(z);
    const isRuined = isSettled && counts.older === 0;
    changes.push({ older, newer, games, isSettled, unseen: newer.unseen, lead, finding: isRuined ? 'drop' : finding });
    if (isSettled) hopeless.add(loser);
    if (!hopeless.has(newer)) older = newer;
  }
  return { pool, versions, hopeless, changes };
}
