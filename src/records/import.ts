import { clip, forOption, InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import type { Move, State } from '../games/contract.ts';
import { isSport, startOf, type GameId } from '../games/index.ts';
import { EFFORT } from '../match/match.ts';
import { GamePacker } from '../match/played.ts';
import type { MoveNote } from '../match/record.ts';
import { Referee } from '../match/referee.ts';
import { playThrough } from '../match/verify.ts';
import { versionless } from '../roster/names.ts';
import { hashOfLabel } from '../roster/players.ts';
import { appendGames } from '../store/append.ts';
import { saveImportedBot } from '../store/bots.ts';
import { openDatabase, type Database } from '../store/database.ts';
import { KnownGames } from '../store/known-games.ts';
import { resolveOldHashes } from '../store/old-hashes.ts';
import { packResults } from '../store/results.ts';
import { addEntries, entriesOf, insertRun, listRuns, updateRun, type Run } from '../store/runs.ts';
import { writing, type WaitHooks } from '../store/writing.ts';
import { removeImport, storedResults, type Replaced } from './repeats.ts';
import { StagedFile, type Group } from './staging.ts';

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
  readonly replaced?: Replaced;
  /** Only where there are any: what the file left in doubt, and how that was settled. */
  readonly notices?: readonly string[];
}

export interface ImportSettings {
  readonly games?: readonly GameId[];
  /** Names to take as sports. */
  readonly sport?: readonly string[];
  /** Add every result without moves, whatever is stored. */
  readonly force?: boolean;
  /** A run of the earlier import that the file takes the place of. */
  readonly replace?: number;
  readonly waitHooks?: () => WaitHooks;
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
    packer.add({ referee, openingPlies, notes, effort: effortIn(notes, moves, notation) }, round, entries);
    if (isStored(packer.outcomes, packer.games - 1)) packer.dropLast();
    if (packer.games === GAMES_PER_APPEND) flush();
  }
  flush();
}

/** Stores a group as a run, and takes that back if it has no new games. */
function storeGroup(db: Database, file: StagedFile, group: Group, known: KnownGames, created: string): Run {
  const { config, entries } = group;
  db.exec('SAVEPOINT new_run');
  const run = insertRun(db, 'import', config, null, created);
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

function store(db: Database, file: StagedFile, { force, replace }: ImportSettings): ImportResult {
  const replaced = replace === undefined ? undefined : forOption('replace', () => removeImport(db, replace, file));
  checkSpellings(db, file);
  db.exec('SAVEPOINT new_games');
  for (const entry of file.groups.flatMap(({ entries }) => entries))
    saveImportedBot(db, entry.hash, versionless(entry).base, file.path);
  resolveOldHashes(db);
  const repeated = new Set(force ? [] : storedResults(db, file, replaced?.runs.length ?? 0));
  const [known, created] = [new KnownGames(db, listRuns(db)), new Date().toISOString()];
  const stored = file.groups
    .filter((group) => !repeated.has(group))
    .map((group) => ({ group, ...storeGroup(db, file, group, known, created) }))
    .filter(({ played }) => played > 0);
  db.exec('DELETE FROM bots WHERE code IS NULL AND hash NOT IN (SELECT hash FROM entries)');
  const added = stored.reduce((sum, { played }) => sum + played, 0);
  if (added === 0) db.exec('ROLLBACK TO new_games');
  const unchecked = stored.reduce((sum, { played, config }) => sum + (config.isUnchecked ? played : 0), 0);
  const notices = labelNotices(stored.map(({ group }) => group));
  if (stored.some(({ config }) => config.isPlayedOn))
    notices.push('A match that was played on from a position is stored, but not rated.');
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
    await file.read(settings.games, settings.sport);
    const db = openDatabase(dbPath, settings.replace === undefined ? 'create' : 'open');
    return await writing(db, () => store(db, file, settings), settings.waitHooks?.()).finally(() => db.close());
  } finally {
    file.close();
  }
}
