import { readFileSync } from 'node:fs';
import { InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { assetsOf, withAssets, withoutAssetPaths } from '../roster/assets.ts';
import type { Aliases, AliasesOf } from '../roster/name-lookup.ts';
import type { BotCode, BotVersion, Origin } from '../roster/types.ts';
import type { BotProfile } from '../sdk/profile.ts';
import { sql, type Database } from './database.ts';
import { attach, attachmentOf, PERSON_SOURCE } from './runs.ts';

export interface StoredBot extends Pick<Origin, 'commit' | 'subject' | 'dirty'> {
  readonly hash: string;
  readonly name: string;
  readonly source: string;
  readonly created: string;
  /** 'imported' for a bot that is known only from imported records, and cannot play. */
  readonly kind: BotCode['kind'] | 'imported';
}

export const ADD_ORIGIN =
  'INSERT INTO origins VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET seen = max(seen, excluded.seen)';

function saveAssets(db: Database, code: BotCode): void {
  for (const [hash, path] of Object.entries(assetsOf(code))) {
    if (sql(db, 'SELECT 1 FROM assets WHERE hash = ?').get(hash)) continue;
    sql(db, 'INSERT INTO assets VALUES (?, ?)').run(hash, readFileSync(path));
  }
}

/**
 * Bots with one hash may differ in their comments and folders. So the latest code replaces the stored one, for its
 * source map, and a bot with a folder is also attached to its run.
 */
export function saveVersion(db: Database, version: BotVersion, run: number): void {
  const { name, source, code, profile, origin, keepsStoredCode = false } = version;
  const { hash } = code;
  const now = new Date().toISOString();
  const stored = withoutAssetPaths(code);
  if (code.folder !== undefined) attach(db, run, `program ${hash}`, stored);
  const upsert = `INSERT INTO bots (hash, version, name, source, created, profile, code) VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET name = excluded.name, profile = excluded.profile, code = excluded.code
    WHERE code IS NULL OR NOT ?`;
  const texts = [profile, stored].map((value) => JSON.stringify(value));
  sql(db, upsert).run(hash, hash, name, source, now, ...texts, Number(keepsStoredCode));
  saveAssets(db, code);
  if (!origin) return;
  const { path, revision, commit, subject, dirty, files } = origin;
  const dirtyFlag = dirty === null ? null : Number(dirty);
  sql(db, ADD_ORIGIN).run(hash, path, revision, commit, subject, dirtyFlag, files && JSON.stringify(files), now);
}

export function saveImportedBot(db: Database, hash: string, name: string, source: string): void {
  sql(
    db,
    `INSERT OR IGNORE INTO bots (hash, version, name, source, created, profile) VALUES (?, ?, ?, ?, ?, '{"params":{}}')`,
  ).run(hash, hash, name, source, new Date().toISOString());
}

/** Undefined for a bot that has no code here. */
export function storedProfile(db: Database, hash: string): BotProfile | undefined {
  const row = sql<{ profile: string }>(db, 'SELECT profile FROM bots WHERE hash = ? AND code IS NOT NULL').get(hash);
  return row && (JSON.parse(row.profile) as BotProfile);
}

/** As `run` entered it, or else as it was last entered. */
export function loadVersion(db: Database, hash: string, run = 0): BotVersion {
  type Row = { name: string; source: string; profile: string; code: string | null };
  const row = sql<Row>(db, 'SELECT name, source, profile, code FROM bots WHERE hash = ?').get(hash)!;
  if (row.code === null) throw new InputError(`"${row.name}" is known only from imported records, and cannot play.`);
  const code = attachmentOf<BotCode>(db, run, `program ${hash}`) ?? (JSON.parse(row.code) as BotCode);
  const read = (asset: string): Buffer =>
    sql<{ data: Buffer }>(db, 'SELECT data FROM assets WHERE hash = ?').get(asset)!.data;
  return { ...row, profile: JSON.parse(row.profile) as BotProfile, code: withAssets(code, read) };
}

/** Oldest first. A version's commit is the first that holds it, or else the first that it was edited from. */
export function listBots(db: Database): StoredBot[] {
  const rows = sql<Omit<StoredBot, 'dirty'> & { dirty: number | null }>(
    db,
    `SELECT bots.hash, name, source, created, coalesce(json_extract(code, '$.kind'), 'imported') AS kind,
       commit_id AS "commit", subject, dirty
     FROM bots LEFT JOIN origins ON origins.rowid = (
       SELECT rowid FROM origins WHERE hash = bots.hash AND commit_id IS NOT NULL ORDER BY dirty, rowid LIMIT 1
     )
     WHERE source != ? ORDER BY created, bots.rowid`,
  ).all(PERSON_SOURCE);
  return rows.map((row) => ({ ...row, dirty: row.dirty === null ? null : row.dirty === 1 }));
}

/** For each stored hash. The hashes of one version share one object. */
export function aliasesIn(db: Database): Map<string, Aliases> {
  type Row = Record<'hash' | 'version' | 'source', string> & Record<'path' | 'revision' | 'commit', string | null>;
  const rows = sql<Row>(
    db,
    `SELECT hash, version, iif(code IS NULL, '', source) AS source, path, revision, iif(dirty, NULL, commit_id) AS "commit"
     FROM bots LEFT JOIN origins USING (hash)`,
  );
  const all = new Map<string, Aliases>();
  for (const { hash, version, source, path, revision, commit } of rows.all()) {
    const aliases = cached(all, version, () => ({ ids: [version], paths: [] }));
    all.set(hash, aliases);
    aliases.ids.push(hash, ...(commit === null ? [] : [commit]));
    aliases.paths.push(source);
    if (path !== null) aliases.paths.push(revision === null ? path : `${path}@${revision}`);
  }
  return all;
}

/** Reads the aliases only once they are needed. */
export function aliasesReader(db: Database): AliasesOf {
  let all: Map<string, Aliases> | undefined;
  return (hash) => (all ??= aliasesIn(db)).get(hash) as Aliases;
}
