import { entryOf, type Entry } from '../match/batch.ts';
import type { Database } from './database.ts';
import { isRunning } from './lock.ts';
import { entriesOf, listRuns, type Run, type RunConfig, type RunFilter } from './runs.ts';

export interface RunListing extends Pick<Run, 'id' | 'kind' | 'parent' | 'created' | 'seconds'>, RunConfig {
  readonly status: 'running' | 'finished' | 'stopped';
  /** Stored so far. */
  readonly games: number;
  readonly plannedGames: number;
  readonly bots: readonly Entry[];
}

/** Runs with their whole configuration, ready for JSON. */
export function describeRuns(db: Database, filter: RunFilter = {}): RunListing[] {
  return listRuns(db, filter).map(({ id, kind, parent, created, seconds, config, played, isFinished }) => ({
    id,
    kind,
    parent,
    created,
    status: isFinished ? 'finished' : isRunning(db, id) ? 'running' : 'stopped',
    ...config,
    games: played,
    plannedGames: config.games,
    seconds: Math.round(1000 * seconds) / 1000,
    bots: entriesOf(db, id).map(entryOf),
  }));
}
