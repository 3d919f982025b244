import { describe, expect, test } from 'vitest';
import type { State } from '../../src/games/contract.ts';
import { duelGeometry } from '../../src/games/duel/geometry.ts';
import { newState, resolvePool, splitMoves, stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { readVectors } from '../support/vectors.ts';

function perft(state: State, depth: number, buffer = new Int16Array(1024), start = 0): number {
  const count = state.generateMoves(buffer, start);
  if (depth === 1) return count;
  let positions = 0;
  for (let index = start; index < start + count; index++) {
    state.play(buffer[index]);
    positions += perft(state, depth - 1, buffer, start + count);
    state.undo();
  }
  return positions;
}

test.each([
  ['duel', {}, [48, 2256, 103740, 4663488]],
  ['trigony', { width: 1, height: 1 }, [5, 17, 44, 84, 120, 116]],
  ['trigony', { width: 2, height: 2 }, [17, 249, 3424, 40328, 446696]],
  ['trigony', { width: 3, height: 2, players: 3 }, [25, 561, 11221, 215940]],
  ['trigony', {}, [101, 9873, 955660]],
] as const)('perft of %s %j', (game, rules, counts) => {
  expect(counts.map((_, depth) => perft(newState(game, rules), depth + 1))).toEqual(counts);
});

test('perft of duel at depths 5 and 6, working out each set of bands once, up to symmetry', () => {
  const state = newState('duel');
  const count = (depth: number, known: Map<number, number>): number => {
    if (depth === 1) return state.legalMoves().length;
    const { history } = state;
    const key = Math.min(
      ...duelGeometry.symmetries.map((image) => history.reduce((set, band) => set + 2 ** image[band], 0)),
    );
    let positions = known.get(key) ?? 0;
    if (positions > 0) return positions;
    for (const move of state.legalMoves()) {
      state.play(move);
      positions += count(depth - 1, known);
      state.undo();
    }
    known.set(key, positions);
    return positions;
  };
  expect([5, 6].map((depth) => count(depth, new Map()))).toEqual([204774240, 8775560880]);
});

test.each([...readVectors('duel-games'), ...readVectors('trigony-games')])('game vector %#', (vector) => {
  const state: State = newState(vector.game, vector.rules);
  const seen = { legalCounts: [] as number[], gains: [] as number[] };
  for (const text of vector.moves) {
    const move = state.parseMove(text);
    seen.legalCounts.push(state.legalMoves().length);
    seen.gains.push(state.gain(move));
    state.play(move);
  }
  expect(seen).toEqual({ legalCounts: vector.legalCounts, gains: vector.gains });
  expect(vector.scores.map((_, seat) => state.score(seat))).toEqual(vector.scores);
  expect(state.isOver()).toBe(true);
});

describe('Triangle Duel', () => {
  test('random play lasts 43.5 moves on average', () => {
    const rng = new Rng(1);
    const state = newState('duel');
    let plies = 0;
    for (let game = 0; game < 20_000; game++) {
      while (!state.isOver()) state.play(state.randomMove(rng));
      plies += state.ply;
      while (state.ply > 0) state.undo();
    }
    expect(plies / 20_000).toBeCloseTo(43.5, 1);
  });

  test('notation takes either order and letter case, and explains what is wrong', () => {
    const state = newState('duel');
    expect(state.formatMove(state.parseMove('D4-A1'))).toBe('a1-d4');
    expect(() => state.parseMove('a1-a3')).toThrow('four posts in a straight line');
    expect(() => state.parseMove('a1-z9')).toThrow('two posts of the board');
    expect(splitMoves(' a1 - a4,b1-b4;\tc1-c4 ')).toEqual(['a1-a4', 'b1-b4', 'c1-c4']);
  });

  test('each of the 12 symmetries keeps the gains of a game', () => {
    const [{ moves, gains }] = readVectors('duel-games');
    expect(new Set(duelGeometry.symmetries.map(String)).size).toBe(12);
    for (const image of duelGeometry.symmetries) {
      const state = newState('duel');
      const mirrored = moves.map((text) => {
        const gain = state.gain(image[state.parseMove(text)]);
        state.play(image[state.parseMove(text)]);
        return gain;
      });
      expect(mirrored).toEqual(gains);
    }
  });

  test('the text board shows edges and owners', () => {
    expect(stateAfter(resolvePool('duel'), ['a1-a4', 'a1-d4', 'a2-d2']).toText().split('\n').slice(0, 4)).toEqual([
      '            a1------a2------a3------a4',
      '              \\ 0  /',
      '               \\  /',
      '        b1      b2      b3      b4      b5',
    ]);
  });
});

describe('Trigony', () => {
  test('kitty-corner areas', () => {
    const state = newState('trigony');
    const around = (area: string) => state.neighbours(state.parseMove(area)).map((each) => state.formatMove(each));
    expect(around('b2n').toSorted()).toEqual(['a1s', 'b2s', 'c1s']);
    expect(around('B2E').toSorted()).toEqual(['b2w', 'c1w', 'c3w']);
    expect(around('a1n')).toEqual(['a1s']);
  });

  test('a whole square scores 24, and the text board shows it', () => {
    const pool = resolvePool('trigony', { width: 2, height: 1 });
    const state = stateAfter(pool, ['a1n', 'b1e', 'a1e', 'pass', 'a1s', 'pass', 'a1w']);
    expect(state.score(0)).toBe(24);
    expect(state.toText().split('\n').slice(2, 5)).toEqual([
      '   |\\ 0 /|\\ . /|',
      ' 1 |0 X 0|. X 1|',
      '   |/ 0 \\|/ . \\|',
    ]);
  });
});

test('bad rules and moves name their cause', () => {
  expect(() => resolvePool('dual')).toThrow('Did you mean "duel"?');
  expect(() => resolvePool('duel', { players: 5 })).toThrow('players from 2 to 4, not 5');
  expect(() => resolvePool('duel', { width: 3 })).toThrow('belongs to the game "trigony"');
  expect(() => resolvePool('trigony', { lon: 1 })).toThrow('Did you mean "lone"?');
  expect(() => stateAfter(resolvePool('duel'), ['a1-a4', 'a4-a1'])).toThrow('ply 1: "a4-a1" is not legal here');
});
