import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { World } from '../../scripts/simulate/world.ts';
import { InputError } from '../../src/base/errors.ts';
import { Rng } from '../../src/games/rng.ts';
import { forfeitCode, Outcomes } from '../../src/match/outcomes.ts';
import { SequentialTest } from '../../src/stats/sequential-test.ts';
import { checkSprtSettings, SPRT_MODELS, sprtEloLimit, sprtOfCounts, type SprtSettings } from '../../src/stats/sprt.ts';
import { renderSprt } from '../../src/text/sprt.ts';
import { readVectors } from '../support/vectors.ts';
import { chunksOf, copies, match, outcomesOf, replayed, rounds } from './support.ts';

const SETTINGS: SprtSettings = { elo0: 0, elo1: 10, alpha: 0.05, beta: 0.05, model: 'normalized' };

function testOf(chunks: Outcomes[], settings = SETTINGS, acceptsForfeits = false) {
  const sequential = new SequentialTest(settings, chunks[0].seats, acceptsForfeits);
  const taken = chunks.reduce((sum, chunk) => sum + sequential.add(chunk), 0);
  return { taken, status: sequential.status, path: sequential.path };
}

describe('counts', () => {
  test.each(readVectors('sprt'))('$model $counts gives the reference LLR', ({ counts, llr, ...hypotheses }) => {
    expect(Math.abs(sprtOfCounts(counts, { ...SETTINGS, ...hypotheses }).llr - llr)).toBeLessThan(1e-6);
  });

  test('give thresholds, games and Elo', () => {
    const status = sprtOfCounts([0, 0, 500, 1000, 500], SETTINGS);
    expect(status).toMatchObject({ verdict: 'pass', finished: true, games: 4000 });
    expect([status.lower, status.upper]).toEqual([expect.closeTo(-2.9444, 4), expect.closeTo(2.9444, 4)]);
    expect(status.elo).toBeCloseTo(190.8, 0);
  });

  test('stay finite, and never favour a candidate that only lost, at any allowed bounds', () => {
    const share = fc.oneof(fc.constantFrom(-1, 0, 1), fc.double({ min: -1, max: 1, noNaN: true }));
    const cell = fc.tuple(fc.nat(), fc.constantFrom(1, 7, 1000, 1e6, 1e12));
    const cases = fc.tuple(
      fc.integer({ min: 2, max: 8 }),
      fc.constantFrom(...SPRT_MODELS),
      share,
      share,
      fc.array(cell, { maxLength: 3 }),
    );
    const property = fc.property(cases, ([players, model, a, b, filled]) => {
      const [elo0, elo1] = [Math.min(a, b), Math.max(a, b)].map((x) => Math.round(x * sprtEloLimit(model, players)));
      fc.pre(elo0 < elo1);
      const settings = { ...SETTINGS, model, elo0, elo1 };
      const counts = Array.from({ length: 2 * players * (players - 1) + 1 }, () => 0);
      expect(sprtOfCounts(counts.with(0, 1000), settings, players).llr).toBeLessThan(0);
      for (const [index, count] of filled) counts[index % counts.length] = count;
      const { llr, low, high } = sprtOfCounts(counts, settings, players);
      expect([llr, low, high].every(Number.isFinite)).toBe(true);
      expect(low).toBeLessThan(high);
    });
    fc.assert(property, { seed: 1, numRuns: 1500 });
  });

  test.each([
    [[1, 2], undefined, /odd number/],
    [[1, 2, 3, 4], undefined, /odd number/],
    [[1, 2, 3, 4, 5], 3, /13 counts/],
    [[1, -2, 3], undefined, /Count 2/],
    [[1, 2, NaN], undefined, /Count 3/],
  ])('%j are refused', (counts, players, message) => {
    expect(() => sprtOfCounts(counts, SETTINGS, players)).toThrow(message);
  });
});

test.each<[object, RegExp]>([
  [{ elo0: 10 }, /less than elo1/],
  [{ elo1: 201 }, /-200 to 200/],
  [{ elo0: NaN }, /elo0/],
  [{ elo1: Infinity, model: 'logistic' }, /-2000 to 2000/],
  [{ alpha: 0 }, /alpha/],
  [{ beta: 1 }, /beta/],
  [{ alpha: 0.5, beta: 0.5 }, /add up/],
  [{ model: 'normalised' }, /Did you mean "normalized"/],
])('the settings %j are refused', (change, message) => {
  const check = () => checkSprtSettings({ ...SETTINGS, ...change }, 2);
  expect(check).toThrow(InputError);
  expect(check).toThrow(message);
});

describe('a sequential test', () => {
  test.each([
    ['AB', [2, 1], 'pass'],
    ['AB', [1, 2], 'fail'],
    ['ABBB', [4, 3, 2, 1], 'pass'],
    ['ABBB', [2, 3, 4, 1], 'fail'],
  ])('of %s scoring %j ends as %s at one game, however the games are cut', (table, scores, verdict) => {
    const games = rounds(2000, table, scores);
    const whole = testOf([outcomesOf(games)]);
    expect(whole.status).toMatchObject({ verdict, finished: true, reason: null, games: whole.taken });
    expect(whole.taken).toBeLessThan(games.length);
    expect(whole.path.at(-1)).toEqual({ games: whole.taken, llr: whole.status.llr });
    for (const size of [1, 3, 101]) expect(testOf(chunksOf(games, size))).toEqual(whole);
  });

  test('counts a round by the half points of the candidate', () => {
    const { counts } = testOf([outcomesOf(rounds(2, 'ABB', [2, 2, 1]))]).status;
    expect(counts).toEqual([0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0]);
  });

  test('without games is inconclusive', () => {
    const { status } = testOf([new Outcomes(0, 2)]);
    expect(status).toMatchObject({ verdict: 'inconclusive', finished: false, games: 0, llr: expect.closeTo(0, 4) });
    expect(renderSprt(status, SETTINGS)).toMatch(/needs more games/);
  });

  const identical = match('AB', 0, 300, 0).map((game) => ({ ...game, fingerprint: game.round }));
  const hasty: SprtSettings = { ...SETTINGS, model: 'logistic', elo1: 300 };

  test('says that bots are identical before drawn rounds can fail one', () => {
    const { status } = testOf([outcomesOf(identical)], hasty);
    expect(status).toMatchObject({ verdict: 'inconclusive', finished: true, reason: 'identical', games: 200 });
    expect(renderSprt(status, hasty)).toMatch(/identical/);
  });

  test('goes on once the bots differ', () => {
    const games = [...identical.slice(0, 100), ...match('AB', 0, 1, 0), ...identical.slice(100)];
    expect(testOf([outcomesOf(games)], hasty).status).toMatchObject({ verdict: 'fail', reason: null, games: 102 });
  });

  test('is not decided by duplicates', () => {
    const wins = match('AB', 3, 0, 0);
    const { status } = testOf([
      outcomesOf(Array.from({ length: 10 }, () => wins).flatMap(replayed)),
      ...Array(100).fill(outcomesOf(wins)),
    ]);
    expect(status).toMatchObject({
      verdict: 'inconclusive',
      reason: 'duplicates',
      counts: [0, 0, 0, 0, 203],
      openings: 3,
      differentGames: 6,
      duplicateRounds: 200,
    });
    expect(renderSprt(status, SETTINGS)).toMatch(/--opening-plies/);
  });

  test('takes no more from repeats than from the games that they repeat', () => {
    const games = match('AB', 20, 5, 10);
    const [once, often] = [1, 6].map((times) => testOf([outcomesOf(copies(times, games))]).status);
    expect(often.counts).toEqual(once.counts.map((count) => 6 * count));
    expect(often.llr).toBeCloseTo(once.llr, 3);
  });

  test.each([
    ['agree', () => true, 'pass', null],
    ['disagree', (opening: number) => opening < 4, 'inconclusive', 'duplicates'],
  ])('of fresh games from six openings that %s', (_, isWon, verdict, reason) => {
    const games = Array.from({ length: 2000 }, (__, round) =>
      rounds(1, 'AB', isWon(round % 6) ? [1, 0] : [0, 1]).map((game) => ({ ...game, opening: round % 6 })),
    );
    expect(testOf([outcomesOf(games.flat())]).status).toMatchObject({ verdict, reason, finished: true });
  });

  test.each([
    [4, 0.05, 'inconclusive'],
    [5, 0.05, 'pass'],
    [9, 0.001, 'inconclusive'],
    [10, 0.001, 'pass'],
  ])('takes a sweep of %i openings at alpha %f as a sign test does: %s', (openings, alpha, verdict) => {
    const games = match('AB', 3000, 0, 0).map((game) => ({ ...game, opening: game.round % openings }));
    expect(testOf([outcomesOf(games)], { ...SETTINGS, alpha }).status).toMatchObject({ verdict, finished: true });
  });

  /** Of every ten rounds, the baseline forfeits so many. The others have these scores. */
  const withForfeits = (tenths: number, table: string, scores: number[]) =>
    Array.from({ length: 2000 }, (_, round) =>
      round % 10 >= tenths
        ? rounds(1, table, scores)
        : rounds(
            1,
            table,
            scores.map((__, seat) => Number(seat === 0)),
          ).map((game) => ({
            ...game,
            forfeits: Array.from(game.seats, (bot) => (bot === 'B' ? forfeitCode('error') : 0)),
          })),
    ).flat();

  test.each([
    [9, 'AB', [0, 1], 'inconclusive', 'pass'],
    [6, 'ABB', [1, 0, 0], 'inconclusive', 'pass'],
    [1, 'AB', [1, 1], 'inconclusive', 'pass'],
    [2, 'AB', [1, 0], 'pass', 'pass'],
    [2, 'AB', [0, 1], 'fail', 'fail'],
  ])(
    'with %i tenths forfeited and %s scoring %j is %s, or with forfeits accepted %s',
    (tenths, table, scores, verdict, accepted) => {
      const games = [outcomesOf(withForfeits(tenths, table, scores))];
      const { status } = testOf(games);
      expect(status).toMatchObject({ verdict, finished: true, reason: verdict === 'inconclusive' ? 'forfeits' : null });
      expect(status.forfeits).toEqual({
        candidate: 0,
        baseline: games[0].head(status.games).forfeits.filter(Boolean).length,
      });
      expect(testOf(games, SETTINGS, true).status.verdict).toBe(accepted);
    },
  );

  test('thins a long path', () => {
    const outcomes = new World([0, 0], 2, new Rng(1)).play(Array(30_000).fill([0, 1]));
    const { path, taken } = testOf([outcomes], { ...SETTINGS, elo0: -0.1, elo1: 0.1 });
    expect(taken).toBe(60_000);
    expect(path.length).toBeGreaterThan(400);
    expect(path.length).toBeLessThanOrEqual(1000);
  });
});
