import { DEFAULT_GUARDS } from '../base/defaults.ts';
import Sqlite from '../files/sqlite.ts';
import { clip, InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { barePool, poolKey, startOf, type GameId } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import { GamePacker, outcomesOf } from '../match/played.ts';
import type { Forfeit, GameRecord, MoveNote } from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { MAX_ENTRANTS } from '../roster/entrants.ts';
import { appendGames } from './append.ts';
import { saveImportedBot } from './bots.ts';
import { openDatabase, sql, type Database } from './database.ts';
import { KnownGames, knownResults } from './known-games.ts';
import { poolOf, type StoredPool } from './pools.ts';
import { hashOfLabel, readRecordFile } from './record-file.ts';
import { recordReader } from './records.ts';
import { packResults, type Result } from './results.ts';
import { addEntries, insertRun, listRuns, updateRun, type Run } from './runs.ts';
import { writing, type Patience } from './writing.ts';

export interface ImportResult {
  readonly records: number;
  readonly added: number;
  /** Only where there are any: those of them that came without moves. */
  readonly unchecked?: number;
  /** Records that the database had already. */
  readonly skipped: number;
  /** The new runs. */
  readonly runs: readonly number[];
  /** Only where there are any: what the file left in doubt, and how that was settled. */
  readonly notices?: readonly string[];
}

export interface ImportOptions {
  readonly games?: readonly GameId[];
  /** Add results without moves, even where equal ones are stored. */
  readonly force?: boolean;
  readonly patience?: () => Patience;
}

/** The file's records of one run, pool and limits. Each group becomes a run. */
interface Group {
  readonly number: number;
  readonly sample: GameRecord;
  readonly statesRound: boolean;
  readonly entries: Entry[];
  readonly entryOfKey: Map<string, number>;
}

type StagedGame = [entries: number[], openingPlies: number, moves: number[], forfeits: Forfeit[], notes: MoveNote[]];

const GAMES_PER_APPEND = 4096;

function summaryOf({ run, index, seats, scores, ranks, moves, unchecked }: GameRecord): string {
  return JSON.stringify([run, index, seats, scores, ranks, unchecked ? null : moves]);
}

/** Checks the whole file into a temporary database, so that neither memory nor the real one holds any of it yet. */
async function stage(path: string, staging: Database, games?: readonly GameId[]): Promise<Group[]> {
  staging.exec(
    'CREATE TABLE staged (grp INTEGER, round INTEGER, idx INTEGER, game TEXT, id INTEGER, summary TEXT); BEGIN',
  );
  const groups = new Map<string, Group>();
  for await (const { record, moves, statesRound, statesBots, statedId } of readRecordFile(path, games)) {
    const groupKey = JSON.stringify([
      record.run,
      poolKey(record),
      record.limits,
      record.trial,
      record.unchecked,
      record.colours,
      statesRound,
    ]);
    const group: Group = groups.get(groupKey) ?? {
      number: groups.size,
      sample: record,
      statesRound,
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
    const { round, scores, ranks, forfeits, openingPlies, notes = [] } = record;
    const result = { id: statedId, round, entries, scores, ranks, forfeits };
    const game = JSON.stringify(record.unchecked ? result : [entries, openingPlies, moves, forfeits, notes]);
    const origin = statesBots || statedId === undefined ? [null, null] : [statedId, summaryOf(record)];
    sql(staging, 'INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)').run(
      group.number,
      round,
      record.index,
      game,
      ...origin,
    );
  }
  staging.exec('CREATE INDEX in_order ON staged (grp, round, idx); COMMIT');
  return [...groups.values()];
}

/** Plain CSV names bots by label alone, so the database that it came from knows its games by their ids. */
function withoutOwnGames(db: Database, staging: Database, groups: readonly Group[]): Group[] {
  const read = recordReader(db);
  staging.function('is_stored', (id: number, summary: string) => {
    const record = sql(db, 'SELECT 1 FROM games WHERE id = ?').get(id) ? read(id) : undefined;
    return Number(!!record && [record, { ...record, unchecked: true as const }].map(summaryOf).includes(summary));
  });
  staging.exec('DELETE FROM staged WHERE id IS NOT NULL AND is_stored(id, summary)');
  const left = new Set(sql(staging, 'SELECT DISTINCT grp FROM staged').pluck().all());
  return groups.filter(({ number }) => left.has(number));
}

function openRun(db: Database, { sample, entries }: Group, path: string): Run {
  const { limits, trial, colours, unchecked: isUnchecked } = sample;
  const unknown = { seed: 0, openingPlies: 0, guards: DEFAULT_GUARDS, notes: false, keepGoing: true, games: 0 };
  const run = insertRun(db, 'import', {
    ...barePool(sample),
    limits,
    trial,
    isUnchecked,
    colours,
    ...unknown,
    format: 'round-robin',
  });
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
}

/** Returns how many it took for those that `pool` has already. */
function fillWithResults(db: Database, run: Run, rows: Iterable<{ game: string }>, pool?: StoredPool): number {
  const results = Array.from(rows, ({ game }) => JSON.parse(game) as Result);
  const pack = (first: number): ReturnType<typeof packResults> =>
    packResults(run.id, run.config.rules.players, results.slice(first));
  const known = pool ? knownResults(pool, run.id, outcomesOf(pack(0))) : 0;
  if (known < results.length) appendGames(db, run, pack(known));
  return known;
}

function closeRun(db: Database, run: Run): void {
  if (run.played > 0) return updateRun(db, run, { config: { ...run.config, games: run.played }, isFinished: true });
  sql(db, 'DELETE FROM entries WHERE run = ?').run(run.id);
  sql(db, 'DELETE FROM runs WHERE id = ?').run(run.id);
}

/** Within a run a label is one bot. Between runs, the bot may have been edited. */
function labelNotices(groups: readonly Group[]): string[] {
  const runOfLabel = new Map<string, number>();
  const doubtful = new Set<string>();
  for (const { sample, entries } of groups) {
    for (const { label } of entries.filter((entry) => entry.hash === hashOfLabel(entry.label))) {
      if ((runOfLabel.get(label) ?? sample.run) !== sample.run) doubtful.add(label);
      runOfLabel.set(label, sample.run);
    }
  }
  if (doubtful.size === 0) return [];
  return [
    `The file gives no versions, so each of these is rated as one bot over several runs: ${clip([...doubtful].join(', '), 200)}. ` +
      'If one changed between them, use an export with --details or in JSON Lines instead.',
  ];
}

function guessNotices(guessed: number): string[] {
  if (guessed === 0) return [];
  return [
    `Skipped ${counted(guessed, 'result')} by a guess: the same sequence is stored, and without moves equal games ` +
      'cannot be told apart. If they are new, --force adds every result of the file.',
  ];
}

function store(
  db: Database,
  staging: Database,
  groups: readonly Group[],
  path: string,
  force: boolean,
): { runs: Run[]; notices: string[] } {
  const runs = groups.map((group) => openRun(db, group, path));
  // As they were before this file.
  const pools = new Map(runs.map(({ config }) => [poolKey(config), config] as const));
  const stored = new Map([...pools].map(([key, config]) => [key, poolOf(db, listRuns(db, config))]));
  const known = new Map<string, KnownGames>();
  const select = sql<{ round: number; game: string }>(
    staging,
    'SELECT round, game FROM staged WHERE grp = ? ORDER BY round, idx',
  );
  let guessed = 0;
  for (const [group, run] of runs.entries()) {
    const pool = stored.get(poolKey(run.config)) as StoredPool;
    const { number, statesRound } = groups[group];
    const key = poolKey(run.config) + statesRound;
    if (run.config.isUnchecked) guessed += fillWithResults(db, run, select.iterate(number), force ? undefined : pool);
    else
      fillRun(
        db,
        run,
        select.iterate(number),
        known.get(key) ?? known.set(key, new KnownGames(pool, statesRound)).get(key)!,
      );
    closeRun(db, run);
  }
  return {
    runs: runs.filter(({ played }) => played > 0),
    notices: [...labelNotices(groups.filter((_, group) => runs[group].played > 0)), ...guessNotices(guessed)],
  };
}

/** Replays and checks every record of a file, then stores all that are new, or none. */
export async function importRecords(
  path: string,
  dbPath: string,
  { games, force = false, patience }: ImportOptions = {},
): Promise<ImportResult> {
  const staging = new Sqlite('');
  let db: Database | undefined;
  try {
    const groups = await stage(path, staging, games);
    const { records } = sql<{ records: number }>(staging, 'SELECT count(*) AS records FROM staged').get()!;
    const target = (db = openDatabase(dbPath, 'create'));
    const { runs, notices } = await writing(
      target,
      () => store(target, staging, withoutOwnGames(target, staging, groups), path, force),
      patience?.(),
    );
    const added = runs.reduce((sum, { played }) => sum + played, 0);
    const unchecked = runs.reduce((sum, { played, config }) => sum + (config.isUnchecked ? played : 0), 0);
    return {
      records,
      added,
      ...(unchecked > 0 && { unchecked }),
      skipped: records - added,
      runs: runs.map(({ id }) => id),
      ...(notices.length > 0 && { notices }),
    };
  } finally {
    db?.close();
    staging.close();
  }
}
