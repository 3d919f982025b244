// The parts of the library that take a database's path, so that callers never hold a connection.
import { DEFAULT_DB } from './defaults.ts';
import { InputError } from './errors.ts';
import type { GameRecord } from './match/record.ts';
import type { Anchor, PoolRatings } from './stats/ratings.ts';
import { openDatabase, withDatabase } from './store/database.ts';
import { ratingsOf } from './store/pools.ts';
import type { RunFilter } from './store/runs.ts';
import { findRecords, type GameFilter } from './store/search.ts';
import { resumeRun, type ResumeOptions } from './tournament/resume.ts';
import { finishTournament, type TournamentResult } from './tournament/run.ts';

export interface RatingsQuery extends RunFilter {
  readonly db?: string;
  readonly anchor?: Anchor;
}

export interface GameQuery extends GameFilter {
  readonly db?: string;
}

/** What `arena ratings --json` prints under "pools". */
export function readRatings({ db = DEFAULT_DB, anchor, ...filter }: RatingsQuery = {}): Promise<PoolRatings[]> {
  return withDatabase(db, (database) => ratingsOf(database, filter, anchor));
}

/** The records that `arena export` writes, one at a time. */
export function* readGames({ db = DEFAULT_DB, ...filter }: GameQuery = {}): Generator<GameRecord> {
  const database = openDatabase(db, 'open');
  try {
    yield* findRecords(database, filter);
  } finally {
    database.close();
  }
}

/** Finishes or extends a run that `runTournament` began. */
export function resumeTournament(options: ResumeOptions = {}): Promise<TournamentResult> {
  return resumeRun(options, (session, run) => {
    if (run.kind !== 'run') throw new InputError(`Run ${run.id} is no tournament; "arena resume" takes it up.`);
    return finishTournament(session, run, options.anchor);
  });
}
