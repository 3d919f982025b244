import { relative } from 'node:path';
import { counted, interval, percent } from '../base/numerals.ts';
import { describePool } from '../games/index.ts';
import type { CalibrationResult, PoolCalibration, StoppedCalibration } from '../procedures/calibrate/calibrate.ts';
import { poolsOf } from '../procedures/calibrate/file.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { renderProbed } from './probe.ts';
import { paragraph, columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

const CONCLUSIONS = {
  pass: 'Pass: fresh games confirm these settings.',
  fail: 'Fail.',
  inconclusive: 'Inconclusive: these games do not settle it.',
};

function table(titles: readonly string[], rows: readonly Cell[][], format: OutputFormat): string {
  return renderTable(columnsOf(titles, ['Rules', 'Name', 'Bot', 'Opponent']), rows, format);
}

const MATCH_TITLES = ['Against old', 'Its interval'];
const LEVEL_TITLES = ['Level', 'Name', 'Bot', 'Elo', 'Step', '95% interval', 'Games', 'Nodes/move', ...MATCH_TITLES];
const TARGET_TITLES = ['Bot', 'Target', 'Score', '95% interval', 'Games'];

function rowsOf(pool: PoolCalibration): Cell[][] {
  if ('setting' in pool) {
    const { spec, score, scoreLow, scoreHigh, games } = pool.setting;
    return [[spec, percent(pool.target), percent(score), `${percent(scoreLow)} to ${percent(scoreHigh)}`, games]];
  }
  return pool.levels.map(({ level, name = null, spec, elo, step, nodesPerMove, match }) => {
    const ofStep = step ? [Math.round(step.elo), interval(step), step.games] : [null, null, null];
    const ofMatch = match ? [Math.round(match.elo), interval(match)] : [null, null];
    return [level, name, spec, Math.round(elo), ...ofStep, nodesPerMove, ...ofMatch];
  });
}

/** Without the columns that it has no use for. */
function resultTable(pools: readonly PoolCalibration[], format: OutputFormat): string {
  const titles = ['Rules', ...('setting' in pools[0] ? TARGET_TITLES : LEVEL_TITLES)];
  const rows = pools.flatMap((pool) =>
    rowsOf(pool).map((row) => [pools.length > 1 ? describePool(pool) : null, ...row]),
  );
  // CSV is read by programs, which need the nodes whatever the bot.
  const optional = new Set(['Rules', 'Name', ...MATCH_TITLES, ...(format === 'csv' ? [] : ['Nodes/move'])]);
  const shown = <T>(row: T[]): T[] =>
    row.filter((_, column) => !optional.has(titles[column]) || rows.some((each) => each[column] !== null));
  return table(shown(titles), rows.map(shown), format);
}

/** CSV has one table. For people each set of rules has its own, which leaves room for the specs. */
function resultTables(pools: readonly PoolCalibration[], format: OutputFormat): string {
  if (format === 'csv' || pools.length === 1) return resultTable(pools, format);
  const found = pools.filter(({ checkRun }) => checkRun !== null);
  return found.flatMap((pool) => [paragraph(describePool(pool), format), resultTable([pool], format)]).join('\n\n');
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
  const pools = poolsOf(result);
  const isFound = pools.some(({ checkRun }) => checkRun !== null);
  const conclusion = isFound
    ? CONCLUSIONS[result.verdict]
    : `Fail: no ladder was found in ${counted(result.games, 'game')}.`;
  return [resultTables(pools, format), isFound, [...result.notices, conclusion]];
}

function renderCalibration(result: CalibrationResult | StoppedCalibration, format: OutputFormat): string {
  const [figures, hasFigures, sentences] = partsOf(result, format);
  if (format === 'csv') return figures;
  const probe = 'probe' in result ? result.probe : undefined;
  return [
    ...(hasFigures ? [figures] : []),
    ...renderForfeits(result.forfeitsByBot, format),
    ...sentences.map((text) => paragraph(text, format)),
    ...(probe?.exploits.length ? ['Apart from that, a quick probe found cheap tricks that work:'] : []),
    ...(probe ? renderProbed(probe, format) : []),
  ].join('\n\n');
}

export const CALIBRATION_PRESENTATION: Presentation<CalibrationResult | StoppedCalibration> = {
  title: 'calibration',
  render: renderCalibration,
  remarks(result, { isData }) {
    if ('measurements' in result) return [];
    const { out, yardstick } = result;
    const beside =
      yardstick === undefined ? '' : ` and its yardstick ${relative('.', yardstick)}. Keep the two together.`;
    return [...(isData ? result.notices : []), ...(out === null ? [] : [`Wrote ${relative('.', out)}${beside}`])];
  },
  verdictOf: (result) => ('measurements' in result ? undefined : result.verdict),
};
