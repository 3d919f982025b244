import { stateAfter, type Pool } from '../games/index.ts';
import { inColumns } from './columns.ts';
import { printable, printableLines, TERMINAL_COLUMNS, widthOf } from './terminal.ts';

const GUTTER = 4;

/** The board after each of two moves from one position, side by side where they fit. */
export function boardsAfter(
  pool: Pool,
  before: readonly string[],
  moves: readonly [title: string, move: string][],
): string {
  const [left, right] = moves.map(([title, move]) => [
    printable(`${title}: ${move}`),
    ...printableLines(stateAfter(pool, [...before, move]).toText()).split('\n'),
  ]);
  const width = Math.max(...[...left, ...right].map(widthOf));
  if (2 * width + GUTTER > TERMINAL_COLUMNS || left.length !== right.length) return [...left, '', ...right].join('\n');
  const rows = left.map((line, row) => [line, right[row]]);
  return inColumns(rows, { gap: GUTTER, leastWidths: [width] }).join('\n');
}
