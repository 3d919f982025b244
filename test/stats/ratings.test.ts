import { describe, expect, test } from 'vitest';
import { FAVOUR_A_BOT, FAVOUR_A_SEAT, ladder, mean, take, World } from '../../scripts/simulate/world.ts';
import { Rng } from '../../src/games/rng.ts';
import { forfeitCode } from '../../src/match/outcomes.ts';
import { gameKey, GameSet } from '../../src/stats/duplicates.ts';
import { type Anchor, type PoolRatings, ratePool, widestHalfInterval } from '../../src/stats/ratings.ts';
import { copies, match, outcomesOf, poolOf, replayed, rounds, type TestGame } from './support.ts';

const rate = (games: TestGame[], anchor?: Anchor) => ratePool(poolOf(games), anchor && [anchor]);
const column = (pool: PoolRatings, field: keyof PoolRatings['ratings'][0]) =>
  Object.fromEntries(pool.ratings.map((rating) => [rating.bot, rating[field]]));
const figures = (pool: PoolRatings) => pool.ratings.map(({ bot, elo, low, high }) => [bot, elo, low, high]);

describe('ratings', () => {
  test('of a 75% score lie 191 Elo apart, with the interval of the rounds', () => {
    const pool = rate(match('AB', 700, 100, 200), { bot: 'B', elo: 1500 });
    const [a, b] = pool.ratings;
    expect(a).toMatchObject({
      bot: 'A',
      games: 2000,
      wins: 1400,
      draws: 200,
      losses: 400,
      score: 0.75,
      margin: 1,
      superiority: 1,
    });
    expect(a.elo).toBeCloseTo(1690.8, 0);
    // A round's score has a variance of 0.1625, and the score's slope is 0.1875 for each 173.7 Elo.
    expect(a.high - a.elo).toBeCloseTo((1.96 * Math.sqrt(0.1625 / 1000) * 173.7) / 0.1875, 0);
    expect(b).toMatchObject({ elo: 1500, fixed: true, superiority: null });
    expect(pool.anchors).toEqual([{ bot: 'B', elo: 1500 }]);
    expect(pool.pairs).toEqual([{ bot: 'A', opponent: 'B', games: 2000, points: 1500, margin: 1, superiority: 1 }]);
  });

  test('take one anchor for each group, and refuse two in one', () => {
    const games = poolOf([...match('AB', 6, 0, 3), ...match('CD', 9, 1, 2), ...match('EF', 1, 0, 1)]);
    const [a, b, d] = Object.entries({ A: 100, B: 0, D: 2000 }).map(([bot, elo]) => ({ bot, elo }));
    const pool = ratePool(games, [a, d]);
    expect(pool.anchors).toEqual([a, d]);
    expect(column(pool, 'elo')).toMatchObject({ A: 100, D: 2000, E: 0, F: 0 });
    expect(pool.ratings.filter(({ fixed }) => fixed).map(({ bot }) => bot)).toEqual(['A', 'D']);
    expect(() => ratePool(games, [a, d, b])).toThrow('"A" and "B" are in one group');
  });

  test('leave aside an anchor, and any bot, without games', () => {
    const pool = rate(match('AB', 2, 1, 2), { bot: 'C', elo: 100 });
    expect(pool.anchors).toEqual([]);
    expect(column(pool, 'elo')).toEqual({ A: 0, B: 0 });
    expect(rate([])).toMatchObject({ games: 0, duplicateShare: 0, ratings: [], seats: [] });
  });

  test.each([
    ['one game', match('AB', 1, 0, 0).slice(0, 1), { A: 'lower', B: 'upper' }],
    ['all wins', match('AB', 5000, 0, 0), { A: 'lower', B: 'upper' }],
    ['all draws', match('AB', 0, 5000, 0), { A: null, B: null }],
    ['a strict order', rounds(50, 'ABC', [3, 2, 1]), { A: 'lower', B: null, C: 'upper' }],
    ['a zero score', [...match('AB', 5, 0, 5), ...match('BC', 9, 0, 0)], { A: null, B: null, C: 'upper' }],
    [
      'an unbeaten half',
      [...match('AB', 5, 0, 5), ...match('CD', 5, 0, 5), ...match('BC', 9, 0, 0)],
      { A: 'lower', B: 'lower', C: 'upper', D: 'upper' },
    ],
  ])('of %s are finite, with an interval and the right bounds', (_, games, bounds) => {
    const pool = rate(games);
    expect(column(pool, 'bound')).toEqual(bounds);
    expect(JSON.parse(JSON.stringify(pool))).toEqual(pool);
    for (const { low, elo, high } of [...pool.ratings, ...pool.seats]) expect(low < elo && elo < high).toBe(true);
    expect(widestHalfInterval(pool) === Infinity).toBe(Object.values(bounds).some(Boolean));
  });

  test('are not blurred by a bot that never scored', () => {
    const even = match('AB', 60, 0, 40);
    const [alone] = rate(even).ratings;
    const [beside] = rate([...even, ...match('AC', 100, 0, 0), ...match('BC', 100, 0, 0)]).ratings;
    expect(Math.abs(beside.high - alone.high)).toBeLessThan(1);
  });

  test('are all bounds from an anchor that never scored', () => {
    const pool = rate([...match('AB', 5, 0, 5), ...match('BC', 9, 0, 0)], { bot: 'C', elo: 0 });
    expect(column(pool, 'bound')).toEqual({ A: 'lower', B: 'lower', C: null });
  });

  test('keep groups that never met apart', () => {
    const [small, large] = [match('AB', 6, 0, 3), [...match('CD', 9, 1, 2), ...match('DE', 4, 1, 3)]];
    const pool = rate([...small, ...large]);
    expect(pool.groups).toEqual([
      ['C', 'D', 'E'],
      ['A', 'B'],
    ]);
    expect(figures(pool)).toEqual([...figures(rate(large)), ...figures(rate(small))]);
    expect(widestHalfInterval(pool)).toBe(Infinity);
  });

  test('count a game once for a bot in several seats, and never rate it against itself', () => {
    const games = rounds(1, 'AABB', [4, 1, 3, 2]);
    games[0].forfeits = [0, forfeitCode('timeout'), 0, 0];
    const pool = rate(games);
    expect(pool.ratings).toMatchObject([
      { bot: 'A', elo: 0, games: 4, wins: 4, losses: 0, score: 0.5, forfeits: 1, forfeitsByReason: { timeout: 1 } },
      { bot: 'B', elo: 0, games: 4, wins: 0, losses: 4, forfeits: 0 },
    ]);
    expect(pool.pairs).toMatchObject([{ games: 4, points: 2 }]);
    expect(rate(match('AA', 3, 0, 0)).ratings).toMatchObject([{ games: 0, wins: 0, fixed: true, score: null }]);
  });

  test('do not depend on chunks or on the order of the bots', () => {
    const rng = new Rng(5);
    const games = Array.from({ length: 200 }, () =>
      rounds(1, Array.from({ length: 3 }, () => rng.pick('ABCDE')).join(''), [rng.int(4), rng.int(4), rng.int(4)]),
    ).flat();
    const all = [...games, ...replayed(games.slice(0, 50))];
    expect(ratePool(poolOf(all, { chunk: 7, order: 'FDBECA' }))).toEqual(rate(all));
  });

  test('tell rounds of the same number in two runs apart', () => {
    const [first, second] = [0, 1].map(() => poolOf(match('AB', 1, 0, 0).map((game) => ({ ...game, round: 0 }))));
    const chunks = () => [...first.chunks(), ...Array.from(second.chunks(), (chunk) => ({ ...chunk, run: 2 }))];
    expect(ratePool({ ...first, games: 4, chunks }).rounds).toBe(2);
  });

  test('show the advantage of a seat', () => {
    const games = match('AB', 100, 0, 0).map((game, index) => ({ ...game, scores: index % 8 < 6 ? [1, 0] : [0, 1] }));
    const [first, second] = rate(games).seats;
    expect([first.score, second.score]).toEqual([0.7475, 0.2525]);
    expect(first.low > 100 && first.low < 191 && first.high > 191).toBe(true);
  });

  test('name a cycle, but only a significant one', () => {
    const cycle = (wins: number) => rate(['AB', 'BC', 'CA'].flatMap((table) => match(table, wins, 0, 1)));
    expect(cycle(30).cycles).toEqual([['A', 'B', 'C']]);
    expect(cycle(30).contradictions).toContainEqual({
      bot: 'C',
      opponent: 'A',
      games: 62,
      score: 0.9677,
      expected: 0.5,
    });
    expect(cycle(3)).toMatchObject({ cycles: [], contradictions: [] });
  });

  test('converge for a long strict order', () => {
    const world = new World(ladder(60, 600_000), 2, new Rng(1));
    const { ratings } = world.rate([world.play(take(world.roundRobin(), 3 * 1770))]);
    expect(ratings.map(({ bot }) => Number(bot))).toEqual([...world.elos.keys()].reverse());
    expect(ratings[0].elo).toBeCloseTo(-ratings[59].elo, 1);
  });

  test.each([
    [2, FAVOUR_A_SEAT],
    [4, FAVOUR_A_BOT],
  ])('cover the truth about 95% of the time with %i seats', (seats, openings) => {
    const world = new World(ladder(5, 400), seats, new Rng(1), openings);
    const tables = world.roundRobin();
    const pools = Array.from({ length: 300 }, () => world.rate([world.play(take(tables, 100))]));
    expect(Math.abs(mean(pools.map((pool) => world.coverage(pool))) - 0.95)).toBeLessThan(0.025);
    expect(pools.filter((pool) => pool.contradictions.length > 0).length).toBeLessThan(15);
  });
});

describe('duplicates', () => {
  test('are counted', () => {
    const games = match('AB', 6, 1, 3);
    const pool = rate([...games, ...replayed(games.slice(0, 5))]);
    expect(pool).toMatchObject({ games: 25, rounds: 13, openings: 10, differentGames: 20 });
    expect(pool).toMatchObject({ duplicates: 5, duplicateShare: 0.2 });
    expect(column(pool, 'wins')).toEqual({ A: 17, B: 6 });
  });

  test('move a rating as any game does, and only widen its interval', () => {
    const [steady, varied] = [match('AB', 6, 0, 0), match('AB', 0, 0, 100)];
    const [repeated] = rate([...copies(150, steady), ...varied]).ratings;
    const [fresh] = rate([...match('AB', 900, 0, 0), ...varied]).ratings;
    expect([repeated.bot, repeated.elo]).toEqual(['A', fresh.elo]);
    expect([repeated.low < fresh.low - 50, repeated.high > fresh.high + 50]).toEqual([true, true]);
  });

  test('of all games leave the intervals, the superiority and the contradictions as they were', () => {
    const games = ['AB', 'BC', 'CA'].flatMap((table, at) => match(table, 4 + at, 1, 1));
    const [once, often] = [1, 100].map((times) => rate(copies(times, games)));
    const doubts = ({ ratings, seats, pairs, contradictions }: PoolRatings) => [
      [...ratings, ...seats].map(({ low, high }) => [Math.round(low), Math.round(high)]),
      pairs.map(({ superiority }) => superiority.toFixed(2)),
      contradictions,
    ];
    expect(doubts(often)).toEqual(doubts(once));
  });

  test('of an opening widen the interval only as far as the openings disagree', () => {
    const halfWidth = (openingOf: (round: number) => number, isWon: (round: number) => boolean) => {
      const games = Array.from({ length: 1000 }, (_, round) =>
        rounds(1, 'AB', isWon(round) ? [1, 0] : [0, 1]).map((game) => ({ ...game, opening: openingOf(round) })),
      );
      return widestHalfInterval(rate(games.flat()));
    };
    const isEven = (round: number) => round % 2 === 0;
    const unlimited = halfWidth((round) => round, isEven);
    expect(halfWidth((round) => round % 25, isEven)).toBeCloseTo(unlimited, 1);
    // Each of 10 openings decides all its rounds, so they are worth 10 rounds. One opening is worth one.
    expect(halfWidth((round) => round % 10, isEven)).toBeGreaterThan(10 * unlimited);
    expect(halfWidth(() => 0, isEven)).toBeGreaterThan(15 * unlimited);
  });

  test.each([
    ['two bots', ['AB']],
    ['a field', ['AB', 'AC', 'AD']],
  ])('of five openings, all won, say about what five rounds do, among %s', (_, tables) => {
    const others = [...match('BC', 50, 0, 50), ...match('CD', 50, 0, 50)];
    const lowest = (count: number) => {
      const games = tables.flatMap((table) =>
        match(table, count, 0, 0).map((game) => ({ ...game, opening: game.round % 5 })),
      );
      return rate([...games, ...others], { bot: 'B', elo: 0 }).ratings[0].low;
    };
    // A bot that wins seven openings in ten, and so leads by 147, sweeps one such book in six.
    expect(lowest(500)).toBeLessThan(147);
  });

  test('need the same bots in the same seats', () => {
    const outcomes = outcomesOf(
      ['AB', 'BA', 'AC', 'AB'].map((seats) => ({ seats, scores: [1, 0], round: 0, fingerprint: 2 ** 53 - 1 })),
    );
    const seen = new GameSet();
    expect([0, 1, 2, 3].map((game) => seen.add(gameKey(outcomes, game)))).toEqual([true, true, true, false]);
    expect(gameKey(outcomes, 1, [1, 0])).toBe(gameKey(outcomes, 0));
  });

  test('are found in a set that outgrows its first size', () => {
    const keys = [0, 2 ** 53 - 1, ...Array.from({ length: 5000 }, (_, i) => (i + 1) * 2654435761)];
    const seen = new GameSet(10);
    expect(keys.every((key) => seen.add(key))).toBe(true);
    expect(keys.some((key) => seen.add(key))).toBe(false);
    expect([seen.size, seen.has(0), seen.has(1)]).toEqual([keys.length, true, false]);
  });
});
