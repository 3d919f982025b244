import { extname } from 'node:path';
import { pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { checkWritable, writeOutput } from '../../files/output.ts';
import { extraFieldsIn, withExtraFields } from '../../records/extra.ts';
import { recordsCsv } from '../../records/write-csv.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { findRecords, mostSeats, type GameFilter } from '../../store/search.ts';
import { defineCommand, type FlagsOf, type FlagTable } from '../define.ts';
import { GAME_FILTER_FLAGS, gameFilterFrom } from '../filters.ts';
import { DB_FLAG } from '../flags.ts';
import { warningOfLostVersions } from '../lost-versions.ts';
import { inBlocks, printStream, warn } from '../output.ts';

/** In legal bands. Such a position takes well under a millisecond. */
const USUAL_EXACT = 14;

/** Formats of tables that cannot be written. They are refused, since JSON Lines under such a name would mislead. */
const OTHER_TABLES = ['xls', 'xlsx', 'xlsm', 'ods', 'numbers', 'tab', 'psv', 'parquet', 'feather', 'arrow'];

type Format = 'jsonl' | 'csv' | 'tsv' | 'npz';

const FLAGS = {
  ...DB_FLAG,
  output: {
    kind: 'text',
    value: 'format',
    choices: ['jsonl', 'csv'],
    help: 'jsonl or csv',
    usual: 'jsonl, or a table for a .csv or .tsv file',
  },
  json: { kind: 'switch', help: 'the same as --output jsonl' },
  out: { kind: 'text', value: 'file', help: 'write here, not to stdout; gzipped if it ends in .gz' },
  details: { kind: 'switch', help: "in CSV, a last column with the bots' identities and the forfeits, for an import" },
  positions: {
    kind: 'switch',
    help: 'training data: a line for each move that a bot chose, or arrays for an .npz file',
  },
  symmetries: { kind: 'switch', help: "with --positions: each position under all of the board's symmetries" },
  exact: {
    kind: 'number',
    value: '[bands]',
    help: 'with --positions: the exact value of those with up to this many legal bands',
    refine: (option) => option.preset(`${USUAL_EXACT}`),
  },
  ...GAME_FILTER_FLAGS,
} as const satisfies FlagTable;
type Flags = FlagsOf<typeof FLAGS>;

function* jsonLines(values: Iterable<unknown>): Generator<string> {
  for (const value of values) yield `${JSON.stringify(value)}\n`;
}

function formatOfFile(path: string): Format {
  const extension = extname(path.replace(/\.gz$/i, '')).slice(1).toLowerCase();
  if (OTHER_TABLES.includes(extension))
    throw new InputError(
      `Cannot write "${path}" as .${extension}. Name a .csv, .tsv or .jsonl file, or give --output.`,
    );
  if (extension === 'csv' || extension === 'tsv') return extension;
  return /\.npz$/i.test(path) ? 'npz' : 'jsonl';
}

function formatOf({ out = '', output, json, positions, symmetries, exact }: Flags): Format {
  const format = json ? 'jsonl' : (output ?? formatOfFile(out));
  if (positions && (format === 'csv' || format === 'tsv'))
    throw new InputError('--positions writes JSON Lines, or arrays to an .npz file.');
  if (!positions && (format === 'npz' || symmetries || exact !== undefined))
    throw new InputError('--symmetries, --exact and .npz files are for training data: add --positions.');
  return format;
}

function write(text: Iterable<string>, out: string | undefined): Promise<void> {
  if (out === undefined) return printStream(text);
  // An error ends the compressed stream too, and is thrown where that is read.
  return writeOutput(out, /\.gz$/i.test(out) ? pipeline(inBlocks(text), createGzip(), () => {}) : inBlocks(text));
}

async function exportPositions(db: Database, filter: GameFilter, flags: Flags): Promise<void> {
  const { trainingData } = await import('../../analysis/training/positions.ts');
  const { pool, positions } = await trainingData(db, filter, flags);
  if (formatOf(flags) !== 'npz') return write(jsonLines(positions), flags.out);
  const [{ trainingArrays }, { writeNpz }] = await Promise.all([
    import('../../analysis/training/arrays.ts'),
    import('../../files/npz.ts'),
  ]);
  const count = await writeNpz(flags.out as string, trainingArrays(pool, flags), positions);
  return warn(`Wrote ${counted(count, 'position')} to ${flags.out}.`);
}

export default defineCommand({
  flags: FLAGS,
  examples: [
    'arena export --run 1 > games.jsonl',
    'arena export --bot greedy --out games.csv',
    'arena export --run 1 --positions --out positions.npz',
  ],
  action: (flags) =>
    withDatabase(flags.db, async (db) => {
      const { out } = flags;
      const [format, filter] = [formatOf(flags), gameFilterFrom(flags)];
      if (out !== undefined) checkWritable(out);
      if (flags.positions) return exportPositions(db, filter, flags);
      const records = withExtraFields(db, findRecords(db, filter));
      if (format === 'jsonl') return write(jsonLines(records), out);
      const rows = flags.details ? records : warningOfLostVersions(records);
      const delimiter = format === 'tsv' ? '\t' : ',';
      return write(recordsCsv(rows, mostSeats(db, filter), flags.details, delimiter, extraFieldsIn(db, filter)), out);
    }),
});
