import { Outcomes } from '../match/outcomes.ts';
import { sql, type Database } from './database.ts';
import { keepApart } from './results.ts';
import type { Run } from './runs.ts';

/** The outcomes of games whose ids count up from `firstId`. */
export interface Chunk {
  readonly firstId: number;
  readonly outcomes: Outcomes;
}

/** A run's first `run.played` games, in order, however many are added meanwhile. Holds no lock between chunks. */
export function* chunksOf(db: Database, run: Run): Generator<Chunk> {
  const select = sql<{ firstId: number; games: number; data: Buffer }>(
    db,
    'SELECT first_id AS firstId, games, data FROM outcomes WHERE run = ? AND first_index = ?',
  );
  for (let index = 0; index < run.played;) {
    const { firstId, games, data } = select.get(run.id, index)!;
    const outcomes = new Outcomes(games, run.config.rules.players, data);
    // These keys follow from the run's id, which a merge changes, so they are not stored.
    if (run.config.isUnchecked) keepApart(outcomes, run.id, index);
    yield { firstId, outcomes: index + games > run.played ? outcomes.head(run.played - index) : outcomes };
    index += games;
  }
}

/** `firstIndex` is the number of the run's games before the chunk. */
export function insertChunk(db: Database, run: number, firstIndex: number, { firstId, outcomes }: Chunk): void {
  sql(db, 'INSERT INTO outcomes VALUES (?, ?, ?, ?, ?)').run(run, firstIndex, firstId, outcomes.games, outcomes.bytes);
}

/** The id of a run's game. Undefined for one that is not stored. */
export function gameIdOf(db: Database, run: number, index: number): number | undefined {
  const chunk = sql<{ firstId: number; firstIndex: number; games: number }>(
    db,
    `SELECT first_id AS firstId, first_index AS firstIndex, games FROM outcomes
     WHERE run = ? AND first_index <= ? ORDER BY first_index DESC LIMIT 1`,
  ).get(run, index);
  return chunk && index < chunk.firstIndex + chunk.games ? chunk.firstId + index - chunk.firstIndex : undefined;
}
