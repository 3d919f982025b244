import type { CalibrationResult } from '../lab/calibrate/calibrate.ts';
import type { Ladder } from '../lab/calibrate/ladder.ts';
import type { TargetOutcome } from '../lab/calibrate/target.ts';
import { counted, interval, percent } from '../numerals.ts';
import { paragraph } from './prose.ts';
import { columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

const CONCLUSIONS = {
  pass: 'Pass: fresh games confirm it.',
  fail: 'Fail.',
  inconclusive: 'Inconclusive: more --games may settle it.',
};

function table(titles: readonly string[], rows: readonly Cell[][], format: OutputFormat): string {
  return renderTable(columnsOf(titles, ['Bot']), rows, format);
}

function ladderTable({ levels }: Ladder, format: OutputFormat): string {
  const rows = levels.map(({ level, spec, elo, step, nodesPerMove }) => [
    level,
    spec,
    Math.round(elo),
    step && Math.round(step.elo),
    step && interval(step),
    step && step.games,
    nodesPerMove,
  ]);
  return table(['Level', 'Bot', 'Elo', 'Step', '95% interval', 'Games', 'Nodes/move'], rows, format);
}

function targetTable({ setting, target }: TargetOutcome, format: OutputFormat): string {
  const { spec, score, scoreLow, scoreHigh, games } = setting;
  const row = [spec, percent(target), percent(score), `${percent(scoreLow)} to ${percent(scoreHigh)}`, games];
  return table(['Bot', 'Target', 'Score', '95% interval', 'Games'], [row], format);
}

export function renderCalibration(result: CalibrationResult, format: OutputFormat): string {
  const figures = 'levels' in result ? ladderTable(result, format) : targetTable(result, format);
  if (format === 'csv') return figures;
  const sentences =
    result.checkRun === null
      ? [`No ladder was found in ${counted(result.games, 'game')}.`]
      : [CONCLUSIONS[result.verdict]];
  return [
    ...(result.checkRun === null ? [] : [figures]),
    ...[...result.notices, ...sentences].map((text) => paragraph(text, format)),
  ].join('\n\n');
}
