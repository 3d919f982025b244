// Every table in a terminal is laid out here, by cli-table3.
import Table from 'cli-table3';
import { widthOf } from './terminal.ts';

/** cli-table3 compares each cell with all before it, so it gets the widths, and only so many lines at a time. */
const LINES_AT_A_TIME = 16;

const BORDERS = ['top', 'bottom'].flatMap((side) => [side, `${side}-left`, `${side}-mid`, `${side}-right`]);
const NO_BORDERS = Object.fromEntries(
  [...BORDERS, 'left', 'left-mid', 'mid', 'mid-mid', 'right', 'right-mid'].map((name) => [name, '']),
);
const PLAIN = { head: [], border: [], compact: true, 'padding-left': 0, 'padding-right': 0 };

export type Align = 'left' | 'right';

export interface Layout {
  /** The spaces between two columns. */
  readonly gap: number;
  /** Left by default. */
  readonly aligns?: readonly Align[];
  /** A column grows beyond this to hold its widest cell. */
  readonly leastWidths?: readonly number[];
}

export function widthsOf(lines: readonly (readonly string[])[]): number[] {
  return (lines[0] ?? []).map((_, column) => lines.reduce((most, line) => Math.max(most, widthOf(line[column])), 1));
}

/** One line of text for each list of cells. The cells must be printable, and none is wrapped or cut. */
export function inColumns(lines: readonly (readonly string[])[], { gap, aligns = [], leastWidths }: Layout): string[] {
  const colWidths = widthsOf(lines).map((width, column) => Math.max(width, leastWidths?.[column] ?? 0));
  const chars = { ...NO_BORDERS, middle: ' '.repeat(gap) };
  const laidOut: string[] = [];
  for (let first = 0; first < lines.length; first += LINES_AT_A_TIME) {
    // No cell is cut, but the mark for it is measured, and the usual one is no plain text.
    const table = new Table({ chars, truncate: '~', style: PLAIN, colWidths, colAligns: [...aligns] });
    table.push(...(lines.slice(first, first + LINES_AT_A_TIME) as string[][]));
    for (const line of table.toString().split('\n')) laidOut.push(line.trimEnd());
  }
  return laidOut;
}
