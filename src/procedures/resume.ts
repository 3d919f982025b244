import { DEFAULT_DB } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { optionError } from '../options/errors.ts';
import { guardsFrom, wholeRounds } from '../options/settings.ts';
import type { GUARD_OPTIONS, OptionsOf, OptionTable, RATING_OPTIONS } from '../options/table.ts';
import { withDatabase, type Database } from '../store/database.ts';
import { isRunning } from '../store/lock.ts';
import { describeOverrun } from '../store/overruns.ts';
import { getRun, listRuns, oldestFirst, updateRun, type Run } from '../store/runs.ts';
import { Session, type SessionOptions } from '../tournament/session.ts';
import type { AnyResult, Procedure } from './procedure.ts';

export const RESUME_OPTIONS = {
  games: { kind: 'number', value: 'n', help: 'a new total, to extend the run' },
} as const satisfies OptionTable;

export interface ResumeOptions
  extends SessionOptions, OptionsOf<typeof GUARD_OPTIONS & typeof RATING_OPTIONS & typeof RESUME_OPTIONS> {
  /** By default the latest that is unfinished, or with `games` the latest. */
  readonly run?: number;
}

function chooseRun(db: Database, { run: id, games }: ResumeOptions): Run {
  if (id !== undefined) {
    const run = getRun(db, id);
    if (run.isImported) throw new InputError(`Run ${id} was imported, and cannot be played on.`);
    if (run.config.isPartial)
      throw new InputError(`Run ${id} has lost games to a deletion or a merge, and cannot be played on.`);
    return run.parent === null ? run : chooseRun(db, { run: run.parent });
  }
  const runs = oldestFirst(listRuns(db)).filter(
    ({ isImported, parent, config }) => !isImported && parent === null && !config.isPartial,
  );
  const unfinished = games === undefined ? runs.filter(({ isFinished }) => !isFinished) : [];
  const run = unfinished.findLast((each) => !isRunning(db, each.id)) ?? unfinished.at(-1) ?? runs.at(-1);
  if (!run) throw new InputError('The database has no run to resume.');
  return run;
}

function newTotal(run: Run, wanted: number | undefined, isExtensible = false): number {
  if (wanted === undefined) return run.config.games;
  if (!isExtensible) throw optionError('games', `cannot change a run of "${run.kind}".`);
  const games = wholeRounds('games', wanted, run.config);
  if (games >= run.played) return games;
  throw optionError('games', `is the new total, and run ${run.id} already has ${run.played} games.`);
}

/** Takes up a stored run, with its lock, and lets the procedure of its kind finish it. */
export async function resumeRun(
  options: ResumeOptions,
  procedureOf: (run: Run) => Procedure,
): Promise<{ kind: string; result: AnyResult }> {
  const chosen = withDatabase(options.db ?? DEFAULT_DB, (db) => chooseRun(db, options));
  const procedure = procedureOf(chosen);
  const guards = guardsFrom(options, chosen.config.guards);
  return Session.with(options, guards, async (session) => {
    session.local.warmUp(chosen.config.games - chosen.played);
    const run = await session.reopen(chosen.id);
    const overrun = describeOverrun(session.db, run);
    if (overrun) throw new InputError(`${overrun} So the run has no verdict, and cannot be played on.`);
    const games = newTotal(run, options.games, procedure.isExtensible);
    procedure.checkResume?.(session.db, run, options);
    const isFinished = run.isFinished && games === run.config.games;
    if (isFinished) session.tell(`Run ${run.id} is finished already.`);
    const config = { ...run.config, guards, games, keepGoing: options.keepGoing ?? run.config.keepGoing };
    await session.write(() => updateRun(session.db, run, { config, isFinished }));
    return { kind: run.kind, result: await procedure.finish(session, run, options) };
  });
}
