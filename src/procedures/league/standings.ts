// A league's run holds its members as entries. Their ratings come from all games of its conditions.
import type { PoolRatings } from '../../stats/pool.ts';
import type { Database } from '../../store/database.ts';
import { focusedOn } from '../../store/focus.ts';
import type { StoredPool } from '../../store/pools.ts';
import { rateStored } from '../../store/ratings.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { reusablePool } from '../reuse/conditions.ts';
import { planOf } from '../steps.ts';

export interface BrokenFile {
  readonly file: string;
  readonly problem: string;
}

export interface LeaguePlan {
  /** As it was typed, and in full. */
  readonly folder: string;
  readonly path: string;
  readonly games: number;
  readonly broken: readonly BrokenFile[];
}

export interface Standings extends Pick<LeaguePlan, 'folder' | 'broken'> {
  readonly run: number;
  /** One, once there are games. */
  readonly pools: readonly PoolRatings[];
}

/** `members` has each entry's number among the pool's bots. */
export function leaguePool(db: Database, run: Run, until?: string): { pool: StoredPool; members: Int32Array } {
  const whole = reusablePool(db, run, until);
  const members = whole.botOfEntry.get(run.id) as Int32Array;
  const labels = new Map(entriesOf(db, run.id).map(({ label }, entry) => [members[entry], label]));
  return { pool: focusedOn(db, whole, labels), members };
}

/** With `until`, from the runs that had begun by then. */
export function standingsOf(db: Database, run: Run, until?: string): Standings {
  const { folder, broken } = planOf<LeaguePlan>(db, run);
  const rated = rateStored(db, leaguePool(db, run, until).pool);
  return { run: run.id, folder, pools: rated.ratings.length > 0 ? [rated] : [], broken };
}
