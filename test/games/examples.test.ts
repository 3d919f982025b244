import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import type { State } from '../../src/games/contract.ts';
import { gameOf, newState, resolvePool, startOf, stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { loadGameFile } from '../../src/roster/game.ts';
import { readVectors } from '../support/vectors.ts';

const [variants, dots] = ['duel-variants', 'dots-and-boxes'].map((name) =>
  loadGameFile(packagePath(`examples/${name}.ts`)),
);
const variant = (rules: Record<string, number>, moves = '') =>
  stateAfter(resolvePool(variants, rules), moves.split(' ').filter(Boolean));
const names = (state: State) => state.legalMoves().map((move) => state.formatMove(move));

test('the variants with their defaults have the moves, the symmetries and the perft of Triangle Duel', () => {
  const state = variant({});
  expect(names(state)).toEqual(names(newState('duel')));
  const symmetries = gameOf(variants).symmetries(state.rules);
  expect(symmetries).toEqual(gameOf({ game: 'duel' }).symmetries(state.rules));
  // Positions are counted once for each set of bands up to symmetry, since only those decide what is legal.
  const known = new Map<string, number>();
  const perft = (depth: number): number => {
    if (depth === 1) return state.legalMoves().length;
    const images = symmetries.map((image) =>
      state.history
        .map((move) => image[move])
        .sort((one, other) => one - other)
        .join(),
    );
    const key = `${depth} ${images.sort()[0]}`;
    if (!known.has(key)) {
      const below = state.legalMoves().map((move) => {
        state.play(move);
        const positions = perft(depth - 1);
        state.undo();
        return positions;
      });
      known.set(
        key,
        below.reduce((sum, positions) => sum + positions),
      );
    }
    return known.get(key)!;
  };
  expect([1, 2, 3, 4, 5].map(perft)).toEqual([48, 2256, 103740, 4663488, 204774240]);
});

test('the variants with their defaults reproduce the game vectors', () => {
  for (const { rules, moves, legalCounts, gains, scores } of readVectors('duel-games')) {
    const state = variant(rules);
    const course = moves.map((text: string) => {
      const facts = [state.legalMoves().length, state.gain(state.parseMove(text))];
      state.play(state.parseMove(text));
      return facts;
    });
    expect(course).toEqual(legalCounts.map((count: number, ply: number) => [count, gains[ply]]));
    expect([state.isOver(), scores.map((_: number, seat: number) => state.score(seat))]).toEqual([true, scores]);
  }
});

test.each([
  [3, 3, 24],
  [3, 2, 24],
  [8, 5, 294],
])('a side of %i posts with bands of %i has %i triangles to win', (side, band, triangles) => {
  const [state, scores] = [variant({ side, band }), [0, 0]];
  state.playout(new Rng(1), scores);
  expect(scores[0] + scores[1]).toBe(triangles);
});

test('each variant does what it says', () => {
  const closing = 'd2-d5 b2-e4 b3-e2';
  expect([variant({}, closing).turn, variant({ extraTurn: 1 }, closing).turn]).toEqual([1, 0]);
  expect(names(variant({ touch: 1 }, 'a1-a4'))).toEqual([
    'a1-d1',
    'a2-d2',
    'a3-d3',
    'a4-d4',
    'a1-d4',
    'a2-d5',
    'a3-d6',
    'a4-d7',
  ]);
  // Seat 0 has earned another turn, and has no band left for it.
  expect(variant({ extraTurn: 1, stock: 2 }, closing).turn).toBe(1);
  expect(variant({ extraTurn: 1, stock: 2 }, `${closing} a1-a4`).isOver()).toBe(true);
});

test('in Dots and Boxes the fourth side wins a box and another turn', () => {
  const pool = resolvePool(dots, { width: 2, height: 1 });
  expect(names(startOf(pool))).toEqual(['a1-b1', 'b1-c1', 'a2-b2', 'b2-c2', 'a1-a2', 'b1-b2', 'c1-c2']);
  const state = stateAfter(pool, ['a1-b1', 'a2-b2', 'A1-A2', 'b1-b2']);
  expect([state.score(0), state.score(1), state.turn]).toEqual([0, 1, 1]);
  expect(state.toText()).toBe('+---+   +\n| 1 |    \n+---+   +');
});

test('in Connect Four a line in any direction wins, and none runs over an edge', () => {
  const pool = resolvePool(loadGameFile(packagePath('examples/connect-four.ts')));
  const winners = ['abababa', 'aabbccd', 'abbccdcddgd', 'gffeededdad', 'baaagaafagb'].map((moves) => {
    const state = stateAfter(pool, moves.split(''));
    return [state.isOver(), state.score(0)];
  });
  expect(winners).toEqual([...Array(4).fill([true, 1]), [false, 0]]);
});
