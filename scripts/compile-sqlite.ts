// Runs the install script of better-sqlite3 12 where it is needed. `allowScripts` keeps npm from running it everywhere.
import { execSync } from 'node:child_process';
import { packagePath } from '../src/files/package.ts';
import Sqlite, { SQLITE_PACKAGE } from '../src/files/sqlite.ts';

/** npm sets this in the passing clone that it builds a git dependency in, and that opens no database. */
const isOnlyBuilt = process.env._PACOTE_NO_PREPARE_ !== undefined;

function isCompiled(): boolean {
  try {
    new Sqlite(':memory:').close();
    return true;
  } catch {
    return false;
  }
}

if (SQLITE_PACKAGE === 'better-sqlite3' && !isOnlyBuilt && !isCompiled()) {
  console.error('Installing SQLite. If it has to be compiled, that takes a minute or two.');
  try {
    execSync('npm run install', {
      cwd: packagePath(`node_modules/${SQLITE_PACKAGE}`),
      env: { JOBS: 'max', ...process.env },
      stdio: 'pipe',
      maxBuffer: Infinity,
    });
  } catch (error) {
    console.error(String((error as { stderr: Buffer }).stderr));
    console.error('SQLite did not compile. Install Python, make and a C++ compiler, or use Node 22 or later.');
    process.exitCode = 1;
  }
}
