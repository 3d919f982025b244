import { inColumns, widthsOf, type Align } from './columns.ts';
import { csvLines } from '../files/csv.ts';
import { printable, printableLines, TERMINAL_COLUMNS, wrap } from './terminal.ts';

export type OutputFormat = 'table' | 'csv' | 'markdown';
export type Cell = string | number | null;

export interface Column {
  readonly title: string;
  /** Left by default. Only columns on the left are wrapped. */
  readonly align?: Align;
}

/** The columns named in `texts`, by default all, stand on the left. The others hold figures. */
export function columnsOf(titles: readonly string[], texts: readonly string[] = titles): Column[] {
  return titles.map((title) => ({ title, align: texts.includes(title) ? 'left' : 'right' }));
}

/** A text column is not wrapped narrower than this, even if the table then overflows. */
const NARROWEST = 8;

/** Only CSV has a line end after the last row. Cells may hold any text; null is an empty cell. */
export function renderTable(
  columns: readonly Column[],
  rows: readonly (readonly Cell[])[],
  format: OutputFormat,
): string {
  const cells = [columns.map(({ title }) => title), ...rows].map((row) =>
    row.map((cell) => (typeof cell === 'string' ? printable(cell) : cell)),
  );
  if (format === 'csv') return csvLines(cells);
  const texts = cells.map((row) => columns.map((_, column) => String(row[column] ?? '')));
  return format === 'markdown' ? markdownTable(columns, texts) : terminalTable(columns, texts);
}

/** CSV with a column for each of these fields. */
export function csvOf<Field extends string>(
  fields: readonly Field[],
  rows: readonly Readonly<Record<Field, Cell>>[],
): string {
  const cells = rows.map((row) => fields.map((field) => row[field]));
  return renderTable(columnsOf(fields), cells, 'csv');
}

/** Keeps printable text from being read as Markdown or HTML. */
function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|~&$]|(?<![^\s#])#/g, '\\$&');
}

function markdownTable(columns: readonly Column[], texts: readonly string[][]): string {
  const [head, ...body] = texts.map((row) => row.map(escapeMarkdown));
  const rule = columns.map(({ align }) => (align === 'right' ? '---:' : '---'));
  return [head, rule, ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function terminalTable(columns: readonly Column[], texts: readonly string[][]): string {
  const natural = widthsOf(texts);
  const gap = totalWidth(natural, 2) <= TERMINAL_COLUMNS ? 2 : 1;
  const widths = narrowed(columns, natural, gap);
  const rule = widths.map((width) => '-'.repeat(width));
  // cli-table3's own wrapping cuts off a word that is wider than its column.
  const lines = texts.toSpliced(1, 0, rule).flatMap((row) => {
    const cells = row.map((text, column) => wrap(text, widths[column]));
    const length = Math.max(...cells.map((cell) => cell.length));
    return Array.from({ length }, (_, line) => cells.map((cell) => cell[line] ?? ''));
  });
  return inColumns(lines, { gap, aligns: columns.map(({ align = 'left' }) => align) }).join('\n');
}

function totalWidth(widths: readonly number[], gap: number): number {
  return widths.reduce((sum, width) => sum + width + gap, -gap);
}

/** Caps the text columns at the largest width that lets the table fit. */
function narrowed(columns: readonly Column[], natural: readonly number[], gap: number): number[] {
  for (let cap = TERMINAL_COLUMNS; ; cap--) {
    const widths = natural.map((width, column) => (columns[column].align === 'right' ? width : Math.min(width, cap)));
    if (cap === NARROWEST || totalWidth(widths, gap) <= TERMINAL_COLUMNS) return widths;
  }
}

/** Sentences, which may hold users' text. */
export function paragraph(text: string, format: OutputFormat = 'table'): string {
  return format === 'markdown' ? escapeMarkdown(printable(text)) : wrap(printable(text)).join('\n');
}

/** A sentence, and below it lines such as an error's. Indented, they are code to Markdown too. */
export function withDetail(sentence: string, detail: string, format: OutputFormat): string {
  return [paragraph(sentence, format), printableLines(detail).replaceAll(/^/gm, '    ')].join(
    format === 'markdown' ? '\n\n' : '\n',
  );
}
