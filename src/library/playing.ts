import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { writeSuiteFiles } from '../pages/suite-files.ts';
import * as calibration from '../procedures/calibrate/calibrate.ts';
import type { CalibrateOptions } from '../procedures/calibrate/plan.ts';
import * as history from '../procedures/history/history.ts';
import * as league from '../procedures/league/league.ts';
import {
  CALIBRATE_OPTIONS,
  HISTORY_OPTIONS,
  LEAGUE_OPTIONS,
  SUITE_OPTIONS,
  TUNE_OPTIONS,
} from '../procedures/option-table.ts';
import * as suite from '../procedures/regress/regress.ts';
import * as sprt from '../procedures/sprt.ts';
import * as tuning from '../procedures/tune/tune.ts';
import type { Run, RunKind } from '../store/runs.ts';
import type { SuiteReport } from '../text/suite/text.ts';
import * as tables from '../tournament/option-table.ts';
import { resumeRun, type ResumeOptions } from '../tournament/resume.ts';
import * as tournament from '../tournament/run.ts';
import type { Session } from '../tournament/session.ts';
import { shapeOf, withOptions } from './options.ts';

const bots = z.array(z.string());
const callback = z.function();

const SESSION = {
  ...shapeOf({ ...tables.SESSION_OPTIONS, ...tables.GUARD_OPTIONS }),
  db: z.string(),
  botFolder: z.string(),
  signal: z.instanceof(AbortSignal),
  onStart: callback,
  onStop: callback,
  onProgress: callback,
  onNews: callback,
};

const PLAYING = {
  ...SESSION,
  ...shapeOf({ ...tables.POOL_OPTIONS, ...tables.OPENING_OPTIONS, ...tables.LIMIT_OPTIONS, ...tables.START_OPTIONS }),
};

const PLAY = { ...PLAYING, bots };

/** `arena run`: plays a tournament, stores it and rates it. */
export async function runTournament(options: tournament.TournamentOptions): Promise<tournament.TournamentResult> {
  const shape = { ...PLAY, ...shapeOf({ ...tables.TOURNAMENT_OPTIONS, ...tables.RATING_OPTIONS }) };
  return withOptions(options, shape, tournament.runTournament, { bots });
}

/** `arena sprt`: plays a candidate against a baseline until the games say whether it is stronger. */
export async function runSprt(options: sprt.SprtOptions): Promise<sprt.SprtResult> {
  return withOptions(options, { ...PLAY, ...shapeOf(tables.SPRT_OPTIONS) }, sprt.runSprt, { bots });
}

/** `arena tune`: tunes a bot's parameters, and tests the result. */
export async function runTuning(options: tuning.TuneOptions): Promise<tuning.TuningResult> {
  return withOptions(options, { ...PLAY, ...shapeOf(TUNE_OPTIONS) }, tuning.runTuning, { bots });
}

/** `arena calibrate`: finds or checks a ladder of levels, and writes its file. */
export async function runCalibration(options: CalibrateOptions): ReturnType<typeof calibration.runCalibration> {
  return withOptions(options, { ...PLAY, ...shapeOf(CALIBRATE_OPTIONS) }, calibration.runCalibration, { bots });
}

/** `arena regress`: runs a suite, and writes its summaries and replays. */
export async function runSuite(options: suite.SuiteOptions = {}): Promise<SuiteReport> {
  const shape = { ...SESSION, ...shapeOf(SUITE_OPTIONS), suite: z.string() };
  return writeSuiteFiles(await withOptions(options, shape, suite.runSuite));
}

/** `arena history`: rates each commit of a bot, and names those where it fell. */
export async function runHistory(options: history.HistoryOptions): Promise<history.HistoryResult> {
  const bot = z.string();
  return withOptions(options, { ...PLAYING, ...shapeOf(HISTORY_OPTIONS), bot }, history.runHistory, { bot });
}

/** `arena league`, once. */
export async function runLeague(options: league.LeagueOptions): Promise<league.LeagueResult> {
  const [folder, { botFolder: _, ...shape }] = [z.string(), PLAYING];
  return withOptions(options, { ...shape, ...shapeOf(LEAGUE_OPTIONS), folder }, league.runLeague, { folder });
}

const FINISHERS = {
  run: (session, run, { anchor }) => tournament.finishTournament(session, run, anchor),
  sprt: sprt.finishSprt,
  tune: tuning.finishTuning,
  calibrate: calibration.finishCalibration,
  history: history.finishHistory,
  league: league.finishLeague,
  regress: async (session, run) => writeSuiteFiles(await suite.finishSuite(session, run)),
} satisfies Record<
  Exclude<RunKind, 'import'>,
  (session: Session, run: Run, options: ResumeOptions) => Promise<unknown>
>;

type Kind = keyof typeof FINISHERS;
export type Resumed = { [Each in Kind]: { kind: Each; result: Awaited<ReturnType<(typeof FINISHERS)[Each]>> } }[Kind];

const RESUME = { ...SESSION, ...shapeOf({ ...tables.RESUME_OPTIONS, ...tables.RATING_OPTIONS }), run: z.number() };

/** `arena resume`: finishes or extends a run of any kind. */
export async function resume(options: ResumeOptions = {}): Promise<Resumed> {
  const finish = async (session: Session, run: Run): Promise<Resumed> =>
    ({ kind: run.kind, result: await FINISHERS[run.kind as Kind](session, run, options) }) as Resumed;
  return withOptions(options, RESUME, () => resumeRun(options, finish));
}

/** Finishes or extends a run that `runTournament` began. */
export async function resumeTournament(options: ResumeOptions = {}): Promise<tournament.TournamentResult> {
  const check = ({ id, kind }: Run): void => {
    if (kind !== 'run') throw new InputError(`Run ${id} is no tournament; "resume" takes it up.`);
  };
  return withOptions(options, RESUME, () =>
    resumeRun(options, (session, run) => FINISHERS.run(session, run, options), check),
  );
}
