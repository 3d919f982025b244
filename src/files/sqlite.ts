// The version of better-sqlite3 that works on this Node.
// 13 crashes on Node 20, where npm leaves it out, and 12 aborts in garbage collection from Node 24.19 on.
import { createRequire } from 'node:module';
import type Sqlite from 'better-sqlite3';
import { OperationError } from '../base/errors.ts';

export const SQLITE_PACKAGE = parseInt(process.versions.node) < 22 ? 'better-sqlite3' : 'better-sqlite3-13';

function load(): typeof Sqlite {
  try {
    return createRequire(import.meta.url)(SQLITE_PACKAGE) as typeof Sqlite;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'MODULE_NOT_FOUND') throw error;
    throw new OperationError(
      `Node ${process.versions.node} needs the package ${SQLITE_PACKAGE}, which is missing. Install the arena again ` +
        'under this Node, with optional dependencies. Where SQLite is compiled, that takes Python, make and a C++ compiler.',
    );
  }
}

const ChosenSqlite: typeof Sqlite = load();
export default ChosenSqlite;
