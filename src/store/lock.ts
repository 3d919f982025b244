import { existsSync, realpathSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { InputError } from '../base/errors.ts';
import { isDatabaseError, type Database } from './database.ts';

/** Long enough to outlast another command's look at the lock. */
const WAIT_MS = 250;

// The lock is SQLite's own on an empty file, which the system drops however its holder ends.
function lockPath(db: Database, run: number): string {
  return `${realpathSync(db.name)}-run${run}.lock`;
}

/** Claims the right to add games to a run, until the result is called. */
export function lockRun(db: Database, run: number): () => void {
  const path = lockPath(db, run);
  const lock = new Sqlite(path, { timeout: WAIT_MS });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (!isDatabaseError(error, /^SQLITE_BUSY/)) throw error;
    throw new InputError(`Run ${run} is already being played by another process.`);
  }
  return () => {
    lock.close();
    rmSync(path, { force: true });
  };
}

export function isRunning(db: Database, run: number): boolean {
  const path = lockPath(db, run);
  if (!existsSync(path)) return false;
  let lock: Database | undefined;
  try {
    lock = new Sqlite(path, { readonly: true, timeout: 0 });
    lock.pragma('schema_version');
    return false;
  } catch (error) {
    return isDatabaseError(error, /^SQLITE_BUSY/);
  } finally {
    lock?.close();
  }
}
