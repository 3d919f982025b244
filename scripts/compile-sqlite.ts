// Runs the install script of better-sqlite3 12 where it is needed. `allowScripts` keeps npm from running it everywhere.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { messageOf } from '../src/base/errors.ts';
import { packagePath } from '../src/files/package.ts';
import Sqlite, { SQLITE_PACKAGE } from '../src/files/sqlite.ts';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

// npm sets this in the clone that it builds a git dependency in, which opens no database and is thrown away.
if (process.env._PACOTE_NO_PREPARE_ !== undefined) process.exit();

function problemOfSqlite(): string | undefined {
  try {
    return void new Sqlite(':memory:').close();
  } catch (error) {
    return messageOf(error);
  }
}

const folder = packagePath('node_modules/better-sqlite3');
const problem = problemOfSqlite();
if (problem !== undefined) {
  // npm says nothing when an optional package fails to install.
  if (SQLITE_PACKAGE !== 'better-sqlite3' || !existsSync(folder)) fail(problem);
  console.error('Installing SQLite. If it has to be compiled, that takes a minute or two.');
  const { status, stderr } = spawnSync('npm run install', {
    shell: true,
    cwd: folder,
    env: { JOBS: 'max', ...process.env },
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) fail(`${stderr}\nSQLite did not compile. It needs Python, make and a C++ compiler.`);
}
