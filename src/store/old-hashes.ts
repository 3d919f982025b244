import type Sqlite from 'better-sqlite3';
import { hashOfLabel } from '../roster/players.ts';
import { firstHashOf, RELEASED_BOTS } from '../roster/released.ts';
import type { ModuleCode } from '../roster/types.ts';

/** Lets the bots that arrived with the first release's hashes, and without code, count as the versions that they are. */
export function resolveOldHashes(db: Sqlite.Database): void {
  const link = db.prepare('UPDATE bots SET version = ? WHERE hash = ? AND code IS NULL');
  for (const bot of Object.values(RELEASED_BOTS)) link.run(bot?.hash, bot?.firstHash);
  const strangers = db.prepare<[], { hash: string; name: string }>(
    'SELECT hash, name FROM bots WHERE code IS NULL AND version = hash',
  );
  // A bot that is known by its label alone, such as a person, is no module.
  if (strangers.all().every(({ hash, name }) => hash === hashOfLabel(name))) return;
  const modules = db.prepare<[], string>(`SELECT hash FROM bots WHERE code ->> 'kind' = 'module' AND version = hash`);
  const codeOf = db.prepare<[string], string>('SELECT code FROM bots WHERE hash = ?').pluck();
  for (const hash of modules.pluck().all()) link.run(hash, firstHashOf(JSON.parse(codeOf.get(hash)!) as ModuleCode));
}
