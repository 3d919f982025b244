import type Sqlite from 'better-sqlite3';
import { isSport, type GameId } from '../games/index.ts';
import { codeOfGame, registerGame, type GameCode } from '../sdk/game-code.ts';

/** The date of a version that only imported records use. */
export const NEVER_PLAYED = new Date(0).toISOString();

/** A version's `created` is when it was last played. */
export const ADD_GAME =
  'INSERT INTO game_modules VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET created = excluded.created, code = excluded.code WHERE excluded.created > created';

/** Does nothing for a built-in game. */
export function saveGame(db: Sqlite.Database, id: GameId, played = new Date().toISOString()): void {
  const code = codeOfGame(id);
  if (code) db.prepare(ADD_GAME).run(code.hash, code.name, played, JSON.stringify(code));
}

export function storedSports(db: Sqlite.Database): GameId[] {
  const query =
    "SELECT DISTINCT config ->> 'game' AS game FROM runs WHERE kind = 'import' AND config ->> 'gameHash' IS NULL";
  return db.prepare<[], GameId>(query).all().filter(isSport);
}

/** Makes the stored games known, without running them. Returns them with the latest last. */
export function storedGames(db: Sqlite.Database): GameId[] {
  const select = db.prepare<[string], string>('SELECT code FROM game_modules WHERE hash = ?').pluck();
  const ids = db
    .prepare<[], Required<GameId>>('SELECT name AS game, hash AS gameHash FROM game_modules ORDER BY created, rowid')
    .all();
  for (const id of ids) if (!codeOfGame(id)) registerGame(JSON.parse(select.get(id.gameHash) as string) as GameCode);
  return ids;
}
