// What the stored games say about each step from one version to the next.
import { HOPELESS_FORFEITS } from '../../base/defaults.ts';
import { playerKey } from '../../roster/players.ts';
import { type DropFinding, judgeDrop, LOOKS, sureLevel } from '../../stats/drops.ts';
import { HeadToHead } from '../../stats/head-to-head.ts';
import { runPass } from '../../stats/passes.ts';
import type { Database } from '../../store/database.ts';
import { gamesAmong } from '../../store/focus.ts';
import type { StoredPool } from '../../store/pools.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { reusablePool } from '../reuse/conditions.ts';
import type { Loaded, Point } from './timeline.ts';

export type Version = Loaded & { readonly bot: number };

export interface Change extends DropFinding {
  readonly older: Version;
  readonly newer: Version;
  readonly games: number;
  /** One of the two finishes no game, so more would tell nothing. */
  readonly isSettled: boolean;
  /** Its parent and the hinted commits before that, where they have not been built. Any of them may be the cause. */
  readonly unseen: readonly Point[];
}

export interface Survey {
  readonly pool: StoredPool;
  readonly versions: readonly Version[];
  /** Those that finish no game. The next version is compared with the one before them. */
  readonly hopeless: ReadonlySet<Version>;
  readonly changes: readonly Change[];
}

/** A point counts as built once the run has an entry for its bot. `earlier` counts comparisons that have since been split. */
export function surveyOf(db: Database, run: Run, points: readonly Point[], earlier: number): Survey {
  const pool = reusablePool(db, run);
  const { limits, rules } = run.config;
  const bots = pool.botOfEntry.get(run.id) as Int32Array;
  const botOfKey = new Map(entriesOf(db, run.id).map((entry, at) => [playerKey(entry, limits), bots[at]]));
  const versions: (Version & Pick<Change, 'unseen'>)[] = [];
  let unseen: Point[] = [];
  for (const [at, point] of points.entries()) {
    const bot = point.entrant && botOfKey.get(playerKey(point.entrant, limits));
    if (bot === undefined && !point.problem && (point.isHinted || points[at + 1]?.entrant)) unseen.push(point);
    if (!point.entrant || bot === undefined) continue;
    if (bot !== versions.at(-1)?.bot) versions.push({ ...point, entrant: point.entrant, bot, unseen });
    unseen = [];
  }
  const z = sureLevel(versions.length - 1 + earlier);
  const hopeless = new Set<Version>();
  const changes: Change[] = [];
  let [older] = versions;
  for (const [at, newer] of versions.slice(1).entries()) {
    const pair = [older.bot, newer.bot];
    if (older.bot === newer.bot) continue;
    const rounds = new HeadToHead(newer.bot, rules.players);
    const meetings = gamesAmong(db, pool, (bot) => pair.includes(bot));
    runPass(meetings, rounds.pass);
    const { gamesForfeitedBy: lost, games } = rounds;
    const isSettled = lost.neither === 0 && Math.max(lost.own, lost.opponent) >= HOPELESS_FORFEITS;
    const loser = lost.own >= lost.opponent ? newer : older;
    const judged = judgeDrop(rounds, z);
    const isRuined = isSettled && lost.opponent === 0;
    // A commit that leaves the bot as ruined as it was has lost nothing.
    const finding = isRuined ? (hopeless.has(versions[at]) ? 'none' : 'drop') : games === 0 ? 'doubt' : judged.finding;
    changes.push({ ...judged, finding, older, newer, games, isSettled, unseen: newer.unseen });
    if (isSettled) hopeless.add(loser);
    if (!hopeless.has(newer)) older = newer;
  }
  return { pool, versions, hopeless, changes };
}

/** The games that a change should have next: the usual number, or the next doubling of it while in doubt. */
export function wantedFor({ games, finding, isSettled, isUsedUp }: Change, usual: number): number {
  if (isSettled || (games >= usual && (finding !== 'doubt' || isUsedUp))) return games;
  return Array.from({ length: LOOKS }, (_, look) => usual * 2 ** look).find((size) => size > games) ?? games;
}
