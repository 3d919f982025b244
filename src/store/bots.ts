import { didYouMean, InputError } from '../base/errors.ts';
import { shortHash } from '../match/record.ts';
import type { BotCode, BotVersion } from '../roster/types.ts';
import type { BotProfile } from '../sdk/load.ts';
import { sql, type Database } from './database.ts';
import { attach, attachmentOf } from './runs.ts';

export interface StoredBot {
  readonly hash: string;
  readonly name: string;
  readonly source: string;
  readonly created: string;
  /** 'imported' for a bot that is known only from imported records, and cannot play. */
  readonly kind: BotCode['kind'] | 'imported';
}

/** Comments and places are no part of the hash: the latest source map wins, and each run keeps its program's folder. */
export function saveVersion(db: Database, { name, source, code, profile }: BotVersion, run: number): void {
  if (code.kind === 'program') attach(db, run, `program ${code.hash}`, code);
  sql(
    db,
    `INSERT INTO bots (hash, name, source, created, profile, code) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET name = excluded.name, profile = excluded.profile, code = excluded.code`,
  ).run(code.hash, name, source, new Date().toISOString(), JSON.stringify(profile), JSON.stringify(code));
}

export function saveImportedBot(db: Database, hash: string, name: string, source: string): void {
  sql(db, `INSERT OR IGNORE INTO bots (hash, name, source, created, profile) VALUES (?, ?, ?, ?, '{"params":{}}')`).run(
    hash,
    name,
    source,
    new Date().toISOString(),
  );
}

/** As `run` entered it, or else as it was last entered. */
export function loadVersion(db: Database, hash: string, run = 0): BotVersion {
  type Row = { name: string; source: string; profile: string; code: string | null };
  const row = sql<Row>(db, 'SELECT name, source, profile, code FROM bots WHERE hash = ?').get(hash)!;
  if (row.code === null) throw new InputError(`"${row.name}" is known only from imported records, and cannot play.`);
  const code = attachmentOf<BotCode>(db, run, `program ${hash}`) ?? (JSON.parse(row.code) as BotCode);
  return { ...row, profile: JSON.parse(row.profile) as BotProfile, code };
}

/** Oldest first. */
export function listBots(db: Database): StoredBot[] {
  return sql<StoredBot>(
    db,
    `SELECT hash, name, source, created, coalesce(json_extract(code, '$.kind'), 'imported') AS kind
     FROM bots ORDER BY rowid`,
  ).all();
}

export function findVersion(db: Database, name: string, prefix: string): BotVersion {
  const bots = listBots(db);
  const named = bots.filter((bot) => bot.name.toLowerCase() === name.toLowerCase());
  if (named.length === 0) {
    const names = bots.map((bot) => bot.name);
    throw new InputError(`The database has no bot "${name}".${didYouMean(name, names)}`);
  }
  const matches = named.filter(({ hash }) => hash.startsWith(prefix.toLowerCase()));
  if (matches.length === 1) return loadVersion(db, matches[0].hash);
  const problem = matches.length === 0 ? 'No stored version starts' : 'Several stored versions start';
  const choices = (matches.length === 0 ? named : matches).slice(-10).map(({ hash }) => `${name}@${shortHash(hash)}`);
  throw new InputError(`${problem} with "${prefix}". Stored: ${choices.join(', ')}.`);
}
