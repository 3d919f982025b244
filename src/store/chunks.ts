import { Outcomes } from '../match/outcomes.ts';
import { sql, type Database } from './database.ts';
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
    yield { firstId, outcomes: index + games > run.played ? outcomes.head(run.played - index) : outcomes };
    index += games;
  }
}
