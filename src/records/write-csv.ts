import { describeLimits } from '../match/limits.ts';
import type { GameRecord } from '../match/record.ts';
import { csvLines } from '../files/csv.ts';
import { isKnownColumn } from './read-csv.ts';

const ROWS_AT_ONCE = 500;

type Column = readonly [name: string, cellOf: (record: GameRecord) => unknown];

function detailsOf({ gameHash, bots, forfeits: all, trial, unchecked, sport, colours }: GameRecord): string {
  const forfeits = all.length > 0 ? all : undefined;
  return JSON.stringify({ gameHash, bots, forfeits, trial, unchecked, sport, colours });
}

const cellOf = (value: unknown): unknown =>
  typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);

function columnsOfSeat(seat: number): Column[] {
  return [
    [`bot${seat}`, ({ seats }) => seats[seat]],
    [`score${seat}`, ({ scores }) => scores[seat]],
    [`rank${seat}`, ({ ranks }) => ranks[seat]],
    [`forfeit${seat}`, ({ forfeits }) => forfeits.find((forfeit) => forfeit.seat === seat)?.reason],
  ];
}

/** One row a game, with columns for `seats` seats, and `withDetails` as JSON what else an import needs. */
export function* recordsCsv(
  records: Iterable<GameRecord>,
  seats: number,
  withDetails = false,
  delimiter = ',',
  extraFields: readonly string[] = [],
): Generator<string> {
  const columns: Column[] = [
    ...(['id', 'run', 'index', 'round', 'game'] as const).map((name): Column => [name, (record) => record[name]]),
    ['rules', ({ rules }) => Array.from(Object.entries(rules), (pair) => pair.join('=')).join(' ')],
    ['limits', ({ limits }) => describeLimits(limits)],
    ...Array.from({ length: seats }, (_, seat) => columnsOfSeat(seat)).flat(),
    ['openingPlies', ({ openingPlies }) => openingPlies],
    ['moves', ({ moves }) => moves.join(' ')],
  ];
  for (const name of extraFields.filter((each) => !isKnownColumn(each))) {
    const valueOf = (record: object): unknown => new Map(Object.entries(record)).get(name) ?? '';
    columns.push([name, (record) => cellOf(valueOf(record))]);
  }
  if (withDetails) columns.push(['details', detailsOf]);
  const rows: unknown[][] = [columns.map(([name]) => name)];
  for (const record of records) {
    rows.push(columns.map(([, cellIn]) => cellIn(record)));
    if (rows.length === ROWS_AT_ONCE) yield csvLines(rows.splice(0), delimiter);
  }
  yield csvLines(rows, delimiter);
}
