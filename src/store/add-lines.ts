// The step from schema 1 to 2 that SQL cannot take: each stored game gets the keys of its opening and its line.
import { deserialize, serialize } from 'node:v8';
import type Sqlite from 'better-sqlite3';
import type { Pool } from '../games/index.ts';
import { lineKeysOf } from '../match/lines.ts';
import { bytesPerMove, decodeMoves, type PlayedGames } from '../match/played.ts';

interface StoredMoves {
  readonly moves: Uint8Array;
  readonly openingPlies: number;
}

/** The two new columns of an `Outcomes` come before the old ones. */
function withLines(outcomes: Uint8Array, pool: Pool, games: readonly StoredMoves[]): Buffer {
  const keys = lineKeysOf(pool);
  const width = bytesPerMove(pool);
  const columns = new Float64Array(2 * games.length);
  for (const [game, { moves, openingPlies }] of games.entries()) {
    keys.read(decodeMoves(moves, width), openingPlies);
    columns[game] = keys.opening;
    columns[games.length + game] = keys.line;
  }
  return Buffer.concat([new Uint8Array(columns.buffer), outcomes]);
}

function addToOutcomes(db: Sqlite.Database): void {
  const selectChunk = db.prepare<[number], { config: string; firstId: number; games: number; data: Buffer }>(
    'SELECT config, first_id AS firstId, games, data FROM outcomes JOIN runs ON id = run WHERE outcomes.rowid = ?',
  );
  const selectGames = db.prepare<[number, number], StoredMoves>(
    'SELECT moves, opening_plies AS openingPlies FROM games WHERE id >= ? ORDER BY id LIMIT ?',
  );
  const update = db.prepare('UPDATE outcomes SET data = ? WHERE rowid = ?');
  for (const rowid of db.prepare<[], number>('SELECT rowid FROM outcomes').pluck().all()) {
    const { config, firstId, games, data } = selectChunk.get(rowid)!;
    update.run(withLines(data, JSON.parse(config) as Pool, selectGames.all(firstId, games)), rowid);
  }
}

function addToWaiting(db: Sqlite.Database): void {
  const select = db.prepare<[], { run: number; config: string; data: Buffer }>(
    'SELECT run, config, data FROM waiting JOIN runs ON id = run',
  );
  for (const { run, config, data } of select.all()) {
    const parts = (deserialize(data) as PlayedGames[]).map((part) => {
      const games = Array.from({ length: part.games }, (_, game) => ({
        moves: part.moves.subarray(part.moveEnds[game - 1] ?? 0, part.moveEnds[game]),
        openingPlies: part.openingPlies[game],
      }));
      return { ...part, outcomes: withLines(part.outcomes, JSON.parse(config) as Pool, games) };
    });
    db.prepare('UPDATE waiting SET data = ? WHERE run = ?').run(serialize(parts), run);
  }
}

export function addLines(db: Sqlite.Database): void {
  addToOutcomes(db);
  addToWaiting(db);
}
