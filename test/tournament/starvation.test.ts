import { expect, test } from 'vitest';
import { Starvation } from '../../src/running/thread/starvation.ts';

test.for([
  ['a thread that slept or ran', [1, 0], false],
  ['a thread that waited for half of it', [50, 0], true],
  ['a program that waited for half of it', [0, 50], true],
  ['two that each waited a little', [20, 20], false],
] as const)('load and a move of 100 ms with %s', ([, waits, isStarved]) => {
  let waitedMs = [5000, 7000];
  const starvation = new Starvation(
    () => [0, 1],
    (thread) => waitedMs[thread],
  );
  starvation.beginMove(1000);
  waitedMs = waitedMs.map((before, thread) => before + waits[thread]);
  expect(starvation.wasStarved(1100)).toBe(isStarved);
});
