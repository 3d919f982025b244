import { relative } from 'node:path';
import { counted, interval, percent } from '../base/numerals.ts';
import type { CalibrationResult, StoppedCalibration } from '../procedures/calibrate/calibrate.ts';
import type { Ladder } from '../procedures/calibrate/ladder.ts';
import type { TargetOutcome } from '../procedures/calibrate/target.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { paragraph, columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

const CONCLUSIONS = {
  pass: 'Pass: fresh games confirm these settings.',
  fail: 'Fail.',
  inconclusive: 'Inconclusive: these games do not settle it.',
};

function table(titles: readonly string[], rows: readonly Cell[][], format: OutputFormat): string {
  return renderTable(columnsOf(titles, ['Name', 'Bot', 'Opponent']), rows, format);
}

function ladderTable({ levels }: Ladder, format: OutputFormat): string {
  const titles = ['Level', 'Name', 'Bot', 'Elo', 'Step', '95% interval', 'Games', 'Nodes/move'];
  const rows = levels.map(({ level, name = null, spec, elo, step, nodesPerMove }) => {
    const ofStep = step ? [Math.round(step.elo), interval(step), step.games] : [null, null, null];
    return [level, name, spec, Math.round(elo), ...ofStep, nodesPerMove];
  });
  const isHidden: Record<string, boolean | undefined> = {
    Name: levels.every(({ name }) => name === undefined),
    // CSV is read by programs, which need every column.
    'Nodes/move': format !== 'csv' && !levels.some(({ nodesPerMove }) => nodesPerMove),
  };
  const shown = <T>(row: T[]): T[] => row.filter((_, column) => !isHidden[titles[column]]);
  return table(shown(titles), rows.map(shown), format);
}

function targetTable({ setting, target }: TargetOutcome, format: OutputFormat): string {
  const { spec, score, scoreLow, scoreHigh, games } = setting;
  const row = [spec, percent(target), percent(score), `${percent(scoreLow)} to ${percent(scoreHigh)}`, games];
  return table(['Bot', 'Target', 'Score', '95% interval', 'Games'], [row], format);
}

function measurementsTable({ measurements }: StoppedCalibration, format: OutputFormat): string {
  const rows = measurements.map((each) => [each.bot, each.opponent, Math.round(each.elo), interval(each), each.games]);
  return table(['Bot', 'Opponent', 'Lead', '95% interval', 'Games'], rows, format);
}

/** The table, whether it is worth showing beside prose, and the sentences after it. */
function partsOf(result: CalibrationResult | StoppedCalibration, format: OutputFormat): [string, boolean, string[]] {
  if ('measurements' in result) {
    const isMeasured = result.measurements.length > 0;
    const finding = isMeasured ? 'This is what it has measured so far.' : 'It has measured nothing yet.';
    return [measurementsTable(result, format), isMeasured, [`The calibration is not finished. ${finding}`]];
  }
  const figures = 'levels' in result ? ladderTable(result, format) : targetTable(result, format);
  const conclusion =
    result.checkRun === null
      ? `Fail: no ladder was found in ${counted(result.games, 'game')}.`
      : CONCLUSIONS[result.verdict];
  return [figures, result.checkRun !== null, [...result.notices, conclusion]];
}

function renderCalibration(result: CalibrationResult | StoppedCalibration, format: OutputFormat): string {
  const [figures, hasFigures, sentences] = partsOf(result, format);
  if (format === 'csv') return figures;
  return [
    ...(hasFigures ? [figures] : []),
    ...renderForfeits(result.forfeitsByBot, format),
    ...sentences.map((text) => paragraph(text, format)),
  ].join('\n\n');
}

export const CALIBRATION_PRESENTATION: Presentation<CalibrationResult | StoppedCalibration> = {
  title: 'calibration',
  render: renderCalibration,
  remarks(result, { isData }) {
    if ('measurements' in result) return [];
    return [...(isData ? result.notices : []), ...(result.out === null ? [] : [`Wrote ${relative('.', result.out)}`])];
  },
  verdictOf: (result) => ('measurements' in result ? undefined : result.verdict),
};
