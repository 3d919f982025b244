import { clip, forOption, InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import type { Move, State } from '../games/contract.ts';
import { isSport, startOf } from '../games/index.ts';
import { EFFORT } from '../match/match.ts';
import { GamePacker, type PlayedGames } from '../match/played.ts';
import type { MoveNote } from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { versionless } from '../roster/names.ts';
import { hashOfLabel } from '../roster/players.ts';
import { appendGames } from '../store/append.ts';
import { saveImportedBot } from '../store/bots.ts';
import { gameIdOf } from '../store/chunks.ts';
import { openDatabase, type Database } from '../store/database.ts';
import { KnownGames } from '../store/known-games.ts';
import { abandonedIn, keepAbandoned } from '../store/logs.ts';
import { resolveOldHashes } from '../store/old-hashes.ts';
import { packResults } from '../store/results.ts';
import { addEntries, entriesOf, insertRun, listRuns, PERSON_SOURCE, updateRun, type Run } from '../store/runs.ts';
import { writing, type WaitHooks } from '../store/writing.ts';
import { saveExtraFields } from './extra.ts';
import type { LevelCount } from './log.ts';
import { removeImport, storedResults, type Replaced } from './repeats.ts';
import { StagedFile, type Group, type ReadSettings } from './staging.ts';

export interface ImportResult {
  readonly records: number;
  readonly added: number;
  /** Only where there are any: those of them that came without moves. */
  readonly unchecked?: number;
  /** Records that the database had already. */
  readonly skipped: number;
  /** Only with `skipUnfinished`: the records that it left out. */
  readonly unfinished?: number;
  /** Only for a log: its games against each level. */
  readonly levels?: readonly LevelCount[];
  /** The new runs. */
  readonly runs: readonly number[];
  /** Only with `replace`: the runs that went, and the number of their games. */
  readonly replaced?: Replaced;
  /** Only where there are any: what the file left in doubt, and how that was settled. */
  readonly notices?: readonly string[];
}

export interface ImportSettings extends ReadSettings {
  /** Add every result without moves, whatever is stored. */
  readonly force?: boolean;
  /** A run of the earlier import that the file takes the place of. */
  readonly replace?: number;
  readonly waitHooks?: () => WaitHooks;
}

interface Known {
  readonly games: KnownGames;
  readonly abandoned: ReadonlySet<string>;
}

const GAMES_PER_APPEND = 4096;

/** The nodes that a game's notes report, by which the ratings see whether a bot kept to its limit. */
function effortIn(notes: readonly MoveNote[], moves: readonly Move[], emptyBoard: State): number[] {
  if (notes.length === 0) return [];
  const effort = Array<number>(emptyBoard.rules.players * EFFORT.fields).fill(0);
  const nodesAt = new Map(notes.map(({ ply, nodes = 0 }) => [ply, nodes]));
  for (const state = emptyBoard.clone(); state.ply < moves.length; state.play(moves[state.ply])) {
    if (!nodesAt.has(state.ply)) continue;
    effort[state.turn * EFFORT.fields + EFFORT.moves]++;
    effort[state.turn * EFFORT.fields + EFFORT.nodes] += nodesAt.get(state.ply)!;
  }
  return effort;
}

/** Stores the run's next games, each with its fields that the arena does not know. */
function append(db: Database, run: Run, played: PlayedGames, extras: readonly (string | undefined)[]): void {
  if (played.games === 0) return;
  appendGames(db, run, played);
  saveExtraFields(db, gameIdOf(db, run.id, played.firstIndex) as number, extras);
}

function appendNewGames(db: Database, run: Run, file: StagedFile, group: Group, known: KnownGames): void {
  const { config } = run;
  const [referee, notation, isStored] = [new Referee(config), startOf(config), known.testFor(group)];
  let packer = new GamePacker(config, 0, GAMES_PER_APPEND);
  const extras: (string | undefined)[] = [];
  const flush = (): void => {
    append(db, run, packer.finish(0), extras.splice(0));
    packer = new GamePacker(config, run.played, GAMES_PER_APPEND);
  };
  for (const { round, entries, openingPlies, moves, forfeits, notes = [], extra } of file.gamesOf(group)) {
    playThrough(referee, moves, forfeits, notation);
    packer.add({ referee, openingPlies, notes, effort: effortIn(notes, moves, notation) }, round, entries);
    if (isStored(packer.outcomes, packer.games - 1)) packer.dropLast();
    else extras.push(extra);
    if (packer.games === GAMES_PER_APPEND) flush();
  }
  flush();
}

/** Stores a group as a run, and takes that back if it has no new games, finished or abandoned. */
function storeGroup(db: Database, file: StagedFile, group: Group, known: Known, created: string): Run | undefined {
  const { config, entries, extraFields } = group;
  db.exec('SAVEPOINT new_run');
  const run = insertRun(
    db,
    'import',
    { ...config, ...(extraFields.size > 0 && { extraFields: [...extraFields] }) },
    null,
    created,
  );
  addEntries(db, run.id, entries);
  if (config.isUnchecked) {
    const results = [...file.gamesOf(group)];
    append(
      db,
      run,
      packResults(config.rules.players, results),
      results.map(({ extra }) => extra),
    );
  } else appendNewGames(db, run, file, group, known.games);
  updateRun(db, run, { config: { ...run.config, games: run.played }, isFinished: true });
  const abandoned = group.abandoned.filter(({ key }) => !known.abandoned.has(key));
  keepAbandoned(db, run, abandoned);
  const isNew = run.played + abandoned.length > 0;
  if (!isNew) db.exec('ROLLBACK TO new_run');
  db.exec('RELEASE new_run');
  return isNew ? run : undefined;
}

/** Within a run a label is one bot. Between runs, the bot may have been edited. */
function labelNotices(groups: readonly Group[]): string[] {
  const firstRuns = new Map<string, number>();
  const doubtful = new Set<string>();
  for (const { run, entries } of groups) {
    for (const { label, hash } of entries) {
      if (hash === hashOfLabel(label) && cached(firstRuns, label, () => run) !== run) doubtful.add(label);
    }
  }
  if (doubtful.size === 0) return [];
  return [
    `The file gives no versions, so each of these is rated as one bot over several runs: ${clip([...doubtful].join(', '), 200)}. ` +
      'If one changed between them, use an export with --details or in JSON Lines instead.',
  ];
}

/** People type a sport's names, and two spellings would split one side's results. */
function checkSpellings(db: Database, { path, groups }: StagedFile): void {
  const plain = (label: string): string => label.normalize('NFKC').toLowerCase().replaceAll(/[\s.]/g, '');
  for (const game of new Set(groups.filter(({ config }) => isSport(config)).map(({ config }) => config.game))) {
    const stored = listRuns(db, { game }).flatMap(({ id }) => entriesOf(db, id));
    const spellings = new Map(stored.map(({ label }) => [plain(label), label]));
    for (const { label } of groups.flatMap(({ config, entries }) => (config.game === game ? entries : []))) {
      const first = cached(spellings, plain(label), () => label);
      if (first === label) continue;
      throw new InputError(`${path}: "${label}" looks like "${first}". Spell them alike, or give one another name.`);
    }
  }
}

function store(db: Database, file: StagedFile, { force, replace, skipUnfinished }: ImportSettings): ImportResult {
  const replaced = replace === undefined ? undefined : forOption('replace', () => removeImport(db, replace, file));
  checkSpellings(db, file);
  db.exec('SAVEPOINT new_games');
  for (const entry of file.groups.flatMap(({ entries }) => entries)) {
    const isPerson = file.log && entry.hash === hashOfLabel(entry.label);
    saveImportedBot(db, entry.hash, versionless(entry).base, isPerson ? PERSON_SOURCE : file.path);
  }
  resolveOldHashes(db);
  const repeated = new Set(force ? [] : storedResults(db, file, replaced?.runs.length ?? 0));
  const [runs, created] = [listRuns(db), new Date().toISOString()];
  const known = { games: new KnownGames(db, runs), abandoned: new Set(abandonedIn(db, runs).map(({ key }) => key)) };
  const stored = file.groups.flatMap((group) => {
    const run = repeated.has(group) ? undefined : storeGroup(db, file, group, known, created);
    return run ? [{ group, ...run }] : [];
  });
  db.exec('DELETE FROM bots WHERE code IS NULL AND hash NOT IN (SELECT hash FROM entries)');
  const added = stored.reduce((sum, { played }) => sum + played, 0);
  if (stored.length === 0) db.exec('ROLLBACK TO new_games');
  const unchecked = stored.reduce((sum, { played, config }) => sum + (config.isUnchecked ? played : 0), 0);
  const notices = file.log?.notices ?? labelNotices(stored.map(({ group }) => group));
  if (stored.some(({ config }) => config.isPlayedOn))
    notices.push('A match that was played on from a position is stored, but not rated.');
  if (repeated.size > 0)
    notices.push('The same results without moves are stored already. If these are other games, --force adds them.');
  return {
    records: file.records,
    added,
    ...(unchecked > 0 && { unchecked }),
    skipped: file.records - file.unfinished - added,
    ...(skipUnfinished && { unfinished: file.unfinished }),
    ...(file.log && { levels: file.log.counts }),
    runs: stored.map(({ id }) => id),
    ...(replaced && { replaced }),
    ...(notices.length > 0 && { notices }),
  };
}

/** Replays and checks every record of a file, then stores all that are new, or none. */
export async function importFile(path: string, dbPath: string, settings: ImportSettings = {}): Promise<ImportResult> {
  const file = new StagedFile(path);
  try {
    await file.read(settings);
    const db = openDatabase(dbPath, settings.replace === undefined ? 'create' : 'open');
    return await writing(db, () => store(db, file, settings), settings.waitHooks?.()).finally(() => db.close());
  } finally {
    file.close();
  }
}
