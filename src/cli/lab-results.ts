// How a tuning, a calibration and a suite are printed, by the command that starts one and by `resume`.
import { relative } from 'node:path';
import type { CalibrationResult } from '../lab/calibrate/calibrate.ts';
import type { SuiteResult } from '../lab/regress/regress.ts';
import { StoppedEarly, type Totals } from '../lab/steps.ts';
import type { TuningResult } from '../lab/tune/tune.ts';
import { counted } from '../numerals.ts';
import { renderCalibration } from '../report/calibration.ts';
import { writeSuiteFiles } from '../report/suite/files.ts';
import { renderSuite } from '../report/suite/text.ts';
import type { OutputFormat } from '../report/table.ts';
import { renderTuning } from '../report/tuning.ts';
import type { OutputFlags } from './flags.ts';
import { print, printJson, warn } from './output.ts';
import { reportEarlyStop } from './playing.ts';
import { formatDuration } from './progress.ts';
import { EXIT_OF_VERDICT } from './results.ts';

/** Returns the result, or after an early stop says how to go on. */
async function printResult<Result extends Totals>(
  work: Promise<Result>,
  render: (result: Result, format: OutputFormat) => string,
  flags: OutputFlags,
): Promise<Result | undefined> {
  try {
    const result = await work;
    if (flags.json) printJson(result);
    else {
      print(render(result, flags.output));
      warn(
        `Run ${result.run} (seed ${result.seed}) has ${counted(result.games, 'game')} with its steps, played in ${formatDuration(result.seconds)}.`,
      );
    }
    return result;
  } catch (error) {
    if (!(error instanceof StoppedEarly)) throw error;
    if (flags.json) printJson(error.summary);
    reportEarlyStop(error.summary, flags);
    return undefined;
  }
}

export async function printTuning(work: Promise<TuningResult>, flags: OutputFlags): Promise<void> {
  await printResult(work, renderTuning, flags);
}

export async function printCalibration(work: Promise<CalibrationResult>, flags: OutputFlags): Promise<void> {
  const result = await printResult(work, renderCalibration, flags);
  if (!result) return;
  if (flags.json || flags.output === 'csv') for (const notice of result.notices) warn(notice);
  if (result.out !== null) warn(`Wrote ${relative('.', result.out)}`);
  process.exitCode = EXIT_OF_VERDICT[result.verdict];
}

export async function printSuite(work: Promise<SuiteResult>, flags: OutputFlags): Promise<void> {
  const result = await printResult(work.then(writeSuiteFiles), renderSuite, flags);
  if (!result) return;
  warn(`Wrote ${relative('.', result.junit)} and ${relative('.', result.markdown)}`);
  process.exitCode = EXIT_OF_VERDICT[result.verdict];
}
