import { stringify } from 'csv-stringify/sync';
import { guardFormula } from './formulas.ts';

/** As RFC 4180 has it. */
export const CSV_LINE_END = '\r\n';

/** Every row has its line end, the last one too. */
export function csvLines(rows: unknown[][], delimiter = ','): string {
  const cast = { string: guardFormula };
  return stringify(rows, { delimiter, cast, record_delimiter: CSV_LINE_END, quoted_match: /[\r\n]/ });
}
