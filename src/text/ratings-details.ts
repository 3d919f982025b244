import { decimal, interval, percent, signed } from '../base/numerals.ts';
import type { PairResult, PoolRatings, Rating } from '../stats/pool.ts';
import { paragraph, columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

/** A grid of more bots than this would not fit 80 columns; the list of pairs says the same. */
const MOST_IN_GRID = 12;

/** The cross table, each pair, and the seats: captions and tables in turn. */
export function ratingDetails({ ratings, pairs, seats }: PoolRatings, output: OutputFormat): string[] {
  const section = (caption: string, titles: readonly string[], rows: readonly Cell[][]): string[] => {
    const columns = columnsOf(titles, ['Bot', 'Opponent']);
    return rows.length === 0 ? [] : [paragraph(caption, output), renderTable(columns, rows, output)];
  };
  const labels = ratings.map(({ bot }) => bot);
  return [
    ...section(
      "Cross table: the row's score against the column, in percent",
      ['#', 'Bot', ...labels.map((_, rank) => String(rank + 1))],
      labels.length > 2 && labels.length <= MOST_IN_GRID ? scoreRows(labels, pairs) : [],
    ),
    ...section(
      'Pairs (LOS is the likelihood that the bot is the stronger, by these games alone)',
      ['Bot', 'Opponent', 'Games', 'Points', 'Score', 'Margin', 'LOS'],
      pairs.map(({ bot, opponent, games, points, margin, superiority }) => [
        bot,
        opponent,
        games,
        decimal(points, 1),
        percent(points / games),
        describeMargin(margin),
        superiority > 0.999 ? '>99.9%' : superiority < 0.001 ? '<0.1%' : percent(superiority),
      ]),
    ),
    ...section(
      'Advantage of each seat over the others between equal bots, in the order of play',
      ['Seat', 'Score', 'Elo', '95% interval'],
      seats.map((seat) => [seat.seat, percent(seat.score), signed(seat.elo, 0), interval(seat)]),
    ),
    ...section(
      SEAT_SCORES_CAPTION,
      ['Bot', ...(ratings.at(0)?.scoreBySeat ?? []).map((_, seat) => `Seat ${seat}`)],
      seatScoreRows(ratings),
    ),
  ];
}

export const SEAT_SCORES_CAPTION = "Each bot's score against the others, by the seat that it had";

/** A label, then a cell for each seat. Bots that met no other are left out. */
export function seatScoreRows(ratings: readonly Rating[]): string[][] {
  return ratings
    .filter(({ score }) => score !== null)
    .map(({ bot, scoreBySeat }) => [bot, ...scoreBySeat.map((score) => (score === null ? '-' : percent(score)))]);
}

export const describeMargin = (margin: number): string => signed(margin, 2);

/** How one bot has done against another. */
export interface Meeting extends Pick<PairResult, 'games' | 'points' | 'margin'> {
  /** In whole percent. */
  readonly score: string;
}

/** For each of the bots, its meeting with each, where there was one. */
export function crossTable(labels: readonly string[], pairs: readonly PairResult[]): (Meeting | undefined)[][] {
  const rankOf = new Map(labels.map((label, rank) => [label, rank]));
  const grid = labels.map(() => labels.map((): Meeting | undefined => undefined));
  for (const { bot, opponent, points, games, margin } of pairs) {
    const [row, column] = [rankOf.get(bot), rankOf.get(opponent)];
    if (row === undefined || column === undefined) continue;
    const share = (100 * points) / games;
    grid[row][column] = { games, points, margin, score: decimal(share, 0) };
    grid[column][row] = { games, points: games - points, margin: -margin, score: decimal(100 - share, 0) };
  }
  return grid;
}

function scoreRows(labels: readonly string[], pairs: readonly PairResult[]): Cell[][] {
  return crossTable(labels, pairs).map((row, rank) => [
    rank + 1,
    labels[rank],
    ...row.map((cell) => cell?.score ?? '-'),
  ]);
}
