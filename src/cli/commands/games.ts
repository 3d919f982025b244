import { FIGURE_TITLES } from '../../match/course.ts';
import { recordsCsv } from '../../records/write-csv.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { findRecords, mostSeats, withRatedNames, type FoundRecord, type GameFilter } from '../../store/search.ts';
import { describeResult } from '../../text/record-text.ts';
import { columnsOf, renderTable, type OutputFormat } from '../../text/table.ts';
import { defineCommand } from '../define.ts';
import { GAME_FILTER_FLAGS, gameFilterFrom } from '../filters.ts';
import { OUTPUT_FLAGS } from '../flags.ts';
import { warningOfLostVersions } from '../lost-versions.ts';
import { print, printStream, warn } from '../output.ts';

/** For people. JSON and CSV have no limit unless one is given. */
const TABLE_ROWS = 30;

function* asJson(records: Iterable<FoundRecord>): Generator<string> {
  let separator = '';
  yield '{"games":[';
  for (const record of records) {
    yield separator + JSON.stringify(record);
    separator = ',\n';
  }
  yield ']}\n';
}

function printTable(db: Database, filter: GameFilter, output: OutputFormat): void {
  const { limit = TABLE_ROWS, offset = 0, upsets, sort } = filter;
  const found = [...findRecords(db, { ...filter, limit: limit + 1 })];
  const texts = ['Game', 'Seats and scores', 'Result'];
  const columns = columnsOf(
    ['Id', 'Run', ...texts, ...(upsets ? ['Elo gap'] : []), ...(sort ? [FIGURE_TITLES[sort]] : [])],
    texts,
  );
  const rows = withRatedNames(db, filter, found.slice(0, limit)).map((record) => {
    const seats = record.seats.map((label, seat) => `${label} ${record.scores[seat]}`).join(', ');
    const figures = [...(upsets ? [Math.round(record.upset ?? 0)] : []), record.figure ?? null];
    return [record.id, record.run, record.game, seats, describeResult(record), ...figures];
  });
  if (found.length === 0) warn('No stored games match.');
  else print(renderTable(columns, rows, output));
  if (found.length > limit) warn(`There are more: add --offset ${offset + limit}, or a higher --limit.`);
}

export default defineCommand({
  flags: { ...OUTPUT_FLAGS, ...GAME_FILTER_FLAGS },
  examples: [
    'arena games --bot greedy --result loss --max-margin -10',
    'arena games --upsets --limit 5',
    'arena games --sort comeback --position "a1-a4 a1-d4"',
  ],
  action: (flags) =>
    withDatabase(flags.db, async (db) => {
      const filter = gameFilterFrom(flags);
      if (flags.json) await printStream(asJson(findRecords(db, filter)));
      else if (flags.output === 'csv')
        await printStream(recordsCsv(warningOfLostVersions(findRecords(db, filter)), mostSeats(db, filter)));
      else printTable(db, filter, flags.output);
    }),
});
