import { expect, test } from 'vitest';
import { Rng } from '../../src/games/rng.ts';
import { jointLevel, meanGain, meanRatio } from '../../src/stats/mean.ts';
import { Z95 } from '../../src/stats/scale.ts';

const TRIALS = 1000;
const shareOf = (trial: () => boolean) => Array.from({ length: TRIALS }, trial).filter(Boolean).length / TRIALS;

test('the interval of four ratios holds the truth 95 times in 100', () => {
  const rng = new Rng(1);
  const covered = shareOf(() => {
    const { low, high } = meanRatio(
      Array.from({ length: 4 }, () => 2 * Math.exp(0.2 * rng.normal())),
      Z95,
    );
    return low <= 2 && 2 <= high;
  });
  expect(covered).toBeGreaterThan(0.93);
  expect(covered).toBeLessThan(0.97);
});

test.each([0.005, 0.02, 0.1, 0.5])('the interval of a gain holds the truth when %s of the rounds lose', (share) => {
  const rng = new Rng(2);
  const covered = shareOf(() => {
    const samples = Array.from({ length: 100 }, () => (rng.float() < share ? [-6, -4] : [0, 0]));
    const { low, high } = meanGain(samples, 5, Z95);
    return low <= -5 * share && -5 * share <= high;
  });
  expect(covered).toBeGreaterThan(0.93);
});

test('five intervals hold together at the level of one of 99%', () => {
  expect(jointLevel(5)).toBeCloseTo(2.576, 1);
});
