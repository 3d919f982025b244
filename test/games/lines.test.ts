import { expect, test } from 'vitest';
import { games, newState, resolvePool, splitMoves, stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { LineKeys } from '../../src/match/lines.ts';

const POOLS = [
  [resolvePool('duel'), 12],
  [resolvePool('trigony'), 8],
  [resolvePool('trigony', { width: 3, height: 2, players: 3 }), 4],
] as const;

function randomGame({ game, rules }, seed: number) {
  const state = newState(game, rules);
  for (const rng = new Rng(seed); !state.isOver();) state.play(state.randomMove(rng));
  return state;
}

test.each(POOLS)('a game of %j and its %i images are legal, score alike and share their keys', (pool, count) => {
  const symmetries = games[pool.game].symmetries(pool.rules);
  expect(new Set(symmetries.map(String)).size).toBe(count);
  const keys = new LineKeys(pool);
  const played = randomGame(pool, 1);
  const facts = symmetries.map((images) => {
    const image = stateAfter(
      pool,
      played.history.map((move) => played.formatMove(images[move])),
    );
    const { opening, line } = keys.read(image.history, 4);
    return JSON.stringify([opening, line, image.isOver(), image.score(0), image.score(1)]);
  });
  expect(new Set(facts).size).toBe(1);
});

test.each(POOLS)('random games of %j have lines of their own', (pool) => {
  const keys = new LineKeys(pool);
  expect(
    new Set(Array.from({ length: 500 }, (_, seed) => keys.read(randomGame(pool, seed).history, 0).line)).size,
  ).toBe(500);
});

test('the order of moves matters only where the board shows who made them, and the second half not at all', () => {
  const [duel, trigony] = POOLS.map(([pool]) => (moves: number[], plies: number) => {
    const { opening, line } = new LineKeys(pool).read(moves, plies);
    return { opening, line };
  });
  expect(duel([0, 20], 2)).toEqual(duel([20, 0], 2));
  expect(trigony([0, 21], 2).opening).not.toBe(trigony([21, 0], 2).opening);
  const bands = [...Array(48).keys()];
  const whole = duel(bands, 0);
  expect([whole.opening, duel(bands.with(18, 47), 0).line]).toEqual([whole.line, whole.line]);
  expect(duel(bands.with(17, 47), 0).line).not.toBe(whole.line);
});

test('the keys are stored, so they stay as they are', () => {
  const { opening, line } = new LineKeys(POOLS[0][0]).read(randomGame(POOLS[0][0], 1).history, 4);
  expect([opening, line]).toMatchInlineSnapshot(`
    [
      8736100995139749,
      4482309852516438,
    ]
  `);
});

test.each(['1. a1-a4 b1-b4 2. c1-c4', '1.a1-a4 1... b1-b4 2.c1-c4', '1) a1-a4, b1-b4;12) c1 - c4'])(
  'the move numbers in "%s" are passed over',
  (text) => expect(splitMoves(text)).toEqual(['a1-a4', 'b1-b4', 'c1-c4']),
);
