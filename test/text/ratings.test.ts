import { expect, test } from 'vitest';
import { ladder, take, World } from '../../scripts/simulate/world.ts';
import { Rng } from '../../src/games/rng.ts';
import { forfeitCode } from '../../src/match/outcomes.ts';
import { ratePool } from '../../src/stats/ratings.ts';
import { renderRatings } from '../../src/text/ratings.ts';
import { match, poolOf, replayed } from '../stats/support.ts';

const circle = ['AB', 'BC', 'CA'].flatMap((table) => match(table, 30, 0, 2));
const hopeless = match('AD', 5, 0, 0).map((game) => ({
  ...game,
  forfeits: Array.from(game.seats, (bot) => (bot === 'D' ? forfeitCode('crash') : 0)),
}));
const games = poolOf([...circle, ...replayed(circle.slice(0, 4)), ...hopeless, ...match('EF', 0, 3, 0)]);
const rated = ratePool(games, [{ bot: 'B', elo: 1000 }]);
const firstForfeit = { game: 7, seat: 1, ply: 5, reason: 'crash', detail: 'It ended.\n  at <i>bot.ts:3' } as const;
const eventful = {
  ...rated,
  ratings: rated.ratings.map((each) => (each.bot === 'D' ? { ...each, firstForfeit } : each)),
};
const widest = (text: string) => Math.max(...text.split('\n').map((line) => line.length));

test('the table is followed by every notice that applies', () => {
  expect(renderRatings([eventful], { output: 'table', details: true })).toMatchInlineSnapshot(`
    "Trigony 5x5, 2 players: 212 games in 106 rounds

    #  Bot       Elo  95% interval  Games  Wins  Draws  Losses  Margin  ms/move
    -  -------  ----  ------------  -----  ----  -----  ------  ------  -------
       Group 1
    1  A        1014   915 to 1113    142    78      0      64   +0.20    0.250
    2  C        1007   907 to 1107    128    64      0      64    0.00    0.250
    3  B        1000         fixed    132    64      0      68   -0.06    0.250
    4  D        <485  1059 or less     10     0      0      10   -2.00    0.250
       Group 2
    5  E           0     -98 to 98      6     0      6       0    0.00    0.250
    6  F           0     -98 to 98      6     0      6       0    0.00    0.250

    Anchor: B = 1000. Intervals are for the difference from it. In a group without
    one, Elo 0 is the mean.
    A figure with > or < is only a bound: one side took every point, so the true gap
    may be any amount larger.
    These 2 groups never met and are rated apart: do not compare figures across
    groups.
    Duplicates: 4 games (1.9%) repeated an earlier one move for move.
    Contradiction: B scores 93.8% against C; the ratings predict 49.0%.
    Contradiction: C scores 93.8% against A; the ratings predict 49.0%.
    Contradiction: A scores 94.1% against B; the ratings predict 52.0%.
    Cycle: A beats B beats C beats A.

    10 forfeits by D: 10 crash. The first was in game 7, at ply 5 (crash):
        It ended.
          at <i>bot.ts:3

    Cross table: the row's score against the column, in percent

    #  Bot   1   2   3    4   5   6
    -  ---  --  --  --  ---  --  --
    1  A     -   6  94  100   -   -
    2  C    94   -   6    -   -   -
    3  B     6  94   -    -   -   -
    4  D     0   -   -    -   -   -
    5  E     -   -   -    -   -  50
    6  F     -   -   -    -  50   -

    Pairs (LOS is the likelihood that the bot is the stronger, by these games alone)

    Bot  Opponent  Games  Points   Score  Margin     LOS
    ---  --------  -----  ------  ------  ------  ------
    A    C            64     4.0    6.3%   -1.75   <0.1%
    A    B            68    64.0   94.1%   +1.76  >99.9%
    A    D            10    10.0  100.0%   +2.00   97.9%
    C    B            64     4.0    6.3%   -1.75   <0.1%
    E    F             6     3.0   50.0%    0.00   50.0%

    Advantage of each seat over the others between equal bots, in the order of play

    Seat  Score  Elo  95% interval
    ----  -----  ---  ------------
       0  50.0%    0       -7 to 7
       1  50.0%    0       -7 to 7

    Each bot's score against the others, by the seat that it had

    Bot  Seat 0  Seat 1
    ---  ------  ------
    A     54.9%   54.9%
    C     50.0%   50.0%
    B     48.5%   48.5%
    D      0.0%    0.0%
    E     50.0%   50.0%
    F     50.0%   50.0%"
  `);
});

test('CSV is one table for all pools', () => {
  const lines = renderRatings([eventful, eventful], { output: 'csv', details: true }).trimEnd().split('\r\n');
  expect([lines.length, new Set(lines.map((line) => line.split(',').length)).size]).toEqual([13, 1]);
  expect(lines[4]).toMatch(/^trigony,players=2 width=5 height=5 lone=0,4,D,.*,upper,.*,B=1000$/);
});

test('a label stays text wherever it is printed', () => {
  const hostile = ratePool({ ...games, bots: games.bots.map((bot) => ({ ...bot, bot: `${bot.bot}\x1b[2J<i>` })) });
  expect(renderRatings([hostile], { output: 'table', details: true })).not.toContain('\x1b');
  expect(renderRatings([hostile], { output: 'markdown', details: true })).not.toContain('<i>');
});

test.each([12, 50])('%i bots with long labels and large counts fit 80 columns', (bots) => {
  const world = new World(ladder(bots, 3000), 2, new Rng(1));
  const pool = world.rate([world.play(take(world.roundRobin(), 5000))]);
  const ratings = pool.ratings.map((rating) => ({
    ...rating,
    games: 1e7,
    wins: 5e6,
    draws: 1e6,
    losses: 4e6,
    msPerMove: 0.0001,
  }));
  const relabelled = JSON.stringify({ ...pool, ratings }).replace(
    /"(bot|opponent)":"/g,
    '$&mcts:playouts=2000,exploration=0.',
  );
  expect(widest(renderRatings([JSON.parse(relabelled)], { output: 'table', details: true }))).toBeLessThanOrEqual(80);
});
