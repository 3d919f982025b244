import { entryOf, type Entry } from '../match/batch.ts';
import { sql, type Database } from './database.ts';
import { isRunning } from './lock.ts';
import { entriesOf, type Run, type RunConfig } from './runs.ts';

export interface RunListing extends Pick<Run, 'id' | 'kind' | 'parent' | 'created' | 'seconds'>, RunConfig {
  readonly status: 'running' | 'finished' | 'stopped';
  /** Stored so far. */
  readonly games: number;
  readonly plannedGames: number;
  readonly bots: readonly Entry[];
}

export function statusOf(db: Database, { id, isFinished }: Pick<Run, 'id' | 'isFinished'>): RunListing['status'] {
  return isFinished ? 'finished' : isRunning(db, id) ? 'running' : 'stopped';
}

/** A text that changes whenever a run is added, played on, stopped or removed. */
export function stateOfRuns(db: Database): string {
  const totals = sql(
    db,
    'SELECT count(*), max(created), sum(played), sum(finished), sum(length(config)) FROM runs',
  ).get();
  const open = sql<{ id: number }>(db, 'SELECT id FROM runs WHERE NOT finished').all();
  return JSON.stringify([totals, open.filter(({ id }) => isRunning(db, id))]);
}

/** With its whole configuration, ready for JSON. */
export function describeRun(db: Database, run: Run): RunListing {
  const { id, kind, parent, created, seconds, config, played } = run;
  return {
    id,
    kind,
    parent,
    created,
    status: statusOf(db, run),
    ...config,
    games: played,
    plannedGames: config.games,
    seconds: Math.round(1000 * seconds) / 1000,
    bots: entriesOf(db, id, 0, false).map(entryOf),
  };
}
