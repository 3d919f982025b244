import { OperationError } from '../base/errors.ts';
import { EFFORT } from '../match/match.ts';
import { Outcomes } from '../match/outcomes.ts';
import { outcomesOf, type PlayedGames } from '../match/played.ts';
import { insertChunk } from './chunks.ts';
import { sql, type Database } from './database.ts';
import type { Run } from './runs.ts';

/** One statement for many rows halves the cost of a row. */
const ROWS_PER_INSERT = 32;
/** A row of outcomes grows to this many games, so that slow games too are read in bulk. */
const MIN_CHUNK_GAMES = 256;

/** Binding a value costs more than storing it, so SQL works out what follows from the statement's first row. */
function insertGames(rows: number, remarks: string): string {
  const values = Array.from({ length: rows }, (_, row) => `(@run, @index + ${row}, ?, ?, ?, ?, ?, ?, ${remarks})`);
  // The transaction undoes a failure. Without OR FAIL, SQLite would save the pages that each statement changes as well.
  return `INSERT OR FAIL INTO games (run, idx, round, entries, scores, ranks, opening_plies, moves, forfeits, notes) VALUES ${values.join()}`;
}

const INSERT_PLAIN = insertGames(ROWS_PER_INSERT, 'NULL, NULL');
const INSERT_MANY = insertGames(ROWS_PER_INSERT, '?, ?');
const INSERT_ONE = insertGames(1, '?, ?');

const SMALL = 128;
const smallPairs = Array<string | undefined>(SMALL * SMALL).fill(undefined);

function jsonList(column: ArrayLike<number>, start: number, length: number): string {
  // Two seats are the common case, and their few texts are worth keeping.
  if (length === 2 && !(column instanceof Float64Array) && (column[start] | column[start + 1]) >>> 0 < SMALL) {
    const one = column[start];
    const other = column[start + 1];
    return (smallPairs[SMALL * one + other] ??= JSON.stringify([one, other]));
  }
  let text = `[${column[start]}`;
  for (let offset = 1; offset < length; offset++) text += `,${column[start + offset]}`;
  return `${text}]`;
}

function jsonOrNull(value: unknown): string | null {
  return value === undefined ? null : JSON.stringify(value);
}

/** Returns the id of the first game; the others follow it. */
function insertRows(db: Database, run: number, played: PlayedGames, outcomes: Outcomes): number {
  const { games, seats, moveEnds } = played;
  const hasRemarks = Object.keys(played.forfeits).length + Object.keys(played.notes).length > 0;
  let lastId = 0;
  for (let game = 0; game < games;) {
    const rows = games - game >= ROWS_PER_INSERT ? ROWS_PER_INSERT : 1;
    const statement = rows === 1 ? INSERT_ONE : hasRemarks ? INSERT_MANY : INSERT_PLAIN;
    const first = { run, index: played.firstIndex + game };
    const values: unknown[] = [];
    for (const end = game + rows; game < end; game++) {
      values.push(
        outcomes.rounds[game],
        jsonList(outcomes.entries, game * seats, seats),
        jsonList(outcomes.scores, game * seats, seats),
        jsonList(outcomes.ranks, game * seats, seats),
        played.openingPlies[game],
        played.moves.subarray(game === 0 ? 0 : moveEnds[game - 1], moveEnds[game]),
      );
      if (statement !== INSERT_PLAIN) values.push(jsonOrNull(played.forfeits[game]), jsonOrNull(played.notes[game]));
    }
    lastId = Number(sql(db, statement).run(first, ...values).lastInsertRowid);
  }
  return lastId - games + 1;
}

function appendOutcomes(db: Database, run: number, firstIndex: number, firstId: number, outcomes: Outcomes): void {
  const last = sql<{ rowid: number; nextId: number; games: number; data: Buffer | null }>(
    db,
    `SELECT rowid, first_id + games AS nextId, games, iif(games < ${MIN_CHUNK_GAMES}, data, NULL) AS data
     FROM outcomes WHERE run = ? ORDER BY first_index DESC LIMIT 1`,
  ).get(run);
  if (last?.data && last.nextId === firstId) {
    const { games, bytes } = new Outcomes(last.games, outcomes.seats, last.data).followedBy(outcomes);
    sql(db, 'UPDATE outcomes SET games = ?, data = ? WHERE rowid = ?').run(games, bytes, last.rowid);
  } else {
    insertChunk(db, run, firstIndex, { firstId, outcomes });
  }
}

function addEffort(db: Database, run: number, { effort }: PlayedGames, { entries }: Outcomes): void {
  const sums = new Map<number, Float64Array>();
  for (let cell = 0; cell < entries.length; cell++) {
    let sum = sums.get(entries[cell]);
    if (!sum) sums.set(entries[cell], (sum = new Float64Array(EFFORT.fields)));
    for (let field = 0; field < EFFORT.fields; field++) sum[field] += effort[cell * EFFORT.fields + field];
  }
  const update = sql(
    db,
    `UPDATE entries SET moves = moves + ?, nodes = nodes + ?, timed_moves = timed_moves + ?, ms = ms + ?
     WHERE run = ? AND entry = ?`,
  );
  for (const [entry, sum] of sums) {
    update.run(sum[EFFORT.moves], sum[EFFORT.nodes], sum[EFFORT.timedMoves], sum[EFFORT.ms], run, entry);
  }
}

/** Stores the run's next games, all or none. `seconds` is the run's playing time so far. */
export function appendGames(db: Database, run: Run, played: PlayedGames, seconds = run.seconds): void {
  const outcomes = outcomesOf(played);
  db.transaction(() => {
    // The games must follow the stored ones. That keeps (run, index) unique without an index on the games.
    const { changes } = sql(db, 'UPDATE runs SET played = played + ?, seconds = ? WHERE id = ? AND played = ?').run(
      played.games,
      seconds,
      run.id,
      played.firstIndex,
    );
    if (changes === 0) throw new OperationError(`Another process has added games to run ${run.id}.`);
    appendOutcomes(db, run.id, played.firstIndex, insertRows(db, run.id, played, outcomes), outcomes);
    addEffort(db, run.id, played, outcomes);
  }).immediate();
  run.played += played.games;
  run.seconds = seconds;
}
