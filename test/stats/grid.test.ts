// A quick, seeded part of `npm run simulate`: the cells where pairing by results and small books are least comfortable.
import { expect, test } from 'vitest';
import { GRID_CONDITIONS, type GridCell, meetsTargets, simulateCell } from '../../scripts/simulate/grid.ts';
import { simulateTests } from '../../scripts/simulate/tests.ts';
import { Rng } from '../../src/games/rng.ts';

const EQUAL = { bots: 50, spread: 0, seats: 2, book: 0 };

test.each<[GridCell, number]>([
  [{ ...EQUAL, format: 'adaptive' }, 4],
  [{ ...EQUAL, format: 'swiss' }, 4],
  [{ ...EQUAL, format: 'adaptive', precision: 50 }, 4],
  [{ format: 'swiss', bots: 10, spread: 400, seats: 4, book: 50 }, 60],
  [{ format: 'round-robin', bots: 10, spread: 400, seats: 2, book: 5 }, 60],
  [{ format: 'gauntlet', bots: 10, spread: 2000, seats: 4, book: 5 }, 60],
])('intervals hold, without bias, in %j', (cell, trials) => {
  const result = simulateCell(cell, 1, trials);
  expect(meetsTargets(cell, result), JSON.stringify(result)).toBe(true);
});

test.each([
  [2000, 0.65],
  [0, 1.1],
])('over %i Elo, adaptive pairing needs at most %f of the games of a round robin', (spread, share) => {
  const [even, chosen] = (['round-robin', 'adaptive'] as const).map(
    (format) => simulateCell({ format, precision: 60, bots: 20, spread, seats: 2, book: 0 }, 1, 4).games,
  );
  expect(chosen / even).toBeLessThan(share);
});

const sequentialTests = (book: number, repeats: number, trials: number, beyondElo = 0) =>
  simulateTests('logistic', 2, { ...GRID_CONDITIONS, book, repeats }, trials, new Rng(1), beyondElo);

test('with unlimited openings the sequential test always decides, and errs within its bounds', () => {
  const { falsePasses, falseFails, inconclusive } = sequentialTests(0, 0, 60);
  expect(inconclusive).toBe(0);
  expect(Math.max(falsePasses, falseFails)).toBeLessThanOrEqual(0.06);
});

test.each([
  [5, 0],
  [5, 0.8],
  [50, 0.8],
])('with %i lines and repeats of %f it errs within its bounds', (book, repeats) => {
  const { falsePasses, falseFails } = sequentialTests(book, repeats, 60);
  expect(Math.max(falsePasses, falseFails)).toBeLessThanOrEqual(0.06);
});

// At a bound, a small book leaves nearly every test inconclusive, and a test that never decided would not err either.
test.each([
  [5, 0, 800],
  [50, 0.8, 200],
])('with %i lines and repeats of %f it decides a gap of %i Elo, and rightly', (book, repeats, gap) => {
  expect(sequentialTests(book, repeats, 10, gap)).toMatchObject({ falsePasses: 0, falseFails: 0, inconclusive: 0 });
});
