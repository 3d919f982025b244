import { stringify } from 'csv-stringify/sync';

/** As RFC 4180 has it. */
export const CSV_LINE_END = '\r\n';

// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
// Text that starts with apostrophes of its own gets one more, so that reading it back is exact.
const FORMULA = /^'*[-=+@\t\r－＝＋＠]/;

function guardFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unguardFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** Every row has its line end, the last one too. */
export function csvLines(rows: unknown[][], delimiter = ','): string {
  const cast = { string: guardFormula };
  return stringify(rows, { delimiter, cast, record_delimiter: CSV_LINE_END, quoted_match: /[\r\n]/ });
}
