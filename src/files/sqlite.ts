// The version of better-sqlite3 that works on this Node.
// 13 crashes on Node 20, where npm leaves it out, and 12 aborts in garbage collection from Node 24.19 on.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { quote } from 'shell-quote';
import { OperationError } from '../base/errors.ts';

const NODE = parseInt(process.versions.node);
export const SQLITE_PACKAGE = NODE < 22 ? 'better-sqlite3' : 'better-sqlite3-13';
const TOOLS = 'Python, make and a C++ compiler';

const require = createRequire(import.meta.url);
let loaded: typeof Sqlite | undefined;

function folderOfPackage(): string {
  try {
    return dirname(require.resolve(`${SQLITE_PACKAGE}/package.json`));
  } catch {
    throw new OperationError(
      `SQLite is missing, so install the arena again under Node ${NODE} with its optional dependencies ` +
        `(with npm, add --include=optional)${NODE < 22 ? `, which takes ${TOOLS}` : ''}.`,
    );
  }
}

function load(): typeof Sqlite {
  const folder = folderOfPackage();
  try {
    const Database = require(SQLITE_PACKAGE) as typeof Sqlite;
    // It looks for its compiled part only now. pnpm and --ignore-scripts leave that out.
    new Database(':memory:').close();
    return Database;
  } catch (cause) {
    const cure = quote(['npm', 'run', 'build-release', '--prefix', folder]);
    throw new OperationError(`SQLite is not built for Node ${NODE}, so install ${TOOLS} and run: ${cure}`, { cause });
  }
}

/** The first connection loads the package, so that all that needs no database works without it. */
function Connection(path: string, options?: Sqlite.Options): Sqlite.Database {
  return new (loaded ??= load())(path, options);
}

export default Connection as unknown as new (...given: Parameters<typeof Connection>) => Sqlite.Database;
