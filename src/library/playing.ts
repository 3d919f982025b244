import { z } from 'zod';
import { GUARD_OPTIONS, RATING_OPTIONS, SESSION_OPTIONS, type OptionRow } from '../options/table.ts';
import { REPORTED_DIFF } from '../pages/diff-file.ts';
import { REPORTED_SUITE } from '../pages/suite-files.ts';
import { CALIBRATION } from '../procedures/calibrate/calibrate.ts';
import { HISTORY } from '../procedures/history/history.ts';
import { LEAGUE } from '../procedures/league/league.ts';
import { PROBE } from '../procedures/probe/probe.ts';
import type { AnyResult, Procedure } from '../procedures/procedure.ts';
import type { SuiteOptions } from '../procedures/regress/regress.ts';
import { RESUME_OPTIONS, resumeRun, type ResumeOptions } from '../procedures/resume.ts';
import { TOURNAMENT } from '../procedures/run.ts';
import { SPRT } from '../procedures/sprt.ts';
import { TUNING } from '../procedures/tune/tune.ts';
import type { SuiteReport } from '../text/suite/text.ts';
import { withOptions } from './options.ts';
import { procedureOf, type Resumed } from './procedures.ts';

const SESSION = {
  ...SESSION_OPTIONS,
  db: z.string(),
  signal: z.instanceof(AbortSignal),
  onStart: z.function(),
  onStop: z.function(),
  onProgress: z.function(),
  onNews: z.function(),
};

function callable<Options, Result extends AnyResult>(
  procedure: Procedure<Options, Result>,
): (options: Options) => Promise<Result> {
  const checks = { ...SESSION, ...procedure.options } as Record<keyof Options, OptionRow>;
  return async (options = {} as Options) =>
    withOptions(options, checks, () => procedure.start(options), [procedure.required]);
}

/** `arena run`: plays a tournament, stores it and rates it. */
export const runTournament = callable(TOURNAMENT);
/** `arena sprt`: plays a candidate against a baseline until the games say whether it is stronger. */
export const runSprt = callable(SPRT);
/** `arena diff`: says where two bots differ, what that gains and what it costs. */
export const runDiff = callable(REPORTED_DIFF);
/** `arena tune`: tunes a bot's parameters, and tests the result. */
export const runTuning = callable(TUNING);
/** `arena calibrate`: finds or checks a ladder of levels, and writes its file. */
export const runCalibration = callable(CALIBRATION);
/** `arena probe`: tries cheap tricks against bots, from the empty board. */
export const runProbe = callable(PROBE);
/** `arena regress`: runs a suite, and writes its summaries and replays. */
export const runSuite = callable(REPORTED_SUITE) as (options?: SuiteOptions) => Promise<SuiteReport>;
/** `arena history`: rates each commit of a bot, and names those where it fell. */
export const runHistory = callable(HISTORY);
/** `arena league`, once. */
export const runLeague = callable(LEAGUE);

/** `arena resume`: finishes or extends a run of any kind. */
export async function resume(options: ResumeOptions = {}): Promise<Resumed> {
  const checks = {
    ...SESSION,
    ...GUARD_OPTIONS,
    ...RESUME_OPTIONS,
    ...RATING_OPTIONS,
    botFolder: z.string(),
    run: z.number(),
  };
  return withOptions(options, checks, () => resumeRun(options, procedureOf) as Promise<Resumed>);
}
