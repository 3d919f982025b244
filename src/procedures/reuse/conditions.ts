// Stored games stand in for new ones only if all that bears on a result, beside the bots, was the same.
import { poolKey, RULES_VERSION } from '../../games/index.ts';
import { describeLimits } from '../../match/limits.ts';
import type { GameSettings } from '../../match/settings.ts';
import type { Book } from '../../options/book.ts';
import { sql, type Database } from '../../store/database.ts';
import { describeOverrun } from '../../store/overruns.ts';
import { poolOf, type StoredPool } from '../../store/pools.ts';
import { attachmentOf, holdsTrials, listRuns, type Run } from '../../store/runs.ts';

export interface Conditions {
  readonly settings: GameSettings;
  readonly book: Book | undefined;
}

export function conditionsOf(db: Database, run: Run): Conditions {
  return { settings: run.config, book: attachmentOf<Book>(db, run.id, 'book') };
}

function keyOf(settings: GameSettings): string {
  const { openingPlies, limits, guards } = settings;
  const { marginMs, watchdogMs, memoryMb } = guards;
  return JSON.stringify([poolKey(settings), openingPlies, describeLimits(limits), marginMs, watchdogMs, memoryMb]);
}

/** An import does not state its conditions. A sequential test stops when it likes the result, which biases its games. */
function isReusable(run: Run): boolean {
  const { isImported, config, rulesVersion } = run;
  return !isImported && !config.sprt && !config.hasMixedGuards && !holdsTrials(run) && rulesVersion === RULES_VERSION;
}

export function runsUnder(db: Database, { settings, book }: Conditions): Run[] {
  const ofBook = sql<number>(
    db,
    `SELECT id FROM runs LEFT JOIN attachments ON run = id AND name = 'book' WHERE data IS ?`,
  );
  const hasBook = new Set(ofBook.pluck().all(book ? JSON.stringify(book) : null));
  const key = keyOf(settings);
  return listRuns(db).filter(
    (run) => hasBook.has(run.id) && isReusable(run) && keyOf(run.config) === key && !describeOverrun(db, run),
  );
}

/**
 * All games under a run's conditions, or those of the runs that had begun by the time `until`. Its own entries are
 * among the bots, even before they have played.
 */
export function reusablePool(db: Database, run: Run, until?: string): StoredPool {
  const others = runsUnder(db, conditionsOf(db, run)).filter(
    ({ id, played, created }) => id !== run.id && played > 0 && created <= (until ?? created),
  );
  const runs = [...others, run].toSorted((one, other) => one.id - other.id);
  return poolOf(db, runs);
}
