import { stringify } from 'csv-stringify/sync';
import { describeLimits } from '../match/limits.ts';
import type { GameRecord } from '../match/record.ts';

const ROWS_AT_ONCE = 500;

/**
 * One row a game, with columns for `seats` seats, and last as JSON what else an import needs.
 * Text that a spreadsheet would run as a formula stays text.
 */
export function* recordsCsv(records: Iterable<GameRecord>, seats: number): Generator<string> {
  const perSeat = <T>(cells: (seat: number) => T[]): T[] =>
    Array.from({ length: seats }, (_, seat) => cells(seat)).flat();
  const seatColumns = perSeat((seat) => ['bot', 'score', 'rank', 'forfeit'].map((column) => `${column}${seat}`));
  const rows: unknown[][] = [
    ['id', 'run', 'index', 'round', 'game', 'rules', 'limits', ...seatColumns, 'openingPlies', 'moves', 'details'],
  ];
  for (const record of records) {
    const { id, run, index, round, game, rules, limits, forfeits, openingPlies, moves } = record;
    const { gameHash, bots, trial, unchecked } = record;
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
      JSON.stringify({ gameHash, bots, forfeits: forfeits.length > 0 ? forfeits : undefined, trial, unchecked }),
    ]);
    if (rows.length === ROWS_AT_ONCE) yield stringify(rows.splice(0), { escape_formulas: true });
  }
  yield stringify(rows, { escape_formulas: true });
}
