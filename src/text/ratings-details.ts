import { decimal, interval, percent, signed } from '../base/numerals.ts';
import type { PairResult, PoolRatings } from '../stats/pool.ts';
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
      labels.length > 2 && labels.length <= MOST_IN_GRID ? scoreGrid(labels, pairs) : [],
    ),
    ...section(
      'Pairs (LOS is the likelihood of superiority: that the bot is the stronger)',
      ['Bot', 'Opponent', 'Games', 'Points', 'Score', 'Margin', 'LOS'],
      pairs.map(({ bot, opponent, games, points, margin, superiority }) => [
        bot,
        opponent,
        games,
        decimal(points, 1),
        percent(points / games),
        signed(margin, 2),
        superiority > 0.999 ? '>99.9%' : percent(superiority),
      ]),
    ),
    ...section(
      'Advantage of each seat over the others, in the order of play',
      ['Seat', 'Score', 'Elo', '95% interval'],
      seats.map((seat) => [seat.seat, percent(seat.score), signed(seat.elo, 0), interval(seat)]),
    ),
  ];
}

function scoreGrid(labels: readonly string[], pairs: readonly PairResult[]): Cell[][] {
  const scores = labels.map((): Cell[] => labels.map(() => '-'));
  for (const { bot, opponent, points, games } of pairs) {
    const [row, column] = [labels.indexOf(bot), labels.indexOf(opponent)];
    scores[row][column] = decimal((100 * points) / games, 0);
    scores[column][row] = decimal(100 - (100 * points) / games, 0);
  }
  return labels.map((label, rank) => [rank + 1, label, ...scores[rank]]);
}
