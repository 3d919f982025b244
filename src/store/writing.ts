// SQLite waits for another writer inside its call, where no signal is heard and nothing can be said. This waits outside.
import { setTimeout as delay } from 'node:timers/promises';
import { Interrupted } from '../base/errors.ts';
import { BUSY_TIMEOUT_MS, isDatabaseError, sql, type Database } from './database.ts';

const TRY_MS = 100;
const SILENT_TRIES = 10;

export interface WaitHooks {
  readonly signal?: AbortSignal;
  readonly onNews?: (news: string) => void;
}

function tryToBegin(db: Database): boolean {
  db.exec(`PRAGMA busy_timeout = ${TRY_MS}`);
  try {
    sql(db, 'BEGIN IMMEDIATE').run();
    return true;
  } catch (error) {
    if (isDatabaseError(error, /^SQLITE_BUSY/)) return false;
    throw error;
  } finally {
    db.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

/** Does all of `work` or none, as soon as no other process writes. Throws Interrupted if the signal comes first. */
export async function writing<Result>(
  db: Database,
  work: () => Result,
  { signal, onNews }: WaitHooks = {},
): Promise<Result> {
  for (let tries = 1; !tryToBegin(db); tries++) {
    if (tries === SILENT_TRIES) onNews?.('Waiting for another process that is writing to the database.');
    await delay(1);
    // Another run's writes are short, and a stop should outlast them to store its last games.
    if (signal?.aborted && tries >= SILENT_TRIES) throw new Interrupted();
  }
  try {
    const result = work();
    sql(db, 'COMMIT').run();
    return result;
  } finally {
    if (db.inTransaction) sql(db, 'ROLLBACK').run();
  }
}

/** For what can be worked out again: it is left undone if the database is busy, full or only to be read. */
export function writeIfFree(db: Database, work: () => void): void {
  if (db.readonly || db.inTransaction) return;
  db.pragma('busy_timeout = 0');
  try {
    db.transaction(work).immediate();
  } catch (error) {
    if (!isDatabaseError(error)) throw error;
  } finally {
    db.pragma(`busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}
