import { expect, test } from 'vitest';
import { Pace } from '../../src/cli/pace.ts';

test('the speed shown follows the recent games, and leaves out those of an earlier sitting', () => {
  const pace = new Pace(500);
  expect(pace.gamesPerSecond(0, 500)).toBe(0);
  const quick = Array.from({ length: 30 }, (_, at) => pace.gamesPerSecond(1000 * (at + 1), 600 + 100 * at));
  expect(new Set(quick)).toEqual(new Set([100]));
  const slow = Array.from({ length: 9 }, (_, at) => pace.gamesPerSecond(40_000 + 10_000 * at, 3501 + at));
  expect(slow.at(-1)).toBe(0.1);
});
