import { counted, decimal, interval, signed } from '../base/numerals.ts';
import { describeGame, describePool } from '../games/index.ts';
import { FORFEIT_REASONS } from '../match/record.ts';
import type { PoolRatings, Rating } from '../stats/pool.ts';
import { forfeitsIn, renderForfeits } from './forfeits.ts';
import { ratingDetails } from './ratings-details.ts';
import { ratingNotices } from './ratings-notices.ts';
import { paragraph, columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

export const RATING_COLUMNS = columnsOf(
  ['#', 'Bot', 'Elo', '95% interval', 'Games', 'Wins', 'Draws', 'Losses', 'Margin', 'ms/move'],
  ['Bot'],
);
const CSV_FIELDS = [
  'bot',
  'elo',
  'low',
  'high',
  'bound',
  'group',
  'games',
  'wins',
  'draws',
  'losses',
  'score',
  'margin',
  'msPerMove',
  'nodesPerMove',
  'hash',
  'forfeits',
] as const;

/** Only CSV has a line end after the last line. It is one table of all pools, without notices or details. */
export function renderRatings(
  pools: readonly PoolRatings[],
  { output, details }: { output: OutputFormat; details: boolean },
): string {
  if (output === 'csv') return ratingsCsv(pools);
  return pools
    .flatMap((pool) => {
      const heading = `${describePool(pool)}: ${counted(pool.games, 'game')} in ${counted(pool.rounds, 'round')}`;
      const notices = ratingNotices(pool).map((notice) => paragraph(notice, output));
      return [
        output === 'markdown' ? `## ${paragraph(heading, output)}` : paragraph(heading),
        renderTable(RATING_COLUMNS, rankedRows(pool), output),
        notices.join(output === 'markdown' ? '\n\n' : '\n'),
        ...renderForfeits(forfeitsIn(pool), output),
        ...(details ? ratingDetails(pool, output) : []),
      ];
    })
    .filter((block) => block !== '')
    .join('\n\n');
}

/** A rating's Elo and interval as people read them. */
export function describeElo(
  rating: Pick<Rating, 'elo' | 'low' | 'high' | 'bound' | 'fixed'>,
): [elo: string, interval: string] {
  const elo = decimal(rating.elo, 0);
  if (rating.fixed) return [elo, 'fixed'];
  if (rating.bound === 'lower') return [`>${elo}`, `${Math.floor(rating.low)} or more`];
  if (rating.bound === 'upper') return [`<${elo}`, `${Math.ceil(rating.high)} or less`];
  return [elo, interval(rating)];
}

/** What follows a bot's name in its row. */
export function ratingCells(rating: Rating): Cell[] {
  const { games, wins, draws, losses, margin, msPerMove } = rating;
  return [
    ...describeElo(rating),
    games,
    wins,
    draws,
    losses,
    margin === null ? null : signed(margin, Math.abs(margin) < 10 ? 2 : 1),
    msPerMove === null ? null : milliseconds(msPerMove),
  ];
}

function rankedRows({ ratings }: PoolRatings): Cell[][] {
  return ratings.flatMap((rating, index) => {
    const { bot, group } = rating;
    const row = [index + 1, bot, ...ratingCells(rating)];
    const startsGroup = ratings.at(-1)?.group !== 1 && group !== ratings[index - 1]?.group;
    return startsGroup ? [[null, `Group ${group}`], row] : [row];
  });
}

function milliseconds(ms: number): string {
  if (ms < 0.001) return '<0.001';
  return decimal(ms, [1, 10, 100].filter((limit) => ms < limit).length);
}

function ratingsCsv(pools: readonly PoolRatings[]): string {
  const titles = ['game', 'rules', 'rank', ...CSV_FIELDS, ...FORFEIT_REASONS, 'anchor'];
  const rows = pools.flatMap(({ game, gameHash, rules, ratings, anchors, groups }) =>
    ratings.map((rating, index) => [
      describeGame({ game, gameHash }),
      Object.entries(rules)
        .map(([rule, value]) => `${rule}=${value}`)
        .join(' '),
      index + 1,
      ...CSV_FIELDS.map((field) => rating[field]),
      ...FORFEIT_REASONS.map((reason) => rating.forfeitsByReason[reason] ?? 0),
      anchors.filter(({ bot }) => groups[rating.group - 1].includes(bot)).map(({ bot, elo }) => `${bot}=${elo}`)[0] ??
        null,
    ]),
  );
  return renderTable(columnsOf(titles), rows, 'csv');
}
