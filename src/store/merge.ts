// Brings in what another database has and this one lacks. Rows are copied as they are, under new ids.
import { InputError } from '../base/errors.ts';
import { ADD_ORIGIN } from './bots.ts';
import { chunksOf, insertChunk } from './chunks.ts';
import { sql, type Database } from './database.ts';
import { ADD_GAME } from './game-modules.ts';
import { KnownGames, sourceOf } from './known-games.ts';
import { KnownResults } from './known-results.ts';
import { isRunning } from './lock.ts';
import { abandonedIn, keepAbandoned } from './logs.ts';
import { resolveOldHashes } from './old-hashes.ts';
import { addEntries, attach, getRun, holdsTrials, insertRun, listRuns, updateRun, type Run } from './runs.ts';

export interface MergeResult {
  readonly games: number;
  /** The ids that the new runs have here. */
  readonly runs: readonly number[];
  /** Runs that were here already, and had been played further there. */
  readonly extendedRuns: readonly number[];
  readonly versions: number;
}

type Row = unknown[];

const rowsOf = (db: Database, query: string, ...values: unknown[]): IterableIterator<Row> =>
  sql<Row>(db, query)
    .raw()
    .iterate(...values);

/** Returns the new row's id. */
function insert(db: Database, table: string, row: Row, conflict = ''): number {
  return sql(db, `INSERT INTO ${table} VALUES (${row.map(() => '?').join()}) ${conflict}`).run(row)
    .lastInsertRowid as number;
}

function copyCode(db: Database, other: Database): number {
  const count = sql<{ count: number }>(db, 'SELECT count(*) AS count FROM bots');
  const before = count.get()!.count;
  const completing = `ON CONFLICT DO UPDATE SET created = min(created, excluded.created),
    profile = iif(code IS NULL, excluded.profile, profile), code = ifnull(code, excluded.code),
    version = iif(version = hash, excluded.version, version)`;
  for (const row of rowsOf(other, 'SELECT * FROM bots ORDER BY rowid')) insert(db, 'bots', row, completing);
  for (const row of rowsOf(other, 'SELECT * FROM origins ORDER BY rowid')) sql(db, ADD_ORIGIN).run(row);
  for (const row of rowsOf(other, 'SELECT * FROM game_modules ORDER BY rowid')) sql(db, ADD_GAME).run(row);
  for (const row of rowsOf(other, 'SELECT * FROM assets')) insert(db, 'assets', row, 'ON CONFLICT DO NOTHING');
  resolveOldHashes(db);
  return count.get()!.count - before;
}

/** Equal for all copies of a run. The runs of one import have one key too, and only their games tell them apart. */
function keyOf({ created, kind, parent, config }: Run): string {
  return JSON.stringify([created, kind, parent === null, config.seed, config.game, config.rules]);
}

/** Where the database has a game of the other one: in its own copy of that run, through an import, or not at all. */
type Place = 'copy' | 'import' | 'new';

/** A run of the other database, with this one's copies of it and the place of each of its games. */
interface Arrival {
  readonly source: Run;
  readonly copies: readonly Run[];
  readonly places: readonly Place[];
}

/** Two runs that were played apart are both kept, even with equal games. A game repeats another only through an import. */
function arrivalsFrom(db: Database, other: Database): Arrival[] {
  const [runs, sources] = [listRuns(db), listRuns(other)];
  const copiesByKey = new Map(sources.map((source) => [keyOf(source), [] as Run[]]));
  for (const run of runs) copiesByKey.get(keyOf(run))?.push(run);
  const inCopies = new Map(Array.from(copiesByKey, ([key, copies]) => [key, new KnownGames(db, copies)]));
  const imports = runs.filter(({ isImported }) => isImported);
  const [inAny, inImports] = [new KnownGames(db, runs), new KnownGames(db, imports)];
  const importedApart = imports.filter((run) => !copiesByKey.has(keyOf(run)));
  const results = new KnownResults(db, importedApart);
  return sources.map((source) => {
    const games = sourceOf(other, source);
    const chunks = Array.from(chunksOf(other, source), ({ outcomes }) => outcomes);
    const isInCopy = inCopies.get(keyOf(source))!.testFor(games);
    const isSameFile = source.config.isUnchecked && results.takeRun(games, chunks) !== undefined;
    const isImported = source.config.isUnchecked
      ? () => isSameFile
      : (source.isImported ? inAny : inImports).testFor(games);
    const places = chunks.flatMap((outcomes) =>
      Array.from({ length: outcomes.games }, (_, game): Place =>
        isInCopy(outcomes, game) ? 'copy' : isImported(outcomes, game) ? 'import' : 'new',
      ),
    );
    return { source, copies: copiesByKey.get(keyOf(source))!, places };
  });
}

/** The copy that holds just the first games of the arriving run, and so can go on with the rest. */
function copyToExtend({ source, copies, places }: Arrival): Run | undefined {
  const [copy] = copies;
  if (copies.length !== 1 || source.isImported || source.played < copy.played) return undefined;
  if (copy.config.isPartial || source.config.isPartial) return undefined;
  const isBehind = source.played > copy.played || (source.isFinished && !copy.isFinished);
  const isStart = places.every((place, game) => place === (game < copy.played ? 'copy' : 'new'));
  return isBehind && isStart ? copy : undefined;
}

/** Appends the new games to `target`, and returns their number. */
function copyGames(db: Database, target: Run, other: Database, { source, places }: Arrival): number {
  const select = sql<Row>(other, 'SELECT * FROM games WHERE id BETWEEN ? AND ? ORDER BY id').raw();
  let nextId = sql<{ id: number }>(db, 'SELECT ifnull(max(id), 0) + 1 AS id FROM games').get()!.id;
  let [read, played] = [0, target.played];
  for (const { firstId, outcomes } of chunksOf(other, source)) {
    const games = Array.from({ length: outcomes.games }, (_, game) => game).filter(
      (game) => places[read + game] === 'new',
    );
    read += outcomes.games;
    if (games.length === 0) continue;
    const rows = select.all(firstId, firstId + outcomes.games - 1);
    insertChunk(db, target.id, played, { firstId: nextId, outcomes: outcomes.select(games) });
    for (const game of games) insert(db, 'games', [nextId++, target.id, ...rows[game].slice(2)]);
    played += games.length;
  }
  sql(db, 'UPDATE runs SET played = ? WHERE id = ?').run(played, target.id);
  return played - target.played;
}

/** Gives `target` all that `source` has besides its games. */
function copyState(db: Database, target: Run, other: Database, source: Run): void {
  for (const table of ['entries', 'attachments', 'waiting']) {
    // `linkSteps` copies the attachments that name steps.
    const rows = `FROM ${table} WHERE run = ?${table === 'attachments' ? " AND name NOT LIKE 'step %'" : ''}`;
    sql(db, `DELETE ${rows}`).run(target.id);
    for (const [, ...rest] of rowsOf(other, `SELECT * ${rows}`, source.id)) insert(db, table, [target.id, ...rest]);
  }
  sql(db, 'UPDATE runs SET seconds = ? WHERE id = ?').run(source.seconds, target.id);
  updateRun(db, target, { config: source.config, isFinished: source.isFinished });
}

function addRun(db: Database, other: Database, source: Run, parent: number | null): Run {
  const row = sql<object>(other, 'SELECT * FROM runs WHERE id = ?').get(source.id);
  return getRun(db, insert(db, 'runs', Object.values({ ...row, id: null, parent, played: 0 })));
}

/** A part of a run cannot support that run's verdict or plan, so it is stored as an import. */
function addAsImport(db: Database, other: Database, arrival: Arrival): Run {
  const { source, places } = arrival;
  const { sprt: _sprt, precision: _precision, ...conditions } = source.config;
  const games = places.filter((place) => place === 'new').length;
  const config = { ...conditions, games, ...(holdsTrials(source) && { trial: true as const }) };
  const run = insertRun(db, 'import', config, null, source.created);
  addEntries(db, run.id, sourceOf(other, source).entries);
  keepAbandoned(db, run, abandonedIn(other, [source]));
  updateRun(db, run, { isFinished: true });
  return run;
}

/** A procedure finds its steps by name, and they have other ids here. */
function linkSteps(db: Database, other: Database, idOf: ReadonlyMap<number, number>): void {
  for (const [run, name, step] of rowsOf(other, "SELECT * FROM attachments WHERE name LIKE 'step %'")) {
    const [parent, id] = [run, step].map((each) => idOf.get(Number(each)));
    const isLinked = sql(db, 'SELECT 1 FROM attachments WHERE run = ? AND name = ?').get(parent, name);
    if (parent !== undefined && id !== undefined && !isLinked) attach(db, parent, name as string, id);
  }
}

/** To be called in a transaction of each. A run arrives whole, or extends its copy, or else gives only its new games. */
export function merge(db: Database, other: Database): MergeResult {
  const result = { games: 0, runs: [] as number[], extendedRuns: [] as number[], versions: copyCode(db, other) };
  const arrivals = arrivalsFrom(db, other);
  const procedureOf = ({ source }: Arrival): number => source.parent ?? source.id;
  // A procedure needs all games of all its steps.
  const incomplete = new Set(arrivals.filter(({ places }) => places.includes('import')).map(procedureOf));
  const idOf = new Map<number, number>();
  for (const arrival of arrivals) {
    const { source, copies, places } = arrival;
    const isComplete = !incomplete.has(procedureOf(arrival));
    const extended = isComplete ? copyToExtend(arrival) : undefined;
    if (extended && isRunning(db, extended.id))
      throw new InputError(`Run ${extended.id} is being played, and would be changed. Stop it first.`);
    const isWhole = isComplete && copies.length === 0;
    const whole = extended ?? (isWhole ? addRun(db, other, source, idOf.get(source.parent ?? 0) ?? null) : undefined);
    const target = whole ?? (places.includes('new') ? addAsImport(db, other, arrival) : undefined);
    if (whole ?? copies[0]) idOf.set(source.id, (whole ?? copies[0]).id);
    if (!target) continue;
    result.games += copyGames(db, target, other, arrival);
    if (whole) copyState(db, whole, other, source);
    (extended ? result.extendedRuns : result.runs).push(target.id);
  }
  linkSteps(db, other, idOf);
  return result;
}
