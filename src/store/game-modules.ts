import type Sqlite from 'better-sqlite3';
import type { GameId } from '../games/index.ts';
import { codeOfGame, registerGame, type GameCode } from '../sdk/game-code.ts';

/** Does nothing for a built-in game. The version that was saved last is the latest, also when it was stored before. */
export function saveGame(db: Sqlite.Database, id: GameId): void {
  const code = codeOfGame(id);
  if (!code) return;
  db.prepare('INSERT OR REPLACE INTO game_modules VALUES (?, ?, ?, ?)').run(
    code.hash,
    code.name,
    new Date().toISOString(),
    JSON.stringify(code),
  );
}

/** Makes the stored games known, without running them. Returns them with the latest last. */
export function storedGames(db: Sqlite.Database): GameId[] {
  const select = db.prepare<[string], string>('SELECT code FROM game_modules WHERE hash = ?').pluck();
  const ids = db
    .prepare<[], Required<GameId>>('SELECT name AS game, hash AS gameHash FROM game_modules ORDER BY rowid')
    .all();
  for (const id of ids) if (!codeOfGame(id)) registerGame(JSON.parse(select.get(id.gameHash) as string) as GameCode);
  return ids;
}
