import { expect, test } from 'vitest';
import { resolvePool } from '../../src/games/index.ts';
import { rateResults } from '../../src/stats/results.ts';

const rate = (scores: number[]) => rateResults(resolvePool('duel'), [{ seats: ['a', 'b'], scores }]);

test('plain results are rated by their scores', () => {
  expect(rate([24, 30]).ratings.map(({ bot, wins, margin }) => [bot, wins, margin])).toEqual([
    ['b', 1, 6],
    ['a', 0, -6],
  ]);
});

test.each([
  [[0.5, 0.5], 0, 0],
  [[0.5, 0], 1, 0.5],
  [[-1, -3.5], 1, 2.5],
  [[2 ** 32 + 1, 2], 1, 2 ** 32 - 1],
])('the scores %j count in full', (scores, wins, margin) => {
  const { ratings } = rateResults({ game: 'chess', rules: { players: 2 } }, [{ seats: ['a', 'b'], scores }]);
  expect(ratings.find(({ bot }) => bot === 'a')).toMatchObject({ wins, draws: 1 - wins, margin });
});

test('ranks may start anywhere and be shared', () => {
  const results = [{ seats: ['a', 'b', 'c'], scores: [0, 0, 0], ranks: [0, 1.5, 1.5] }];
  const { ratings } = rateResults({ game: 'race', rules: { players: 3 } }, results);
  expect(Object.fromEntries(ratings.map(({ bot, wins }) => [bot, wins]))).toEqual({ a: 1, b: 0, c: 0 });
});

test('a result that would be misread is refused', () => {
  expect(() => rate([NaN, 1])).toThrow('Result 0 has a score or rank that is no number');
  expect(() => rate([1])).toThrow('does not have 2 seats');
});
