import { beforeAll, expect, test } from 'vitest';
import { Budget } from '../../bots/lib/budget.ts';
import { DuelSearch } from '../../bots/lib/duel-search.ts';
import { symmetriesOf } from '../../bots/lib/duel-solver.ts';
import type { Kernel } from '../../bots/lib/kernel.ts';
import { SEARCH_DEFAULTS } from '../../bots/lib/settings.ts';
import { TrigonySearch } from '../../bots/lib/trigony-search.ts';
import { openKernel } from '../../src/analysis/engines.ts';
import { BASE_MEMORY_MB, solve } from '../../src/analysis/solve.ts';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { readVectors } from '../support/vectors.ts';
import { duelEnding, marginsByMove, randomPosition, symmetricEnding } from './support.ts';

let kernel: Kernel;
beforeAll(async () => {
  kernel = await openKernel();
});

const endgames = readVectors('duel-endgames').map((vector) => ({
  ...vector,
  state: stateAfter(resolvePool('duel'), vector.moves),
}));

function byMinimax(state: any) {
  const margins = marginsByMove(state);
  const margin = Math.max(...margins.values());
  return {
    lower: margin,
    upper: margin,
    best: state.legalMoves().filter((move: number) => margins.get(move) === margin),
  };
}

test('every endgame vector gets its margin', () => {
  for (const { state, margin } of endgames) {
    expect(solve(kernel, state, { marginOnly: true })).toMatchObject({ lower: margin, upper: margin });
  }
});

test('margin and best moves agree with plain minimax', () => {
  for (let seed = 0; seed < 300; seed++) {
    const state = duelEnding(seed, 4 + (seed % 11));
    expect(solve(kernel, state)).toMatchObject(byMinimax(state));
  }
});

test('they also do in symmetric positions, where images share their proofs', () => {
  for (let seed = 0; seed < 22; seed++) {
    const state = symmetricEnding(seed, 15);
    expect(symmetriesOf(state).length).toBeGreaterThan(1);
    expect(solve(kernel, state)).toMatchObject(byMinimax(state));
  }
});

test('a table far too small costs time, not correctness', () => {
  for (const { state, margin } of endgames.filter(({ legal }) => legal === 18)) {
    expect(solve(kernel, state, { memoryMb: BASE_MEMORY_MB + 0.01 })).toMatchObject({ lower: margin, upper: margin });
  }
});

test('bounds hold wherever the search is cut off', () => {
  for (const { state, margin } of endgames.filter(({ legal }) => legal >= 20)) {
    for (const nodes of [1, 30, 1000, 5000]) {
      const solution = solve(kernel, state, { nodes });
      expect(solution.lower).toBeLessThanOrEqual(margin);
      expect(solution.upper).toBeGreaterThanOrEqual(margin);
      expect(solution.nodes).toBeLessThanOrEqual(nodes);
      expect(solution.best).toBeUndefined();
    }
  }
});

test('exact Trigony endings agree with plain minimax, passes included', () => {
  for (let seed = 0; seed < 150; seed++) {
    const rules = { width: 2 + (seed % 3), height: 2 + (seed % 2), lone: (seed >> 1) % 2 };
    const state = randomPosition(
      'trigony',
      rules,
      seed,
      (at) => at.owners().filter((seat: number) => seat < 0).length <= 8,
    );
    if (seed % 5 === 0) state.play(state.passMove);
    const margins = marginsByMove(state);
    const margin = Math.max(...margins.values());
    const search = new TrigonySearch(kernel, { depth: Infinity, width: 48 });
    const verdict = search.think(state, new Budget(Infinity), state.legalMoves());
    expect([verdict.proved, verdict.eval + 0, margins.get(verdict.move)]).toEqual([true, margin, margin]);
  }
});

test.for([93, 208, 854])('an unfinished proof rules out the move that it has seen lose, in ending %i', (seed) => {
  const state = duelEnding(seed, 13);
  const margins = marginsByMove(state);
  const loses = [false, true].map((avoidsLosses) => {
    const search = new DuelSearch(kernel, { ...SEARCH_DEFAULTS, avoidsLosses });
    return margins.get(search.think(state, new Budget(400), state.legalMoves()).move)! < 0;
  });
  expect(loses).toEqual([true, false]);
});
