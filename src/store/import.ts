import Sqlite from 'better-sqlite3';
import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { barePool, poolKey, startOf, type GameId } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { GamePacker } from '../match/played.ts';
import type { Forfeit, GameRecord, MoveNote } from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { MAX_ENTRANTS } from '../roster/entrants.ts';
import { gameKey, GameSet } from '../stats/duplicates.ts';
import { appendGames } from './append.ts';
import { saveImportedBot } from './bots.ts';
import { openDatabase, sql, type Database } from './database.ts';
import { poolOf, type StoredPool } from './pools.ts';
import { readRecordFile } from './record-file.ts';
import { addEntries, insertRun, listRuns, updateRun, type Run } from './runs.ts';

export interface ImportResult {
  readonly records: number;
  readonly added: number;
  /** Records that the database had already. */
  readonly skipped: number;
  /** The new runs. */
  readonly runs: readonly number[];
}

/** The file's records of one run, pool and limits. Each group becomes a run. */
interface Group {
  readonly number: number;
  readonly sample: GameRecord;
  readonly entries: Entry[];
  readonly entryOfKey: Map<string, number>;
}

type StagedGame = [entries: number[], openingPlies: number, moves: number[], forfeits: Forfeit[], notes: MoveNote[]];

const GAMES_PER_APPEND = 4096;

/** Checks the whole file into a temporary database, so that neither memory nor the real one holds any of it yet. */
async function stage(path: string, staging: Database, games?: readonly GameId[]): Promise<Group[]> {
  staging.exec('CREATE TABLE staged (grp INTEGER, round INTEGER, idx INTEGER, game TEXT); BEGIN');
  const groups = new Map<string, Group>();
  for await (const { record, moves, statesRound } of readRecordFile(path, games)) {
    const groupKey = JSON.stringify([record.run, poolKey(record), record.limits, record.trial, statesRound]);
    const group: Group = groups.get(groupKey) ?? {
      number: groups.size,
      sample: record,
      entries: [],
      entryOfKey: new Map(),
    };
    groups.set(groupKey, group);
    const entries = record.seats.map((label, seat) => {
      const key = JSON.stringify([label, record.bots[seat]]);
      if (!group.entryOfKey.has(key))
        group.entryOfKey.set(key, group.entries.push({ label, ...record.bots[seat] }) - 1);
      return group.entryOfKey.get(key);
    });
    if (group.entries.length > MAX_ENTRANTS && !record.trial) {
      throw new InputError(`${path}: A run takes at most ${MAX_ENTRANTS} bots, and these records name more.`);
    }
    const game = JSON.stringify([entries, record.openingPlies, moves, record.forfeits, record.notes ?? []]);
    sql(staging, 'INSERT INTO staged VALUES (?, ?, ?, ?)').run(group.number, record.round, record.index, game);
  }
  staging.exec('CREATE INDEX in_order ON staged (grp, round, idx); COMMIT');
  return [...groups.values()];
}

/** The games that a pool already has, each of which can cancel one equal record of the file. */
class KnownGames {
  readonly #pool: StoredPool;
  readonly #stored: GameSet;
  readonly #furtherCopies = new Map<number, number>();
  readonly #cancelled = new GameSet();

  constructor(pool: StoredPool) {
    this.#pool = pool;
    this.#stored = new GameSet(pool.games);
    for (const { run, outcomes } of pool.chunks()) {
      for (let game = 0; game < outcomes.games; game++) {
        const key = this.#keyOf(run, outcomes, game);
        if (!this.#stored.add(key)) this.#furtherCopies.set(key, (this.#furtherCopies.get(key) ?? 0) + 1);
      }
    }
  }

  cancels(run: number, outcomes: Outcomes, game: number): boolean {
    const key = this.#keyOf(run, outcomes, game);
    if (!this.#stored.has(key)) return false;
    if (this.#cancelled.add(key)) return true;
    const copies = this.#furtherCopies.get(key) ?? 0;
    this.#furtherCopies.set(key, copies - 1);
    return copies > 0;
  }

  /** The round is part of it, because on a small board different rounds often have equal games. */
  #keyOf(run: number, outcomes: Outcomes, game: number): number {
    return (gameKey(outcomes, game, this.#pool.botOfEntry.get(run)) % 2 ** 52) + outcomes.rounds[game];
  }
}

function openRun(db: Database, { sample, entries }: Group, path: string): Run {
  const { limits, trial } = sample;
  const unknown = { seed: 0, openingPlies: 0, guards: DEFAULT_GUARDS, notes: false, keepGoing: true, games: 0 };
  const run = insertRun(db, 'import', { ...barePool(sample), limits, trial, ...unknown, format: 'round-robin' });
  for (const { hash, label } of entries) saveImportedBot(db, hash, label.replace(/(?<=.)[:#].*/s, ''), path);
  addEntries(db, run.id, entries);
  return run;
}

function fillRun(db: Database, run: Run, rows: Iterable<{ round: number; game: string }>, known: KnownGames): void {
  const { config } = run;
  const referee = new Referee(config);
  const notation = startOf(config);
  let packer = new GamePacker(config, 0, GAMES_PER_APPEND);
  const flush = (): void => {
    if (packer.games > 0) appendGames(db, run, packer.finish(0));
    packer = new GamePacker(config, run.played, GAMES_PER_APPEND);
  };
  for (const { round, game } of rows) {
    const [entries, openingPlies, moves, forfeits, notes] = JSON.parse(game) as StagedGame;
    playThrough(referee, moves, forfeits, notation);
    packer.add({ referee, openingPlies, notes, effort: [] }, round, entries);
    if (known.cancels(run.id, packer.outcomes, packer.games - 1)) packer.dropLast();
    if (packer.games === GAMES_PER_APPEND) flush();
  }
  flush();
  if (run.played > 0) return updateRun(db, run, { config: { ...config, games: run.played }, isFinished: true });
  sql(db, 'DELETE FROM entries WHERE run = ?').run(run.id);
  sql(db, 'DELETE FROM runs WHERE id = ?').run(run.id);
}

function store(db: Database, staging: Database, groups: readonly Group[], path: string): Run[] {
  const runs = groups.map((group) => openRun(db, group, path));
  const knownByPool = new Map<string, KnownGames>();
  for (const { config } of runs) {
    if (!knownByPool.has(poolKey(config)))
      knownByPool.set(poolKey(config), new KnownGames(poolOf(db, listRuns(db, config))));
  }
  const select = sql<{ round: number; game: string }>(
    staging,
    'SELECT round, game FROM staged WHERE grp = ? ORDER BY round, idx',
  );
  runs.forEach((run, group) => fillRun(db, run, select.iterate(group), knownByPool.get(poolKey(run.config))!));
  return runs.filter(({ played }) => played > 0);
}

/** Replays and checks every record of a JSON Lines file, then stores all that are new, or none. */
export async function importRecords(path: string, dbPath: string, games?: readonly GameId[]): Promise<ImportResult> {
  const staging = new Sqlite('');
  let db: Database | undefined;
  try {
    const groups = await stage(path, staging, games);
    const { records } = sql<{ records: number }>(staging, 'SELECT count(*) AS records FROM staged').get()!;
    db = openDatabase(dbPath, 'create');
    const runs = db.transaction(store).immediate(db, staging, groups, path);
    const added = runs.reduce((games, { played }) => games + played, 0);
    return { records, added, skipped: records - added, runs: runs.map(({ id }) => id) };
  } finally {
    db?.close();
    staging.close();
  }
}
