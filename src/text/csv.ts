import { stringify } from 'csv-stringify/sync';

/** As RFC 4180 has it. */
export const CSV_LINE_END = '\r\n';

/** Every row has its line end, the last one too. Text that a spreadsheet would run as a formula stays text. */
export function csvLines(rows: unknown[][], delimiter = ','): string {
  return stringify(rows, { delimiter, escape_formulas: true, record_delimiter: CSV_LINE_END, quoted_match: /[\r\n]/ });
}
