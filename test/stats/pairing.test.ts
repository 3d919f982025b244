import { describe, expect, test } from 'vitest';
import { ladder, mean, take, World } from '../../scripts/simulate/world.ts';
import { Rng } from '../../src/games/rng.ts';
import { estimateHalfInterval, planAdaptive } from '../../src/stats/adaptive.ts';
import { PairTally } from '../../src/stats/pair-tally.ts';
import { widestHalfInterval } from '../../src/stats/ratings.ts';
import { planSwiss } from '../../src/stats/swiss.ts';
import { generationRounds } from '../../src/tournament/tables.ts';
import { chunksOf, rounds } from './support.ts';

const PLANS = { swiss: planSwiss, adaptive: planAdaptive };

function play(format: keyof typeof PLANS, elos: number[], seats: number, generations: number) {
  const world = new World(elos, seats, new Rng(1));
  const tally = new PairTally(elos.length);
  const tables: number[][] = [];
  const played = Array.from({ length: generations }, (_, generation) => {
    const plan = PLANS[format](tally, seats, generationRounds(format, elos.length, seats), new Rng(2, generation));
    const outcomes = world.play(plan);
    tables.push(...plan);
    tally.add(outcomes);
    return outcomes;
  });
  return { world, tally, tables, ratings: world.rate(played) };
}

describe.each(['swiss', 'adaptive'] as const)('%s pairing', (format) => {
  test.each([
    [3, 2],
    [5, 4],
    [9, 8],
    [21, 3],
    [100, 8],
  ])('seats all of %i bots at tables of %i, repeatably', (bots, seats) => {
    const { tables } = play(format, ladder(bots, 800), seats, 3);
    expect(tables).toHaveLength(3 * generationRounds(format, bots, seats));
    expect(tables.every((table) => table.length === seats && new Set(table).size === seats)).toBe(true);
    expect(new Set(tables.flat())).toEqual(new Set(Array(bots).keys()));
    expect(play(format, ladder(bots, 800), seats, 3).tables).toEqual(tables);
  });

  test('does not depend on how the games were cut', () => {
    const games = [...rounds(3, 'ABC', [3, 2, 1]), ...rounds(2, 'CDE', [1, 3, 1]), ...rounds(2, 'AEB', [1, 3, 2])];
    const [whole, cut] = [100, 2].map((size) => {
      const tally = new PairTally(5);
      for (const chunk of chunksOf(games, size)) tally.add(chunk);
      return PLANS[format](tally, 3, 10, new Rng(1));
    });
    expect(cut).toEqual(whole);
  });

  test('comes to seat bots of like strength', () => {
    const { tables } = play(format, ladder(20, 2000), 2, 40);
    // Two of 20 bots drawn at random lie 7 places apart on average.
    expect(mean(tables.slice(-100).map(([a, b]) => Math.abs(a - b)))).toBeLessThan(4.5);
  });
});

test('Swiss pairing shares byes and avoids repeats', () => {
  const { tally, tables } = play('swiss', ladder(17, 800), 2, 4);
  expect(Math.max(...tally.roundsPlayed()) - Math.min(...tally.roundsPlayed())).toBe(1);
  expect(tally.pairs).toHaveLength(tables.length);
});

test.each([2, 4])('adaptive pairing beats a round robin of as many games, with %i seats', (seats) => {
  const { world, tally, tables, ratings } = play('adaptive', ladder(20, 2000), seats, 60);
  const widest = widestHalfInterval(ratings);
  expect(widest).toBeLessThan(
    0.85 * widestHalfInterval(world.rate([world.play(take(world.roundRobin(), tables.length))])),
  );
  expect(estimateHalfInterval(tally, seats)).toBeLessThan(widest);
  expect(estimateHalfInterval(tally, seats)).toBeGreaterThan(0.6 * widest);
});

test('adaptive pairing goes on rating the others beside a bot that never scores', () => {
  const { ratings } = play('adaptive', [-9000, 0, 50, 100, 150], 2, 40);
  expect(Math.max(...ratings.ratings.slice(0, 4).map(({ elo, high }) => high - elo))).toBeLessThan(70);
});

test('there is no estimate until all bots are linked', () => {
  expect(estimateHalfInterval(new PairTally(3), 2)).toBe(Infinity);
});
