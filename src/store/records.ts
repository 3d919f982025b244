import { InputError } from '../base/errors.ts';
import type { State } from '../games/contract.ts';
import { barePool, startOf } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import { bytesPerMove, decodeMoves } from '../match/played.ts';
import { identityOf, withMoves, type Forfeit, type GameRecord, type MoveNote } from '../match/record.ts';
import { sql, type Database } from './database.ts';
import { entriesOf, getRun, holdsTrials, type RunConfig } from './runs.ts';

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

interface RunFacts {
  readonly config: RunConfig;
  readonly entries: readonly Entry[];
  readonly notation: State;
  readonly moveWidth: number;
  readonly isTrial: boolean;
}

function factsOf(db: Database, run: number): RunFacts {
  const stored = getRun(db, run);
  const { config } = stored;
  const notation = startOf(config);
  return {
    config,
    entries: entriesOf(db, run),
    notation,
    moveWidth: bytesPerMove(config),
    isTrial: holdsTrials(stored),
  };
}

function recordOf(row: GameRow, { config, entries, notation, moveWidth, isTrial }: RunFacts): GameRecord {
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
    moves: decodeMoves(row.moves, moveWidth).map((move) => notation.formatMove(move)),
    scores: JSON.parse(row.scores) as number[],
    ranks: JSON.parse(row.ranks) as number[],
    forfeits: row.forfeits === null ? [] : (JSON.parse(row.forfeits) as Forfeit[]),
    ...(isTrial && { trial: true }),
    ...(config.isUnchecked && { unchecked: true }),
    ...(config.colours && { colours: config.colours }),
    ...(row.notes !== null && { notes: JSON.parse(row.notes) as MoveNote[] }),
  };
}

function unknownGame(db: Database, id: number): InputError {
  const { last } = sql<{ last: number | null }>(db, 'SELECT max(id) AS last FROM games').get()!;
  return new InputError(`There is no game ${id}. ${last === null ? 'The database has none.' : `The last is ${last}.`}`);
}

/** Reads records by id, and each run's facts only once. Throws an InputError at an id that does not exist. */
export function recordReader(db: Database): (id: number) => GameRecord {
  const select = sql<GameRow>(db, 'SELECT * FROM games WHERE id = ?');
  const factsByRun = new Map<number, RunFacts>();
  return (id) => {
    const row = select.get(id);
    if (!row) throw unknownGame(db, id);
    const facts = factsByRun.get(row.run) ?? factsOf(db, row.run);
    factsByRun.set(row.run, facts);
    return recordOf(row, facts);
  };
}

/** For replaying or judging it. */
export function readRecord(db: Database, id: number): GameRecord {
  return withMoves(recordReader(db)(id));
}
