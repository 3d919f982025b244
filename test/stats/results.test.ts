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

test('a result that would be misread is refused', () => {
  expect(() => rate([0.5, 0.5])).toThrow('Result 0 has a score that is no whole number.');
  expect(() => rate([1])).toThrow('does not have 2 seats');
});
