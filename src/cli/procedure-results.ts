// How each procedure with steps is printed, by the command that starts one and by `resume`.
import { relative } from 'node:path';
import { counted, formatDuration } from '../base/numerals.ts';
import type { CalibrationResult, StoppedCalibration } from '../procedures/calibrate/calibrate.ts';
import type { HistoryResult } from '../procedures/history/history.ts';
import type { LeagueResult } from '../procedures/league/league.ts';
import type { SuiteResult } from '../procedures/regress/regress.ts';
import { isStop, type Totals } from '../procedures/steps.ts';
import type { TuningResult } from '../procedures/tune/tune.ts';
import { renderCalibration } from '../text/calibration.ts';
import { writeSuiteFiles } from '../pages/suite-files.ts';
import { renderHistory } from '../text/history.ts';
import { renderBroken, renderLeague } from '../text/league.ts';
import { renderSuite } from '../text/suite/text.ts';
import type { OutputFormat } from '../text/table.ts';
import { renderTuning } from '../text/tuning.ts';
import type { OutputFlags } from './flags.ts';
import { print, printJson, warn, warnOfForfeits } from './output.ts';
import { reportEarlyStop } from './playing.ts';
import { EXIT_OF_VERDICT } from './results.ts';

/** Prints a result, whole or so far. Returns whether it is whole; otherwise it has said how to go on. */
function printResult<Result extends Totals>(
  result: Result,
  render: (result: Result, format: OutputFormat) => string,
  flags: OutputFlags,
): boolean {
  if (flags.json) printJson(result);
  else print(render(result, flags.output));
  warnOfForfeits(result.forfeitsByBot, flags);
  if (isStop(result)) return !reportEarlyStop(result, flags);
  const { run, seed, games, seconds } = result;
  if (!flags.json) {
    warn(
      `Run ${run} (seed ${seed}) has ${counted(games, 'game')} with its steps, played in ${formatDuration(seconds)}.`,
    );
  }
  return true;
}

export function printTuning(result: TuningResult, flags: OutputFlags): void {
  printResult(result, renderTuning, flags);
}

export function printHistory(result: HistoryResult, flags: OutputFlags): void {
  printResult(result, renderHistory, flags);
  if (flags.json || flags.output === 'csv') for (const notice of result.notices) warn(notice);
}

export function printLeague(result: LeagueResult, flags: OutputFlags & { readonly details?: boolean }): void {
  printResult(result, (league, format) => renderLeague(league, format, flags.details ?? false), flags);
  if (!flags.json && flags.output === 'csv') for (const block of renderBroken(result, 'table')) warn(block);
}

export function printCalibration(result: CalibrationResult | StoppedCalibration, flags: OutputFlags): void {
  printResult(result, renderCalibration, flags);
  if ('measurements' in result) return;
  if (flags.json || flags.output === 'csv') for (const notice of result.notices) warn(notice);
  if (result.out !== null) warn(`Wrote ${relative('.', result.out)}`);
  process.exitCode = EXIT_OF_VERDICT[result.verdict];
}

/** The files are written after a stop too, lest those of an earlier pass be taken for this run's. */
export async function printSuite(result: SuiteResult, flags: OutputFlags): Promise<void> {
  if (printResult(await writeSuiteFiles(result), renderSuite, flags))
    process.exitCode = EXIT_OF_VERDICT[result.verdict];
  warn(`Wrote ${relative('.', result.junit)} and ${relative('.', result.markdown)}`);
}
