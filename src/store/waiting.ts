// Games that had finished at a stop, but come after one that had not. They are stored in order later.
import { deserialize, serialize } from 'node:v8';
import type { PlayedGames } from '../match/played.ts';
import { sql, type Database } from './database.ts';

export function saveWaiting(db: Database, run: number, parts: readonly PlayedGames[]): void {
  if (parts.length === 0) sql(db, 'DELETE FROM waiting WHERE run = ?').run(run);
  else sql(db, 'INSERT OR REPLACE INTO waiting (run, data) VALUES (?, ?)').run(run, serialize(parts));
}

export function loadWaiting(db: Database, run: number): PlayedGames[] {
  const row = sql<{ data: Buffer }>(db, 'SELECT data FROM waiting WHERE run = ?').get(run);
  return row ? (deserialize(row.data) as PlayedGames[]) : [];
}
