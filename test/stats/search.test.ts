import { describe, expect, test } from 'vitest';
import { Rng } from '../../src/games/rng.ts';
import { findTrends, StrengthCurve } from '../../src/stats/curve.ts';
import { scoreOfElo } from '../../src/stats/scale.ts';
import { defaultRate, generationRounds, Spsa } from '../../src/stats/spsa.ts';

describe('SPSA', () => {
  test('follows the stated schedules', () => {
    const spsa = new Spsa({ rounds: 100, start: [0.5], perturbations: [0.1], rate: 0.02 });
    const c = 0.1 * (100 / 5) ** 0.101;
    const a = 0.02 * 0.1 ** 2 * (110 / 15) ** 0.602;
    expect(spsa.trial(4, [-1])[0]).toBeCloseTo(0.5 - c, 12);
    spsa.update(4, [-1], 2);
    expect(spsa.places[0]).toBeCloseTo(0.5 - (2 * a) / c, 12);
  });

  test.each([200, 1000, 5000])('wins back most of a loss of %d Elo times the squared distance', (steepness) => {
    const rounds = 2000;
    const best = [0.3, 0.7, 1];
    const start = [0.9, 0.2, 0.5];
    const loss = (places: readonly number[]) =>
      places.reduce((sum, place, at) => sum + steepness * (place - best[at]) ** 2, 0);
    const rng = new Rng(steepness);
    const spsa = new Spsa({ rounds, start, perturbations: [0.12, 0.12, 0.12], rate: defaultRate(rounds) });
    for (let first = 0; first < rounds; first += generationRounds(rounds)) {
      const results = Array.from({ length: Math.min(generationRounds(rounds), rounds - first) }, (_, at) => {
        const signs = best.map(() => 2 * rng.int(2) - 1);
        const score = scoreOfElo(
          loss(
            spsa.trial(
              first + at,
              signs.map((sign) => -sign),
            ),
          ) - loss(spsa.trial(first + at, signs)),
        );
        return { signs, lead: Math.sign(score - rng.float()) + Math.sign(score - rng.float()) };
      });
      for (const [at, { signs, lead }] of results.entries()) spsa.update(first + at, signs, lead);
    }
    expect(loss(spsa.result)).toBeLessThan(loss(start) / 10);
  });
});

describe('a strength curve', () => {
  const chain = (eloAt: (place: number) => number, deviation: number, rng = new Rng(1)) =>
    Array.from({ length: 8 }, (_, cell) => {
      const elo = eloAt((cell + 1) / 8) - eloAt(cell / 8) + deviation * rng.normal();
      return { place: (cell + 1) / 8, other: cell / 8, elo, low: elo - 1.96 * deviation, high: elo + 1.96 * deviation };
    });

  test('is recovered from the leads of neighbours', () => {
    const curve = new StrengthCurve(chain((place) => 1000 * place ** 2, 5));
    expect(curve.crossing(curve.eloAt(0) + 490)).toBeCloseTo(0.7, 1.5);
    expect(curve.crossing(curve.eloAt(0) + 1200)).toBeUndefined();
  });

  test('climbs only as far as its peak', () => {
    const leads = chain((place) => -3000 * (place - 0.6) ** 2, 10);
    expect(new StrengthCurve(leads).climb()).toEqual({ from: 0, to: expect.closeTo(0.6, 1) });
    expect(findTrends(leads).fall?.to).toBe(1);
  });

  test('seldom finds a fall in noise', () => {
    const rng = new Rng(2);
    const alarms = Array.from({ length: 1000 }, () => findTrends(chain(() => 0, 30, rng)).fall).filter(Boolean);
    expect(alarms.length).toBeLessThan(50);
  });
});
