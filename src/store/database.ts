import { existsSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type BetterSqlite from 'better-sqlite3';
import { attempt, InputError, messageOf, OperationError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { isFile, requireFile } from '../files/files.ts';
import Sqlite from '../files/sqlite.ts';
import { copyOf, isWritable } from './copies.ts';
import { storedGames } from './game-modules.ts';
import { APPLICATION_ID, MIGRATIONS, type Migration } from './schema.ts';

export type Database = BetterSqlite.Database;

/** 'create' makes a missing file. 'open' needs one. 'readonly' also never changes it. */
export type OpenMode = 'create' | 'open' | 'readonly';

/** How long to wait for another writer. An import holds the lock for its whole file. */
export const BUSY_TIMEOUT_MS = 60_000;
/** Games are only appended, so a large cache would be memory for nothing. */
const CACHE_KB = 2000;
/** Four times SQLite's own, which takes a tenth off the cost of storing a game. It holds for new files only. */
const PAGE_BYTES = 16_384;

export function isDatabaseError(error: unknown, codes = /^SQLITE_/): boolean {
  return error instanceof Error && 'code' in error && codes.test(String(error.code));
}

/** The schema version; 0 for an empty file. Throws an InputError for a file that is not ours. */
function versionOf(db: Database, path: string, latest: number): number {
  const { id, version, tables } = db
    .prepare<[], { id: number; version: number; tables: number }>(
      `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_application_id, pragma_user_version`,
    )
    .get()!;
  if (id !== APPLICATION_ID && (id !== 0 || version !== 0 || tables > 0)) {
    throw new InputError(`"${path}" is an SQLite file, but not an arena database.`);
  }
  if (version > latest) {
    throw new InputError(
      `"${path}" comes from a newer version of the arena (schema ${version}; this one reads up to ${latest}). Upgrade to open it.`,
    );
  }
  return version;
}

function switchToWal(db: Database): void {
  // Two processes that switch a new file at once are refused without a wait, so one must ask again.
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!isDatabaseError(error, /^SQLITE_BUSY/) || Date.now() > deadline) throw error;
    }
  }
}

function migrate(db: Database, path: string, migrations: readonly Migration[]): void {
  db.pragma(`page_size = ${PAGE_BYTES}`);
  switchToWal(db);
  db.transaction(() => {
    // Read again under the lock: another process may have migrated meanwhile.
    for (const step of migrations.slice(versionOf(db, path, migrations.length))) {
      if (typeof step === 'string') db.exec(step);
      else step(db);
    }
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

function connect(path: string, mode: OpenMode): Database {
  if (mode !== 'create' || existsSync(path)) requireFile(path, 'database');
  try {
    mkdirSync(dirname(path), { recursive: true });
    return new Sqlite(resolve(path), { readonly: mode === 'readonly', timeout: BUSY_TIMEOUT_MS });
  } catch (error) {
    if (error instanceof OperationError) throw error;
    const isDiskFull = (error as NodeJS.ErrnoException).code === 'ENOSPC';
    throw new (isDiskFull ? OperationError : InputError)(`Cannot open the database "${path}": ${messageOf(error)}`);
  }
}

/** Undefined if the file can be used only through a copy. `path` is what the user calls it. */
function openFile(file: string, path: string, mode: OpenMode, migrations: readonly Migration[]): Database | undefined {
  const db = connect(file, mode);
  try {
    const version = versionOf(db, path, migrations.length);
    if (version === 0 && mode !== 'create') throw new InputError(`"${path}" is empty, and not an arena database yet.`);
    if (version < migrations.length && mode === 'readonly') return void db.close();
    if (version < migrations.length) migrate(db, path, migrations);
    db.pragma('synchronous = NORMAL');
    db.pragma(`cache_size = -${CACHE_KB}`);
    // This registers the games that are modules, which the stored runs may need.
    storedGames(db);
    return db;
  } catch (error) {
    db.close();
    // SQLite makes files beside a database even to read it, which a read-only folder forbids.
    if (mode === 'readonly' && isDatabaseError(error, /^SQLITE_(CANTOPEN|READONLY)/)) return undefined;
    if (isDatabaseError(error, /^SQLITE_CORRUPT/)) throw damageError(path);
    throw isDatabaseError(error, /^SQLITE_NOTADB/) ? new InputError(`"${path}" is not an arena database.`) : error;
  }
}

/** Opens an arena database with its schema up to date. A file that is refused stays as it is. */
export function openDatabase(path: string, mode: OpenMode, migrations = MIGRATIONS): Database {
  const mayWrite = !isFile(path) || isWritable(path);
  if (mode === 'create' && !mayWrite) throw readOnlyError(path);
  const db = openFile(path, path, mayWrite ? mode : 'readonly', migrations);
  if (db) return db;
  const copy = copyOf(path);
  openFile(copy, path, 'open', migrations)?.close();
  return openFile(copy, path, 'readonly', migrations) as Database;
}

export function damageError(path: string): OperationError {
  return new OperationError(
    `The database "${path}" is damaged or cut short. Copy it again, or restore it from a backup.`,
  );
}

/** Whether `error` came from damage to this database, where several are in use. */
export function isDamaged(db: Database, error: unknown): boolean {
  if (!isDatabaseError(error, /^SQLITE_CORRUPT/)) return false;
  return attempt(() => db.pragma('quick_check(1)', { simple: true }) !== 'ok') ?? true;
}

export function readOnlyError(path: string): InputError {
  return new InputError(`The database "${path}" or its folder is read-only. Give another with --db, or copy it.`);
}

/** Opens a database until `use` returns, or until its promise settles. */
export function withDatabase<T>(path: string, use: (db: Database) => T, mode: OpenMode = 'open'): T {
  const db = openDatabase(path, mode);
  let result: T | undefined;
  try {
    result = use(db);
    return result instanceof Promise ? (result.finally(() => db.close()) as T) : result;
  } finally {
    if (!(result instanceof Promise)) db.close();
  }
}

const statements = new WeakMap<Database, Map<string, BetterSqlite.Statement>>();

/** A statement that is prepared once for each connection. */
export function sql<Row = unknown>(db: Database, text: string): BetterSqlite.Statement<unknown[], Row> {
  const known = cached(statements, db, () => new Map());
  return cached(known, text, () => db.prepare(text)) as BetterSqlite.Statement<unknown[], Row>;
}
