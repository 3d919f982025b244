import { isDeepStrictEqual } from 'node:util';
import { clip, forOption, InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { startOf, type GameId } from '../games/index.ts';
import { GamePacker, outcomesOf } from '../match/played.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { versionless } from '../roster/names.ts';
import { hashOfLabel } from '../roster/players.ts';
import { appendGames } from '../store/append.ts';
import { saveImportedBot } from '../store/bots.ts';
import { openDatabase, sql, type Database } from '../store/database.ts';
import { applyDeletion } from '../store/delete.ts';
import { KnownGames } from '../store/known-games.ts';
import { KnownResults } from '../store/known-results.ts';
import { recordReader } from '../store/records.ts';
import { packResults } from '../store/results.ts';
import { addEntries, getRun, insertRun, listRuns, updateRun, type Run } from '../store/runs.ts';
import { StagedFile, type Group } from './staging.ts';
import { writing, type Patience } from '../store/writing.ts';

export interface ImportResult {
  readonly records: number;
  readonly added: number;
  /** Only where there are any: those of them that came without moves. */
  readonly unchecked?: number;
  /** Records that the database had already. */
  readonly skipped: number;
  /** The new runs. */
  readonly runs: readonly number[];
  /** Only with `replace`: the runs that went, and the number of their games. */
  readonly replaced?: { readonly runs: readonly number[]; readonly games: number };
  /** Only where there are any: what the file left in doubt, and how that was settled. */
  readonly notices?: readonly string[];
}

export interface ImportSettings {
  readonly games?: readonly GameId[];
  /** Add every result without moves, whatever is stored. */
  readonly force?: boolean;
  /** A run of the earlier import that the file takes the place of. */
  readonly replace?: number;
  readonly patience?: () => Patience;
}

const GAMES_PER_APPEND = 4096;

function runsNamed(runs: readonly number[]): string {
  return `run${runs.length > 1 ? 's' : ''} ${clip(runs.join(', '), 200)}`;
}

/** Deletes all runs of the import that made run `id`. */
function removeImport(db: Database, id: number, file: StagedFile): ImportResult['replaced'] {
  const { kind, created } = getRun(db, id);
  if (kind !== 'import') throw new InputError(`Run ${id} was played here, and --replace takes only an imported run.`);
  const earlier = listRuns(db).filter((run) => run.kind === kind && run.created === created);
  const [runs, games] = [earlier.map((run) => run.id), earlier.reduce((sum, { played }) => sum + played, 0)];
  if (runs.length > file.groups.length) {
    throw new InputError(
      `That import made ${runsNamed(runs)}, and "${file.path}" holds the games of ${counted(file.groups.length, 'run')}. ` +
        `To replace only a part, first remove it with "arena delete --run ${id}".`,
    );
  }
  applyDeletion(db, { runs, shortened: [], bots: [], games });
  return { runs, games };
}

/** Whether this database exported the group: every one of its results is the stored game with that id. */
function isOwnExport(db: Database, file: StagedFile, group: Group): boolean {
  const read = recordReader(db);
  for (const { id = 0, index, entries, scores, ranks } of file.gamesOf(group)) {
    if (!sql(db, 'SELECT 1 FROM games WHERE id = ? AND run = ?').get(id, group.run)) return false;
    const [stored, seats] = [read(id), entries.map((entry) => group.entries[entry].label)];
    if (!isDeepStrictEqual(stored, { ...stored, index, seats, scores, ranks })) return false;
  }
  return true;
}

/**
 * The groups of results without moves that are stored already. Any other such group may repeat stored results of its
 * players, which only the user can know, so it is refused unless it takes the place of a replaced run.
 */
function storedResults(db: Database, file: StagedFile, replacedRuns: number): Group[] {
  const groups = file.groups.filter(({ config }) => config.isUnchecked);
  if (groups.length === 0) return [];
  const known = new KnownResults(db, listRuns(db));
  const stored = new Set(
    groups.filter((group) => {
      const results = outcomesOf(packResults(group.config.rules.players, [...file.gamesOf(group)]));
      return known.takeRun(group, [results]) !== undefined || isOwnExport(db, file, group);
    }),
  );
  const doubtful = groups.filter((group) => !stored.has(group) && known.sharesPlayers(group));
  if (doubtful.length <= replacedRuns) return [...stored];
  throw new InputError(
    `Players in "${file.path}" already have results without moves, in ${runsNamed(known.runsSharingPlayers(doubtful))}, ` +
      'and nothing shows which of these are new. If all are, add --force. If the file corrects or extends an earlier ' +
      'one, add --replace with its run.',
  );
}

function appendNewGames(db: Database, run: Run, file: StagedFile, group: Group, known: KnownGames): void {
  const { config } = run;
  const [referee, notation, isStored] = [new Referee(config), startOf(config), known.testFor(group)];
  let packer = new GamePacker(config, 0, GAMES_PER_APPEND);
  const flush = (): void => {
    if (packer.games > 0) appendGames(db, run, packer.finish(0));
    packer = new GamePacker(config, run.played, GAMES_PER_APPEND);
  };
  for (const { round, entries, openingPlies, moves, forfeits, notes = [] } of file.gamesOf(group)) {
    playThrough(referee, moves, forfeits, notation);
    packer.add({ referee, openingPlies, notes, effort: [] }, round, entries);
    if (isStored(packer.outcomes, packer.games - 1)) packer.dropLast();
    if (packer.games === GAMES_PER_APPEND) flush();
  }
  flush();
}

/** A group without new games leaves no trace. */
function storeGroup(db: Database, file: StagedFile, group: Group, known: KnownGames, created: string): Run {
  const { config, entries } = group;
  db.exec('SAVEPOINT new_run');
  const run = insertRun(db, 'import', config, null, created);
  for (const entry of entries) saveImportedBot(db, entry.hash, versionless(entry).base, file.path);
  addEntries(db, run.id, entries);
  if (config.isUnchecked) appendGames(db, run, packResults(config.rules.players, [...file.gamesOf(group)]));
  else appendNewGames(db, run, file, group, known);
  updateRun(db, run, { config: { ...run.config, games: run.played }, isFinished: true });
  if (run.played === 0) db.exec('ROLLBACK TO new_run');
  db.exec('RELEASE new_run');
  return run;
}

/** Within a run a label is one bot. Between runs, the bot may have been edited. */
function labelNotices(groups: readonly Group[]): string[] {
  const runOfLabel = new Map<string, number>();
  const doubtful = new Set<string>();
  for (const { run, entries } of groups) {
    for (const { label } of entries.filter((entry) => entry.hash === hashOfLabel(entry.label))) {
      if ((runOfLabel.get(label) ?? run) !== run) doubtful.add(label);
      runOfLabel.set(label, run);
    }
  }
  if (doubtful.size === 0) return [];
  return [
    `The file gives no versions, so each of these is rated as one bot over several runs: ${clip([...doubtful].join(', '), 200)}. ` +
      'If one changed between them, use an export with --details or in JSON Lines instead.',
  ];
}

function store(db: Database, file: StagedFile, { force, replace }: ImportSettings): ImportResult {
  const replaced = replace === undefined ? undefined : forOption('replace', () => removeImport(db, replace, file));
  const repeated = new Set(force ? [] : storedResults(db, file, replaced?.runs.length ?? 0));
  const [known, created] = [new KnownGames(db, listRuns(db)), new Date().toISOString()];
  const stored = file.groups
    .filter((group) => !repeated.has(group))
    .map((group) => ({ group, ...storeGroup(db, file, group, known, created) }))
    .filter(({ played }) => played > 0);
  const added = stored.reduce((sum, { played }) => sum + played, 0);
  const unchecked = stored.reduce((sum, { played, config }) => sum + (config.isUnchecked ? played : 0), 0);
  const notices = labelNotices(stored.map(({ group }) => group));
  if (repeated.size > 0)
    notices.push('The same results without moves are stored already. If these are other games, --force adds them.');
  return {
    records: file.records,
    added,
    ...(unchecked > 0 && { unchecked }),
    skipped: file.records - added,
    runs: stored.map(({ id }) => id),
    ...(replaced && { replaced }),
    ...(notices.length > 0 && { notices }),
  };
}

/** Replays and checks every record of a file, then stores all that are new, or none. */
export async function importFile(path: string, dbPath: string, settings: ImportSettings = {}): Promise<ImportResult> {
  const file = new StagedFile(path);
  try {
    await file.read(settings.games);
    const db = openDatabase(dbPath, settings.replace === undefined ? 'create' : 'open');
    return await writing(db, () => store(db, file, settings), settings.patience?.()).finally(() => db.close());
  } finally {
    file.close();
  }
}
