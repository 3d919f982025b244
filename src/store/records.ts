import { cached } from '../base/maps.ts';
import type { Move } from '../games/contract.ts';
import { barePool, isSport, startOf, type Pool } from '../games/index.ts';
import { bytesPerMove, decodeMoves } from '../match/played.ts';
import { identityOf, withMoves, type Forfeit, type GameRecord, type MoveNote } from '../match/record.ts';
import { sql, type Database } from './database.ts';
import { entriesOf, getRun, holdsTrials, unknownId, type Run } from './runs.ts';

interface GameRow {
  id: number;
  run: number;
  idx: number;
  round: number;
  entries: string;
  scores: string;
  ranks: string;
  opening_plies: number;
  moves: Buffer;
  forfeits: string | null;
  notes: string | null;
}

function moveReader(pool: Pool): (bytes: Buffer) => string[] {
  const [notation, width] = [startOf(pool), bytesPerMove(pool)];
  return (bytes) => decodeMoves(bytes, width).map((move) => notation.formatMove(move));
}

/** Turns the rows of one run into records. */
function rowReader(db: Database, run: Run): (row: GameRow) => GameRecord {
  const { config } = run;
  const entries = entriesOf(db, run.id);
  const movesIn = config.isUnchecked ? () => [] : moveReader(config);
  return (row) => {
    const seats = (JSON.parse(row.entries) as number[]).map((entry) => entries[entry]);
    return {
      id: row.id,
      run: row.run,
      index: row.idx,
      round: row.round,
      ...barePool(config),
      limits: config.limits,
      seats: seats.map(({ label }) => label),
      bots: seats.map(identityOf),
      openingPlies: row.opening_plies,
      moves: movesIn(row.moves),
      scores: JSON.parse(row.scores) as number[],
      ranks: JSON.parse(row.ranks) as number[],
      forfeits: row.forfeits === null ? [] : (JSON.parse(row.forfeits) as Forfeit[]),
      ...(holdsTrials(run) && { trial: true }),
      ...(config.isUnchecked && { unchecked: true }),
      ...(isSport(config) && { sport: true }),
      ...(config.colours && { colours: config.colours }),
      ...(row.notes !== null && { notes: JSON.parse(row.notes) as MoveNote[] }),
    };
  };
}

/** Reads records by id, and each of their runs only once. Throws an InputError at an id that does not exist. */
export function recordReader(db: Database): (id: number) => GameRecord {
  const select = sql<GameRow>(db, 'SELECT * FROM games WHERE id = ?');
  const readers = new Map<number, (row: GameRow) => GameRecord>();
  return (id) => {
    const row = select.get(id);
    if (!row) throw unknownId(db, 'game', id);
    return cached(readers, row.run, () => rowReader(db, getRun(db, row.run)))(row);
  };
}

/** Reads only the moves of a pool's games, by id. */
export function movesReader(db: Database, pool: Pool): (id: number) => Move[] {
  const [select, width] = [sql<Buffer>(db, 'SELECT moves FROM games WHERE id = ?').pluck(), bytesPerMove(pool)];
  return (id) => decodeMoves(select.get(id)!, width);
}

/** Throws an InputError for a result without moves, which cannot be replayed or judged. */
export function readRecord(db: Database, id: number): GameRecord {
  return withMoves(recordReader(db)(id));
}
