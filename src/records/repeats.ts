// What to do about a file that may repeat an earlier one: skip it, refuse it, or put it in that one's place.
import { isDeepStrictEqual } from 'node:util';
import { clip, InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { outcomesOf } from '../match/played.ts';
import { chunksOf } from '../store/chunks.ts';
import { sql, type Database } from '../store/database.ts';
import { applyDeletion } from '../store/delete.ts';
import { KnownResults } from '../store/known-results.ts';
import { recordReader } from '../store/records.ts';
import { packResults } from '../store/results.ts';
import { getRun, listRuns, type Run } from '../store/runs.ts';
import type { Group, StagedFile } from './staging.ts';

export interface Replaced {
  readonly runs: readonly number[];
  readonly games: number;
}

function runsNamed(runs: readonly number[]): string {
  return `run${runs.length > 1 ? 's' : ''} ${clip(runs.join(', '), 200)}`;
}

/** One file may be stored in parts with rounds of their own. Replacing one with the whole would count the others twice. */
function checkNoOtherPart(db: Database, replaced: readonly Run[], file: StagedFile): void {
  const roundsOf = (run: Run): number[] =>
    Array.from(chunksOf(db, run)).flatMap(({ outcomes }) => [...outcomes.rounds]);
  const groups = file.groups.filter(({ config }) => config.isUnchecked);
  const inFile = new Set(groups.flatMap((group) => Array.from(file.gamesOf(group), ({ round }) => round)));
  const inReplaced = new Set(replaced.flatMap(roundsOf));
  const parts = new KnownResults(db, listRuns(db)).runsSharingPlayers(groups).filter((id) => {
    const rounds = roundsOf(getRun(db, id));
    return rounds.some((round) => inFile.has(round)) && !rounds.some((round) => inReplaced.has(round));
  });
  if (parts.length === 0) return;
  throw new InputError(
    `"${file.path}" also covers the rounds of ${runsNamed(parts)}, whose results would count twice. ` +
      `First remove them with "arena delete --run ${parts.join()}".`,
  );
}

/** Deletes all runs of the import that made run `id`. */
export function removeImport(db: Database, id: number, file: StagedFile): Replaced {
  const { isImported, created } = getRun(db, id);
  if (!isImported) throw new InputError(`Run ${id} was played here, and --replace takes only an imported run.`);
  const earlier = listRuns(db).filter((run) => run.isImported && run.created === created);
  const [runs, games] = [earlier.map((run) => run.id), earlier.reduce((sum, { played }) => sum + played, 0)];
  if (runs.length > file.groups.length) {
    throw new InputError(
      `That import made ${runsNamed(runs)}, and "${file.path}" holds the games of ${counted(file.groups.length, 'run')}. ` +
        `To replace only a part, first remove it with "arena delete --run ${id}".`,
    );
  }
  checkNoOtherPart(db, earlier, file);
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
export function storedResults(db: Database, file: StagedFile, replacedRuns: number): Group[] {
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
