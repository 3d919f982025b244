import { expect, test } from 'vitest';
import { gameOf, resolvePool, startOf, type Pool } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { trigonyView } from '../../src/web/games/trigony/index.ts';

/** Whether the copier could answer every move of a random rival, and drew. */
function copyingDraws(pool: Pool, images: readonly number[], copier: number, rng: Rng) {
  const state = startOf(pool);
  if (copier === 0) state.play(state.parseMove('pass'));
  while (!state.isOver()) {
    const move = state.turn === copier ? images[state.moveAt(state.ply - 1)] : state.randomMove(rng);
    if (!state.isLegal(move)) return false;
    state.play(move);
  }
  return state.score(0) === state.score(1);
}

test.for([
  [5, 5, true],
  [4, 4, true],
  [5, 4, true],
  [6, 5, true],
  [7, 5, false],
  [5, 3, false],
  [3, 9, false],
] as const)('in Trigony on %ix%i, copying always draws: %s', ([width, height, draws]) => {
  const pool = resolvePool('trigony', { width, height });
  const rng = new Rng(1);
  const alwaysDraws = (images: readonly number[]) =>
    Array.from({ length: 40 }, (_, game) => copyingDraws(pool, images, game % 2, rng)).every(Boolean);
  expect(gameOf(pool).symmetries(pool.rules).some(alwaysDraws)).toBe(draws);
  expect(trigonyView.advice?.({ players: 2, width, height, lone: 0 }) !== undefined).toBe(draws);
});
