import { describeLimits } from '../match/limits.ts';
import type { GameRecord } from '../match/record.ts';
import { csvLines } from '../files/csv.ts';

const ROWS_AT_ONCE = 500;

function detailsOf({ gameHash, bots, forfeits, trial, unchecked, colours }: GameRecord): string {
  return JSON.stringify({
    gameHash,
    bots,
    forfeits: forfeits.length > 0 ? forfeits : undefined,
    trial,
    unchecked,
    colours,
  });
}

/** One row a game, with columns for `seats` seats, and `withDetails` as JSON what else an import needs. */
export function* recordsCsv(
  records: Iterable<GameRecord>,
  seats: number,
  withDetails = false,
  delimiter = ',',
): Generator<string> {
  const perSeat = <T>(cells: (seat: number) => T[]): T[] =>
    Array.from({ length: seats }, (_, seat) => cells(seat)).flat();
  const seatColumns = perSeat((seat) => ['bot', 'score', 'rank', 'forfeit'].map((column) => `${column}${seat}`));
  const rows: unknown[][] = [
    [
      'id',
      'run',
      'index',
      'round',
      'game',
      'rules',
      'limits',
      ...seatColumns,
      'openingPlies',
      'moves',
      ...(withDetails ? ['details'] : []),
    ],
  ];
  for (const record of records) {
    const { id, run, index, round, game, rules, limits, forfeits, openingPlies, moves } = record;
    const ruleText = Object.entries(rules).map((pair) => pair.join('='));
    const bySeat = perSeat((seat) => [
      record.seats[seat],
      record.scores[seat],
      record.ranks[seat],
      forfeits.find((forfeit) => forfeit.seat === seat)?.reason,
    ]);
    rows.push([
      id,
      run,
      index,
      round,
      game,
      ruleText.join(' '),
      describeLimits(limits),
      ...bySeat,
      openingPlies,
      moves.join(' '),
      ...(withDetails ? [detailsOf(record)] : []),
    ]);
    if (rows.length === ROWS_AT_ONCE) yield csvLines(rows.splice(0), delimiter);
  }
  yield csvLines(rows, delimiter);
}
