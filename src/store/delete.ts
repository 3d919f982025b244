// Removes runs, or a bot with its games, and then whatever nothing refers to.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/maps.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { bearsName } from '../roster/name-lookup.ts';
import { chunksOf, insertChunk } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { isRunning } from './lock.ts';
import { entriesOf, getRun, listRuns, updateRun, type Run } from './runs.ts';
import { entriesNamed } from './search.ts';

export interface Deletion {
  /** They go with all their games. */
  readonly runs: readonly number[];
  /** They lose some entries with their games, and cannot go on afterwards. */
  readonly shortened: readonly { readonly run: number; readonly entries: readonly number[] }[];
  /** The labels under which the named bots played. */
  readonly bots: readonly string[];
  readonly games: number;
}

/** By run, the entries that any of the names means. A tuning is all one bot. */
function namedEntries(db: Database, runs: readonly Run[], names: readonly string[]): Map<number, number[]> {
  if (names.length === 0) return new Map();
  const entries = runs.map(({ id }) => entriesOf(db, id));
  const marks = names.map((name) => {
    const ofPlayers = entriesNamed(db, runs, name);
    // A player may have played under several labels. If the name is one of them, the games under the others stay.
    const bearers = entries.map((all, at) => all.map((entry, place) => ofPlayers[at][place] && bearsName(entry, name)));
    return bearers.flat().includes(true) ? bearers : ofPlayers;
  });
  const named = runs.map((run, at) => {
    const all = [...entries[at].keys()];
    const chosen = all.filter((entry) => marks.some((mark) => mark[at][entry]));
    return [run.id, run.variesOneBot && chosen.length > 0 ? all : chosen] as const;
  });
  return new Map(named.filter(([, chosen]) => chosen.length > 0));
}

function gamesWithout(db: Database, run: Run, entries: readonly number[]): number {
  const gone = new Set(entries);
  let games = 0;
  for (const { outcomes } of chunksOf(db, run)) games += outcomes.gamesAmong((entry) => !gone.has(entry)).length;
  return games;
}

/** Throws an InputError for a run or a bot that is not there, a step alone, and a run in progress. */
export function planDeletion(db: Database, ids: readonly number[], names: readonly string[]): Deletion {
  const step = ids.map((id) => getRun(db, id)).find(({ parent }) => parent !== null && !ids.includes(parent));
  if (step)
    throw new InputError(`Run ${step.id} is a step of run ${step.parent}. Delete that one, with all its steps.`);
  const all = listRuns(db);
  const named = namedEntries(db, all, names);
  const left = new Map<number, number>();
  const survivors = new Set<number>();
  for (const run of all) {
    const entries = named.get(run.id);
    const games = ids.includes(run.parent ?? run.id) ? 0 : entries ? gamesWithout(db, run, entries) : run.played;
    left.set(run.id, games);
    if (games > 0) survivors.add(run.id).add(run.parent ?? run.id);
  }
  const procedures = new Set([...ids, ...all.filter(({ id }) => named.has(id)).map(({ id, parent }) => parent ?? id)]);
  const touched = all.filter(({ id, parent }) => procedures.has(parent ?? id));
  const busy = touched.find(({ id }) => isRunning(db, id));
  if (busy) throw new InputError(`Run ${busy.id} is being played. Stop it first.`);
  const labels = [...named].flatMap(([run, entries]) => {
    const stored = entriesOf(db, run);
    return entries.slice(0, getRun(db, run).variesOneBot ? 1 : undefined).map((entry) => stored[entry].label);
  });
  return {
    runs: touched.filter(({ id }) => !survivors.has(id)).map(({ id }) => id),
    shortened: touched
      .filter(({ id, parent }) => survivors.has(id) && (named.has(id) || parent === null))
      .map(({ id }) => ({ run: id, entries: named.get(id) ?? [] })),
    bots: [...new Set(labels)],
    games: touched.reduce((games, { id, played }) => games + played - (left.get(id) as number), 0),
  };
}

function deleteRun(db: Database, id: number): void {
  const spans = sql<number[]>(db, 'SELECT first_id, first_id + games - 1 FROM outcomes WHERE run = ?').raw();
  for (const span of spans.all(id)) sql(db, 'DELETE FROM games WHERE id BETWEEN ? AND ?').run(span);
  for (const table of ['outcomes', 'entries', 'attachments', 'waiting'])
    sql(db, `DELETE FROM ${table} WHERE run = ?`).run(id);
  sql(db, 'DELETE FROM runs WHERE id = ?').run(id);
}

/** The other games keep their ids and indexes, on which their links and their random numbers depend. */
function shorten(db: Database, run: Run, entries: readonly number[]): void {
  const gone = new Set(entries);
  const kept = [...entriesOf(db, run.id).keys()].filter((entry) => !gone.has(entry));
  const numberOf = new Map(kept.map((entry, number) => [entry, number]));
  let [read, played] = [0, 0];
  const keep = (outcomes: Outcomes, firstId: number): void => {
    outcomes.entries.forEach((entry, cell, all) => (all[cell] = numberOf.get(entry) as number));
    for (let game = 0; game < outcomes.games; game++) {
      const seats = outcomes.entries.subarray(game * outcomes.seats, (game + 1) * outcomes.seats);
      sql(db, 'UPDATE games SET entries = ? WHERE id = ?').run(`[${seats.join()}]`, firstId + game);
    }
    insertChunk(db, run.id, played, { firstId, outcomes });
    played += outcomes.games;
  };
  for (const { firstId, outcomes } of chunksOf(db, run)) {
    sql(db, 'DELETE FROM outcomes WHERE run = ? AND first_index = ?').run(run.id, read);
    read += outcomes.games;
    const games = outcomes.gamesAmong((entry) => !gone.has(entry));
    const stays = new Set(games);
    for (let game = 0; game < outcomes.games; game++)
      if (!stays.has(game)) sql(db, 'DELETE FROM games WHERE id = ?').run(firstId + game);
    // A chunk's ids must be consecutive, which holds for games with equally many deleted before them.
    const stretches = groupBy(games, (game, at) => game - at);
    for (const stretch of stretches.values()) keep(outcomes.select(stretch), firstId + stretch[0]);
  }
  for (const entry of entries) sql(db, 'DELETE FROM entries WHERE run = ? AND entry = ?').run(run.id, entry);
  for (const [entry, number] of numberOf)
    sql(db, 'UPDATE entries SET entry = ? WHERE run = ? AND entry = ?').run(number, run.id, entry);
  sql(db, 'DELETE FROM waiting WHERE run = ?').run(run.id);
  sql(db, 'UPDATE runs SET played = ? WHERE id = ?').run(played, run.id);
  updateRun(db, run, { config: { ...run.config, games: played, isPartial: true }, isFinished: true });
}

/** To be called in a transaction. Returns the number of versions of bots that went too. */
export function applyDeletion(db: Database, { runs, shortened }: Deletion): number {
  for (const { run, entries } of shortened) shorten(db, getRun(db, run), entries);
  // Steps come after their procedure, and refer to it.
  for (const id of runs.toReversed()) deleteRun(db, id);
  db.exec('DELETE FROM origins WHERE hash NOT IN (SELECT hash FROM entries)');
  const { changes } = sql(db, 'DELETE FROM bots WHERE hash NOT IN (SELECT hash FROM entries)').run();
  db.exec(`DELETE FROM assets WHERE hash NOT IN (SELECT key FROM bots, json_each(code, '$.assets'))`);
  return changes;
}

/** Gives the free pages back to the disk. */
export function compact(db: Database): void {
  db.exec('VACUUM');
  db.pragma('wal_checkpoint(TRUNCATE)');
}
