// The rows of a table that is separated by commas, semicolons or tabs, each with the line on which it starts.
import { Parser, type CsvError } from 'csv-parse';
import { unguardFormula } from './csv.ts';

const DELIMITERS = [',', ';', '\t'];

interface CsvRow {
  readonly line: number;
  readonly cells: readonly string[];
  readonly delimiter: string;
  /** Why the row cannot be read. No other follows it. */
  readonly problem?: string;
}

function isEmpty(text: string): boolean {
  return /^[\s,;]*$/.test(text);
}

/** A quote that is left open runs on until the next quote, the limit or the end of the file. */
function describeProblem({ code, index }: CsvError, maxRowMb: number): string {
  const cell = `Cell ${Number(index) + 1}`;
  if (code === 'INVALID_OPENING_QUOTE') return `${cell} has a quote inside. Put it in quotes, and double that one.`;
  if (code === 'CSV_MAX_RECORD_SIZE') return `${cell} opens a quote that is not closed within ${maxRowMb} MB.`;
  return `${cell} opens a quote that is not closed at the end of the cell.`;
}

/** Takes the file's lines in batches, and leaves out empty rows. */
export async function* csvRows(batches: AsyncIterable<readonly string[]>, maxRowMb: number): AsyncGenerator<CsvRow> {
  const rows: CsvRow[] = [];
  let [linesBefore, linesParsed] = [0, 0];
  let delimiter = ',';
  const nextLine = (): number => linesBefore + linesParsed + 1;
  const parserFor = (header: string): Parser =>
    new Parser({
      delimiter: (delimiter = DELIMITERS.find((each) => header.includes(each)) ?? ','),
      record_delimiter: '\n',
      trim: true,
      relax_column_count: true,
      max_record_size: maxRowMb * 2 ** 20,
      // A stream drops the rows that it still holds when it fails, and an earlier fault may be among them.
      on_record: (cells, { lines }) => {
        if (!cells.every(isEmpty)) rows.push({ line: nextLine(), cells: cells.map(unguardFormula), delimiter });
        linesParsed = lines;
        return null;
      },
    }).on('error', () => {});
  let parser: Parser | undefined;
  let error: unknown;
  for await (const batch of batches) {
    const first = parser ? 0 : batch.findIndex((line) => !isEmpty(line));
    const lines = first < 0 ? [] : batch.slice(first);
    linesBefore += batch.length - lines.length;
    if (lines.length === 0) continue;
    const writer = (parser ??= parserFor(lines[0]));
    error = await new Promise((resolve) => writer.write(`${lines.join('\n')}\n`, resolve));
    if (error) break;
    yield* rows.splice(0);
  }
  if (parser && !error) error = await new Promise((resolve) => parser.end(resolve));
  yield* rows;
  if (error) yield { line: nextLine(), cells: [], delimiter, problem: describeProblem(error as CsvError, maxRowMb) };
}
