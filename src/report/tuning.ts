import { quote } from 'shell-quote';
import { placeOf } from '../lab/axis.ts';
import type { TunedParam, TuningResult } from '../lab/tune/tune.ts';
import { counted } from '../numerals.ts';
import { paragraph } from './prose.ts';
import { renderSprt } from './sprt.ts';
import { renderTable, type OutputFormat } from './table.ts';
import { printable } from './terminal.ts';

const BARS = '▁▂▃▄▅▆▇█';
const SKETCH_WIDTH = 20;
const COLUMNS = [
  { title: 'Parameter' },
  { title: 'Range' },
  { title: 'Start', align: 'right' },
  { title: 'Tuned', align: 'right' },
  { title: 'Path' },
] as const;

/** The path's height within the parameter's range. */
function sketch(param: TunedParam, values: readonly number[]): string {
  return Array.from({ length: SKETCH_WIDTH }, (_, column) => {
    const value = values[Math.round((column * (values.length - 1)) / (SKETCH_WIDTH - 1))];
    return BARS.at(Math.max(0, Math.min(BARS.length - 1, Math.floor(placeOf(param, value) * BARS.length))));
  }).join('');
}

function conclusion({ test, original }: TuningResult): string {
  if (test?.verdict === 'pass') return `The tuned bot is stronger than ${original}. Its spec:`;
  const cause = !test
    ? 'the tuning ended at the values that it began with'
    : test.identicalRounds === test.rounds
      ? 'the tuned values change no move'
      : test.verdict === 'fail'
        ? 'the tuned bot failed its test'
        : `${counted(test.games, 'game')} did not show the tuned bot to be stronger`;
  return `No gain found: ${cause}. Keep ${original}. The spec that was tried:`;
}

export function renderTuning(result: TuningResult, format: OutputFormat): string {
  const { tuned, path, test, spec } = result;
  const rows = tuned.map((param, at) => [
    param.name,
    `${param.from} to ${param.to}${param.log ? ', log' : ''}`,
    param.start,
    param.tuned,
    sketch(
      param,
      path.map(({ values }) => values[at]),
    ),
  ]);
  const table = renderTable(COLUMNS, rows, format);
  if (format === 'csv') return table;
  // shell-quote would put a backslash before each ":", "=" and ",", which no shell needs.
  const pasted = /^[\w./:=,@+-]+$/.test(spec) ? spec : quote([spec]);
  return [
    table,
    ...(test ? [`Tuned against original, on fresh openings (run ${test.run})\n${renderSprt(test, test)}`] : []),
    paragraph(conclusion(result), format),
    `    ${printable(pasted)}`,
  ].join('\n\n');
}
