import { isDeepStrictEqual } from 'node:util';
import type { FORMATS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { arenaVersion } from '../files/package.ts';
import { GAME_NAMES, resolvePool, ruleNamed, RULES_VERSION } from '../games/index.ts';
import type { Entry } from '../match/batch.ts';
import type { OwnLimits } from '../match/limits.ts';
import type { Colour } from '../match/record.ts';
import type { GameSettings } from '../match/settings.ts';
import type { Params } from '../sdk/params.ts';
import type { RankBy } from '../stats/ranking.ts';
import type { LimitedSprt } from '../stats/sprt.ts';
import { sql, type Database } from './database.ts';
import { NEVER_PLAYED, saveGame } from './game-modules.ts';

export type Format = (typeof FORMATS)[number];

/** Whether all tables start at the same line of the book, or each at its own. */
export type Dealing = 'in-step' | 'staggered';

/** How a kind of run differs from a plain one when it is listed or rated. */
interface Traits {
  /** It was not played here, so its seed, its conditions and its date are unknown. */
  readonly isImported?: true;
  /** It tries many settings for a few games each, which would swamp the ratings. */
  readonly triesSettings?: true;
  /** Its entries after the first are settings of that bot, which play one round each. They are never listed or rated. */
  readonly variesOneBot?: true;
  /** Its result is its ratings, with their notices. */
  readonly showsRatings?: true;
}

/** By the kind of run. A run of any other kind can still hold trials, and says so in `config.trial`. */
const TRAITS: Readonly<Record<string, Traits | undefined>> = {
  run: { showsRatings: true },
  tune: { triesSettings: true, variesOneBot: true },
  calibrate: { triesSettings: true },
  import: { isImported: true },
};

export interface RunConfig extends GameSettings {
  /** The most games that the run will play: whole rounds. */
  readonly games: number;
  readonly format: Format;
  /** Without it the book is dealt over the whole run, as for one table. */
  readonly dealing?: Dealing;
  /** Play on although a bot forfeits every game, and accept a pass that rests on forfeits. */
  readonly keepGoing: boolean;
  /** Stop once every 95% interval is within this many Elo either way. */
  readonly precision?: number;
  /** For its own ratings, pairing and precision. */
  readonly rankBy?: RankBy;
  /** A tournament under so many sets of rules, which its steps play. Its own are the first. */
  readonly combinations?: number;
  readonly sprt?: LimitedSprt;
  /** Its games are trials, which are rated only when the run is named. */
  readonly trial?: true;
  /** An import of results without moves. */
  readonly isUnchecked?: true;
  /** An import whose file stated no rounds, so that each game is a round of its own. */
  readonly lacksRounds?: true;
  /** An import of matches from a browser. */
  readonly colours?: readonly Colour[];
  /** An import of matches that went on from a chosen position. Their results are partly inherited, so none is rated. */
  readonly isPlayedOn?: true;
  /** An import of people's games against a ladder. They meet levels that suit them, so only that ladder rates them. */
  readonly isLog?: true;
  /** An import with fields that the arena does not know, and keeps in `games.extra`. */
  readonly extraFields?: readonly string[];
  /** It lacks some of its games, as after a bot's deletion, and cannot go on. */
  readonly isPartial?: true;
  /** It was resumed under other guards, so its first games had others than it states. */
  readonly hasMixedGuards?: true;
}

/** A run's games are stored in order, so unless it is partial it holds exactly the indexes below `played`. */
export interface Run extends Traits {
  readonly id: number;
  /** The command that made it. */
  readonly kind: string;
  /** The run that this one is a step of. */
  readonly parent: number | null;
  /** The runs of one import share it. */
  readonly created: string;
  readonly rulesVersion: number;
  config: RunConfig;
  played: number;
  isFinished: boolean;
  /** Time spent playing, over all sittings. */
  seconds: number;
}

export interface StoredEntry extends Entry {
  readonly name: string;
  /** The hash that it is rated under. It differs from `hash` only for a bot of the first release. */
  readonly version: string;
  readonly moves: number;
  readonly nodes: number;
  readonly timedMoves: number;
  readonly ms: number;
}

/** Reading commands filter only by what is given. */
export interface RunFilter {
  readonly runs?: readonly number[];
  readonly game?: string;
  /** One version of a module's game, and not all of that name. */
  readonly gameHash?: string;
  readonly rules?: Readonly<Record<string, number>>;
}

type RunRow = Omit<Run, 'config' | 'isFinished'> & { config: string; isFinished: number };
const SELECT_RUNS = `SELECT id, kind, parent, created, rules_version AS rulesVersion, config, played,
  finished AS isFinished, seconds FROM runs`;

const USUAL_RULES = new Map(GAME_NAMES.map((game) => [game as string, resolvePool(game).rules]));

function runOf(row: RunRow): Run {
  const config = JSON.parse(row.config) as RunConfig;
  // A rule that a built-in game gained later was played at its default, so old and new runs share a pool.
  Object.assign(config, { rules: { ...USUAL_RULES.get(config.game), ...config.rules } });
  return { ...row, config, isFinished: row.isFinished === 1, ...TRAITS[row.kind] };
}

export function holdsTrials({ triesSettings, config }: Run): boolean {
  return triesSettings === true || config.trial === true;
}

/** No pool has its games, even when it is named. */
export function isUnrated({ variesOneBot, config }: Run): boolean {
  return variesOneBot ?? config.isPlayedOn ?? config.isLog ?? false;
}

export function unknownId(db: Database, kind: 'run' | 'game', id: number): InputError {
  const { last } = sql<{ last: number | null }>(db, `SELECT max(id) AS last FROM ${kind}s`).get()!;
  const hint = last === null ? 'The database has none.' : `The last is ${last}.`;
  return new InputError(`There is no ${kind} ${id}. ${hint}`);
}

export function getRun(db: Database, id: number): Run {
  const row = sql<RunRow>(db, `${SELECT_RUNS} WHERE id = ?`).get(id);
  if (!row) throw unknownId(db, 'run', id);
  return runOf(row);
}

/** The ids of a run and of its steps. */
function withSteps(db: Database, id: number): number[] {
  const steps = sql<{ id: number }>(db, 'SELECT id FROM runs WHERE parent = ?').all(id);
  return [id, ...steps.map((step) => step.id)];
}

/** In the order of their ids. Throws an InputError for an id that does not exist. */
export function listRuns(db: Database, { runs, game, gameHash, rules = {} }: RunFilter = {}): Run[] {
  const chosen = runs
    ? [...new Set(runs.flatMap((id) => withSteps(db, id)))]
        .toSorted((one, other) => one - other)
        .map((id) => getRun(db, id))
    : sql<RunRow>(db, `${SELECT_RUNS} ORDER BY id`).all().map(runOf);
  return chosen.filter(
    ({ config }) =>
      (game === undefined || config.game === game) &&
      (gameHash === undefined || config.gameHash === gameHash) &&
      Object.entries(rules).every(([rule, value]) => config.rules[ruleNamed(config, rule) ?? rule] === value),
  );
}

/** By when they were played, which ids do not show after a merge. Imported games have no date, and come first. */
export function oldestFirst(runs: readonly Run[]): Run[] {
  const timeOf = ({ isImported, created }: Run): number => (isImported ? 0 : Date.parse(created));
  return runs.toSorted((one, other) => timeOf(one) - timeOf(other));
}

export function insertRun(
  db: Database,
  kind: string,
  config: RunConfig,
  parent: number | null = null,
  created = new Date().toISOString(),
): Run {
  saveGame(db, config, TRAITS[kind]?.isImported ? NEVER_PLAYED : created);
  const { lastInsertRowid } = sql(
    db,
    'INSERT INTO runs (kind, parent, created, arena_version, rules_version, config) VALUES (?, ?, ?, ?, ?, ?)',
  ).run(kind, parent, created, arenaVersion(), RULES_VERSION, JSON.stringify(config));
  return getRun(db, Number(lastInsertRowid));
}

export function updateRun(db: Database, run: Run, changes: Partial<Pick<Run, 'config' | 'isFinished'>>): void {
  const { guards } = run.config;
  Object.assign(run, changes);
  if (run.played > 0 && !isDeepStrictEqual(guards, run.config.guards))
    run.config = { ...run.config, hasMixedGuards: true };
  const update = sql(db, 'UPDATE runs SET config = ?, finished = ? WHERE id = ?');
  update.run(JSON.stringify(run.config), Number(run.isFinished), run.id);
}

/** Numbers the entries on from the run's last one, and returns the first new number. */
export function addEntries(db: Database, run: number, entries: readonly Entry[]): number {
  const first = sql<number>(db, 'SELECT ifnull(max(entry) + 1, 0) FROM entries WHERE run = ?').pluck().get(run)!;
  const insert = sql(db, 'INSERT INTO entries (run, entry, label, hash, params, limits) VALUES (?, ?, ?, ?, ?, ?)');
  entries.forEach(({ label, hash, params, limits }, index) =>
    insert.run(run, first + index, label, hash, JSON.stringify(params), limits ? JSON.stringify(limits) : null),
  );
  return first;
}

/** In place of a file's name in `bots.source`. A log has too many people for any list of bots. */
export const PERSON_SOURCE = 'a person in a log';

/** From entry `first` on. */
export function entriesOf(db: Database, run: number, first = 0, withPeople = true): StoredEntry[] {
  type Row = [string, string, string, string, string, string | null, number, number, number, number];
  // Raw rows take a third of the time, which shows with thousands of runs.
  return sql<Row>(
    db,
    `SELECT label, hash, version, name, params, limits, moves, nodes, timed_moves, ms
     FROM entries JOIN bots USING (hash)
     WHERE run = ? AND entry >= ? AND source IS NOT ? ORDER BY entry`,
  )
    .raw()
    .all(run, first, withPeople ? null : PERSON_SOURCE)
    .map(([label, hash, version, name, params, limits, moves, nodes, timedMoves, ms]) => {
      const entry = { label, hash, version, name, moves, nodes, timedMoves, ms, params: JSON.parse(params) as Params };
      return limits === null ? entry : { ...entry, limits: JSON.parse(limits) as OwnLimits };
    });
}

/** Keeps JSON with a run: its book, the plan of a generation, the state of a tuning. */
export function attach(db: Database, run: number, name: string, data: unknown): void {
  sql(db, 'INSERT OR REPLACE INTO attachments (run, name, data) VALUES (?, ?, ?)').run(run, name, JSON.stringify(data));
}

export function attachmentOf<T>(db: Database, run: number, name: string): T | undefined {
  const row = sql<{ data: string }>(db, 'SELECT data FROM attachments WHERE run = ? AND name = ?').get(run, name);
  return row && (JSON.parse(row.data) as T);
}
