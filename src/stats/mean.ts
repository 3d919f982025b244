// Intervals for the mean of independent measurements.
import { sumOf } from '../base/numerals.ts';
import { normalQuantile, normalTail, rounded, studentQuantile, Z95 } from './scale.ts';

/** What has not shown in n rounds may yet happen in about 4 of n. */
export const UNSEEN_ROUNDS = 4;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** The standard errors at which so many intervals all hold in 95% of cases. */
export function jointLevel(intervals: number): number {
  return normalQuantile(normalTail(Z95) / intervals);
}

/** The geometric mean of at least four ratios, with Student's interval. */
export function meanRatio(ratios: readonly number[], z: number): Interval & { ratio: number } {
  const logs = ratios.map(Math.log);
  const [mean, freedom] = [sumOf(logs) / logs.length, logs.length - 1];
  const variance = sumOf(logs.map((log) => (log - mean) ** 2)) / freedom / logs.length;
  const half = studentQuantile(z, freedom) * Math.sqrt(variance);
  const [ratio, low, high] = [0, -half, half].map((offset) => Number(Math.exp(mean + offset).toPrecision(3)));
  return { ratio, low, high };
}

/**
 * The mean gain in a game. Each sample is the gains of some games that belong together. Most may be 0, so the interval
 * allows for a few unseen samples that gain or lose `swing` in every game.
 */
export function meanGain(
  samples: readonly (readonly number[])[],
  swing: number,
  z: number,
): Interval & { gain: number } {
  const games = sumOf(samples.map(({ length }) => length));
  const mean = sumOf(samples.map(sumOf)) / games;
  const freedom = Math.max(1, samples.length - 1);
  const scatter = sumOf(samples.map((gains) => (sumOf(gains) - mean * gains.length) ** 2));
  const seen = (studentQuantile(z, freedom) * Math.sqrt((scatter * samples.length) / freedom)) / games;
  const half = Math.hypot(seen, (UNSEEN_ROUNDS * swing) / samples.length);
  return {
    gain: rounded(mean, 2),
    low: Math.floor(100 * (mean - half)) / 100,
    high: Math.ceil(100 * (mean + half)) / 100 + 0,
  };
}
