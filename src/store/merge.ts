// Brings in what another database has and this one lacks. Rows are copied as they are, under new ids.
import { InputError } from '../base/errors.ts';
import { ADD_ORIGIN } from './bots.ts';
import { chunksOf } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { doubledSince, type DoubledRun } from './doubled-games.ts';
import { ADD_GAME } from './game-modules.ts';
import { isRunning } from './lock.ts';
import { attach, getRun, listRuns, updateRun, type Run } from './runs.ts';

export interface MergeResult {
  readonly games: number;
  /** The ids that the new runs have here. */
  readonly runs: readonly number[];
  /** Runs that were here already, and had been played further there. */
  readonly extendedRuns: readonly number[];
  readonly versions: number;
  /** Only where there are any. */
  readonly doubledRuns?: readonly DoubledRun[];
}

type Row = unknown[];

const rowsOf = (db: Database, query: string, ...values: unknown[]): IterableIterator<Row> =>
  sql<Row>(db, query)
    .raw()
    .iterate(...values);

function insert(db: Database, table: string, row: Row, conflict = ''): number {
  return sql(db, `INSERT INTO ${table} VALUES (${row.map(() => '?').join()}) ${conflict}`).run(row).changes;
}

function copyCode(db: Database, other: Database): number {
  const count = sql<{ count: number }>(db, 'SELECT count(*) AS count FROM bots');
  const before = count.get()!.count;
  const completing = `ON CONFLICT DO UPDATE SET created = min(created, excluded.created),
    profile = iif(code IS NULL, excluded.profile, profile), code = ifnull(code, excluded.code)`;
  for (const row of rowsOf(other, 'SELECT * FROM bots ORDER BY rowid')) insert(db, 'bots', row, completing);
  for (const row of rowsOf(other, 'SELECT * FROM origins ORDER BY rowid')) sql(db, ADD_ORIGIN).run(row);
  for (const row of rowsOf(other, 'SELECT * FROM game_modules ORDER BY rowid')) sql(db, ADD_GAME).run(row);
  for (const table of ['assets', 'former_hashes']) {
    for (const row of rowsOf(other, `SELECT * FROM ${table} ORDER BY rowid`))
      insert(db, table, row, 'ON CONFLICT DO NOTHING');
  }
  return count.get()!.count - before;
}

/** A run keeps these in every copy. The groups of one import may share them too, and differ in their games. */
function keyOf({ created, kind, config }: Run): string {
  return JSON.stringify([created, kind, config.seed, config.game, config.rules]);
}

/** What tells a run's games apart, in order. */
function gameKeysOf(db: Database, run: Run): string[] {
  return Array.from(chunksOf(db, run)).flatMap(({ outcomes: { rounds, fingerprints } }) =>
    Array.from(fingerprints, (fingerprint, game) => `${rounds[game]} ${fingerprint}`),
  );
}

/** For each of the keys, whether it is not among the known ones. Each of those cancels one. */
function newAmong(keys: readonly string[], known: readonly string[]): boolean[] {
  const copies = new Map<string, number>();
  for (const key of known) copies.set(key, (copies.get(key) ?? 0) + 1);
  return keys.map((key) => (copies.set(key, (copies.get(key) ?? 0) - 1).get(key) as number) < 0);
}

/** Appends the chosen games of `source` to `target`, and returns their number. */
function copyGames(
  db: Database,
  target: Run,
  other: Database,
  source: Run,
  isChosen: (game: number) => boolean,
): number {
  const select = sql<Row>(other, 'SELECT * FROM games WHERE id BETWEEN ? AND ? ORDER BY id').raw();
  let nextId = sql<{ id: number }>(db, 'SELECT ifnull(max(id), 0) + 1 AS id FROM games').get()!.id;
  let [read, played] = [0, target.played];
  for (const { firstId, outcomes } of chunksOf(other, source)) {
    const games = Array.from({ length: outcomes.games }, (_, game) => game).filter((game) => isChosen(read + game));
    read += outcomes.games;
    if (games.length === 0) continue;
    const rows = select.all(firstId, firstId + outcomes.games - 1);
    insert(db, 'outcomes', [target.id, played, nextId, games.length, outcomes.select(games).bytes]);
    for (const game of games) insert(db, 'games', [nextId++, target.id, ...rows[game].slice(2)]);
    played += games.length;
  }
  sql(db, 'UPDATE runs SET played = ? WHERE id = ?').run(played, target.id);
  return played - target.played;
}

/** Gives `target` all that `source` has besides its games. */
function copyState(db: Database, target: Run, other: Database, source: Run): void {
  for (const table of ['entries', 'attachments', 'waiting']) {
    sql(db, `DELETE FROM ${table} WHERE run = ?${table === 'attachments' ? " AND name NOT LIKE 'step %'" : ''}`).run(
      target.id,
    );
    for (const [, ...rest] of rowsOf(other, `SELECT * FROM ${table} WHERE run = ?`, source.id)) {
      if (table !== 'attachments' || !(rest[0] as string).startsWith('step ')) insert(db, table, [target.id, ...rest]);
    }
  }
  sql(db, 'UPDATE runs SET seconds = ? WHERE id = ?').run(source.seconds, target.id);
  updateRun(db, target, { config: source.config, isFinished: source.isFinished });
}

function addRun(db: Database, other: Database, source: Run, parent: number | null): Run {
  const [[, kind, , created, version, rulesVersion, , ...rest]] = rowsOf(
    other,
    'SELECT * FROM runs WHERE id = ?',
    source.id,
  );
  insert(db, 'runs', [null, kind, parent, created, version, rulesVersion, 0, ...rest]);
  return getRun(db, sql<{ id: number }>(db, 'SELECT max(id) AS id FROM runs').get()!.id);
}

/** A procedure finds its steps by name, and they have other ids here. */
function linkSteps(db: Database, other: Database, idOf: ReadonlyMap<number, number>): void {
  for (const [run, name, step] of rowsOf(other, "SELECT * FROM attachments WHERE name LIKE 'step %'")) {
    const [parent, id] = [run, step].map((each) => idOf.get(Number(each)));
    const isLinked = sql(db, 'SELECT 1 FROM attachments WHERE run = ? AND name = ?').get(parent, name);
    if (id !== undefined && !isLinked) attach(db, parent as number, name as string, id);
  }
}

/**
 * To be called in a transaction of each. A run that both have gets the games that it lacks. Where the two have gone
 * different ways, as under a clock, those become a partial run beside it.
 */
export function merge(db: Database, other: Database): MergeResult {
  const result = { games: 0, runs: [] as number[], extendedRuns: [] as number[], versions: copyCode(db, other) };
  const twinsOf = new Map<string, Run[]>();
  const before = listRuns(db);
  for (const run of listRuns(db)) twinsOf.set(keyOf(run), [...(twinsOf.get(keyOf(run)) ?? []), run]);
  const idOf = new Map<number, number>();
  for (const source of listRuns(other)) {
    const twins = twinsOf.get(keyOf(source)) ?? [];
    const known = twins.map((twin) => gameKeysOf(db, twin));
    const keys = twins.length > 0 ? gameKeysOf(other, source) : [];
    const isNew = newAmong(keys, known.flat());
    const isStart = (twin: Run, at: number): boolean =>
      !twin.config.isPartial && !source.config.isPartial && known[at].every((key, game) => key === keys[game]);
    const behind = twins.find(isStart);
    let target = twins.at(0);
    if (behind && (source.played > behind.played || (source.isFinished && !behind.isFinished))) {
      if (isRunning(db, behind.id))
        throw new InputError(`Run ${behind.id} is being played, and would be changed. Stop it first.`);
      result.games += copyGames(db, (target = behind), other, source, (game) => game >= behind.played);
      copyState(db, target, other, source);
      result.extendedRuns.push(target.id);
    } else if (!target || isNew.includes(true)) {
      const added = addRun(db, other, source, idOf.get(source.parent ?? 0) ?? null);
      result.games += copyGames(db, added, other, source, (game) => isNew[game] ?? true);
      const partial = isNew.includes(false) && {
        config: { ...source.config, isPartial: true as const },
        isFinished: true,
      };
      copyState(db, added, other, { ...source, ...partial });
      result.runs.push(added.id);
      target ??= added;
    }
    idOf.set(source.id, target.id);
  }
  linkSteps(db, other, idOf);
  const doubledRuns = result.games > 0 ? doubledSince(db, before) : [];
  return { ...result, ...(doubledRuns.length > 0 && { doubledRuns }) };
}
