import { existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import Sqlite from '../files/sqlite.ts';
import { InputError } from '../base/errors.ts';
import { isDatabaseError, type Database } from './database.ts';

/** Long enough to outlast another command's look at the lock. */
const WAIT_MS = 250;

// The lock is SQLite's own on an empty file, which the system drops however its holder ends.
function lockPath(db: Database, run: number): string {
  return `${realpathSync(db.name)}-run${run}.lock`;
}

/** Tells a file from an earlier one at its path. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.birthtimeNs}`;
}

/**
 * Claims the right to add games to a run, until the result is called. The holder removes the file before it lets go,
 * so whoever waited for that file has locked one that no longer counts, and must try the new one.
 */
export function lockRun(db: Database, run: number): () => void {
  const path = lockPath(db, run);
  for (;;) {
    const before = identityOf(path);
    const lock = new Sqlite(path, { timeout: WAIT_MS });
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    } catch (error) {
      lock.close();
      if (isDatabaseError(error, /^SQLITE_BUSY/))
        throw new InputError(`Run ${run} is already being played by another process.`);
      if (identityOf(path) === before) throw error;
    }
    if (lock.open && before !== undefined && identityOf(path) === before) {
      return () => {
        // Windows cannot remove an open file, and one that stays does no harm.
        if (process.platform !== 'win32') rmSync(path, { force: true });
        lock.close();
      };
    }
    lock.close();
  }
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
