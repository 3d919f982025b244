import { createWriteStream, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { withDatabase } from '../../store/database.ts';
import { findGames, findRecords, mostSeats, type FoundRecord } from '../../store/search.ts';
import { recordsCsv } from '../../text/records-csv.ts';
import { addGameFilterFlags, gameFilterFrom, type GameFilterFlags } from '../filters.ts';
import { addDbFlag, addExamples, choice } from '../flags.ts';
import { inBlocks, printStream } from '../output.ts';

interface Flags extends GameFilterFlags {
  readonly db: string;
  readonly output?: 'jsonl' | 'csv';
  readonly json?: boolean;
  readonly out?: string;
}

function* jsonLines(records: Iterable<FoundRecord>): Generator<string> {
  for (const record of records) yield `${JSON.stringify(record)}\n`;
}

export default function exportCommand(command: Command): void {
  addDbFlag(command);
  command
    .option('--output <format>', 'jsonl or csv (default: jsonl, or csv for a .csv file)', choice(['jsonl', 'csv']))
    .option('--json', 'the same as --output jsonl')
    .option('--out <file>', 'write here, not to stdout');
  addGameFilterFlags(command);
  addExamples(command, 'arena export --run 1 > games.jsonl', 'arena export --bot greedy --out games.csv');
  command.action((flags: Flags) =>
    withDatabase(flags.db, async (db) => {
      const { out, output = /\.csv$/i.test(out ?? '') ? 'csv' : 'jsonl' } = flags;
      const filter = gameFilterFrom(flags);
      const records = findRecords(db, filter);
      const text = output === 'csv' && !flags.json ? recordsCsv(records, mostSeats(db, filter)) : jsonLines(records);
      if (out === undefined) return printStream(text);
      if (resolve(out) === resolve(flags.db)) throw new InputError('--out names the database itself.');
      // A bad filter must fail before the file is emptied.
      findGames(db, filter).next();
      mkdirSync(dirname(out), { recursive: true });
      return pipeline(inBlocks(text), createWriteStream(out));
    }),
  );
}
