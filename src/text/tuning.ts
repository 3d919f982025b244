import { counted } from '../base/numerals.ts';
import { placeOf } from '../procedures/axis.ts';
import { isStop } from '../procedures/steps.ts';
import type { TunedParam, TuningResult } from '../procedures/tune/tune.ts';
import { judged } from '../procedures/verdicts.ts';
import { listRuns } from '../store/runs.ts';
import { renderForfeits } from './forfeits.ts';
import type { Presentation } from './presentation.ts';
import { renderSprtFigures } from './sprt.ts';
import { columnsOf, paragraph, renderTable, type OutputFormat } from './table.ts';
import { forShell } from './terminal.ts';

const BARS = '▁▂▃▄▅▆▇█';
const SKETCH_WIDTH = 20;
const COLUMNS = columnsOf(['Parameter', 'Range', 'Start', 'Tuned', 'Path'], ['Parameter', 'Range', 'Path']);

/** The path's height within the parameter's range. */
function sketch(param: TunedParam, at: number, path: TuningResult['path']): string {
  return Array.from({ length: SKETCH_WIDTH }, (_, column) => {
    const value = path[Math.round((column * (path.length - 1)) / (SKETCH_WIDTH - 1))].values[at];
    return BARS.at(Math.max(0, Math.min(BARS.length - 1, Math.floor(placeOf(param, value) * BARS.length))));
  }).join('');
}

function causeOfNoGain(test: TuningResult['test']): string {
  if (!test) return 'the tuning ended at the values that it began with';
  if (test.verdict === 'fail') return 'the games favour no gain over a gain';
  if (test.reason === 'forfeits')
    return "the tuned bot's lead rests on the original's forfeits, which --keep-going would accept";
  if (test.identicalRounds === test.rounds) return 'the tuned values change no move';
  if (test.reason === 'duplicates') return 'the test used up its openings, so it needs more of them';
  return `${counted(test.games, 'game')} did not show the tuned bot to be stronger`;
}

/** A tuning that finds no gain has done its job, so no word here is a test's "Fail" or "Inconclusive". */
function conclusion({ improved, test, original }: TuningResult, isOpen: boolean): string {
  if (isOpen) return `The tuning is not finished, so keep ${original} for now. The spec so far:`;
  if (improved) return `The tuned bot is stronger than ${original}. Its spec:`;
  return `No gain found: ${causeOfNoGain(test)}. Keep ${original}. The spec that was tried:`;
}

export function renderTuning(result: TuningResult, format: OutputFormat, isOpen = isStop(result)): string {
  const { tuned, path, test, spec } = result;
  const rows = tuned.map((param, at) => [
    param.name,
    `${param.from} to ${param.to}${param.log ? ', log' : ''}`,
    param.start,
    param.tuned,
    sketch(param, at, path),
  ]);
  const table = renderTable(COLUMNS, rows, format);
  if (format === 'csv') return table;
  return [
    table,
    ...(test ? [`Tuned against original, in fresh games (run ${test.run})\n${renderSprtFigures(test, test)}`] : []),
    ...renderForfeits(result.forfeitsByBot, format),
    paragraph(conclusion(result, isOpen), format),
    `    ${forShell(spec)}`,
  ].join('\n\n');
}

export const TUNING_PRESENTATION: Presentation<TuningResult> = {
  title: 'tuning',
  render: (result, output) => renderTuning(result, output),
  outcomeOf(db, { id }) {
    const tests = listRuns(db, { runs: [id] }).filter(({ parent }) => parent === id);
    const hasGained = judged(db, tests).some(({ verdict }) => verdict === 'pass');
    return hasGained ? { word: 'gain', tone: 'pass' } : { word: 'no gain' };
  },
};
