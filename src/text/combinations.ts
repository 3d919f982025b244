// The ratings of the same bots under several sets of rules, side by side.
import { counted, decimal } from '../base/numerals.ts';
import { describeCombination } from '../options/pool.ts';
import type { OrderChange } from '../stats/order.ts';
import type { PoolRatings, Rating } from '../stats/pool.ts';
import { ratingNotices } from './ratings-notices.ts';
import { columnsOf, paragraph, renderTable, type OutputFormat } from './table.ts';
import { TERMINAL_COLUMNS, widthOf } from './terminal.ts';

const MOST_CHANGES = 20;

/** In brackets, since a name may hold commas. */
const listed = (names: readonly string[]): string => names.map((name) => `(${name})`).join(', ');

/** A bound is given by the end of its interval, since its figure alone would claim too much. */
function cellOf(rating: Rating | undefined): string {
  if (!rating) return '-';
  const { elo, low, high, bound, fixed } = rating;
  if (bound && !fixed) return bound === 'lower' ? `>${Math.floor(low)}` : `<${Math.ceil(high)}`;
  return decimal(elo, 0) + (fixed ? '' : ` ±${Math.ceil(Math.max(high - elo, elo - low))}`);
}

/** The best bot on average comes first. A table that is too wide for a terminal is turned, if that makes it narrower. */
function tableOf(pools: readonly PoolRatings[], names: readonly string[], output: OutputFormat): string {
  const ratingsIn = pools.map(({ ratings }) => new Map(ratings.map((rating) => [rating.bot, rating])));
  const sumOf = (bot: string): number => ratingsIn.reduce((sum, ratings) => sum + (ratings.get(bot)?.elo ?? 0), 0);
  const bots = [...new Set(ratingsIn.flatMap((ratings) => [...ratings.keys()]))].sort((a, b) => sumOf(b) - sumOf(a));
  const grid = [['Bot', ...names], ...bots.map((bot) => [bot, ...ratingsIn.map((each) => cellOf(each.get(bot)))])];
  const render = ([titles, ...rows]: string[][]): string => renderTable(columnsOf(titles, [titles[0]]), rows, output);
  const upright = render(grid);
  const turned = render(
    grid[0].map((title, column) => [column === 0 ? 'Rules' : title, ...grid.slice(1).map((row) => row[column])]),
  );
  const width = (table: string): number => widthOf(table.split('\n', 1)[0]);
  return output === 'table' && width(upright) > Math.max(TERMINAL_COLUMNS, width(turned)) ? turned : upright;
}

function describeChanges(changes: readonly OrderChange[], names: readonly string[]): string[] {
  if (changes.length === 0) return ['The games show no sure change of order between these rules.'];
  const under = (pools: readonly number[]): string => listed(pools.map((pool) => names[pool]));
  const sentences = changes
    .slice(0, MOST_CHANGES)
    .map(
      ({ bot, opponent, ahead, behind }) =>
        `The order changes: ${bot} is surely above ${opponent} in ${under(ahead)}, and surely below in ${under(behind)}.`,
    );
  const more = changes.length - MOST_CHANGES;
  return more > 0 ? [...sentences, `--json lists ${counted(more, 'more change')}.`] : sentences;
}

/** Each notice once, with its rules unless all have it. */
function noticesOf(pools: readonly PoolRatings[], names: readonly string[]): string[] {
  const notices = pools.map(ratingNotices);
  return Array.from(new Set(notices.flat()), (notice) => {
    const where = names.filter((_, at) => notices[at].includes(notice));
    return where.length === pools.length ? notice : `In ${listed(where)}: ${notice}`;
  });
}

/** The table and the changes of order. Without `hasNotices`, the pools' own ratings must follow, which have them. */
export function renderCombinations(
  pools: readonly PoolRatings[],
  changes: readonly OrderChange[],
  output: OutputFormat,
  hasNotices: boolean,
): string {
  const names = pools.map((pool) => describeCombination(pool, pools));
  const lines = (sentences: readonly string[]): string =>
    sentences.map((sentence) => paragraph(sentence, output)).join(output === 'markdown' ? '\n\n' : '\n');
  return [
    lines([
      'Elo with its 95% interval, or only the end of that after > or <. Each set of rules has a scale of its own.',
    ]),
    tableOf(pools, names, output),
    lines(describeChanges(changes, names)),
    ...(hasNotices ? [lines(noticesOf(pools, names))] : []),
  ].join('\n\n');
}
