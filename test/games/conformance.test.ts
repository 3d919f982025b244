import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { State } from '../../src/games/contract.ts';
import { GAME_NAMES, games, newState, type AnyState } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { recount } from './recount.ts';

const scoresOf = (state: State) => Array.from({ length: state.rules.players }, (_, seat) => state.score(seat));
const snapshot = (state: State) =>
  JSON.stringify([
    [state.turn, state.ply, state.history, state.isOver(), state.key(), state.toText(), scoresOf(state)],
    state.legalMoves().map((move) => [move, state.gain(move)]),
  ]);

function playSome(state: State, rng: Rng, plies: number) {
  for (let ply = 0; ply < plies && !state.isOver(); ply++) state.play(rng.pick(state.legalMoves()));
}

describe.each(GAME_NAMES)('%s', (name) => {
  const game = games[name];
  const ranges = Object.entries(game.ruleRanges).map(([rule, { min, max }]) => [rule, fc.integer({ min, max })]);

  /** Calls `check` on positions from the empty board to the end, under all kinds of rules. */
  function forAllStates(check: (state: State, rng: Rng) => void) {
    const property = fc.property(fc.record(Object.fromEntries(ranges)), fc.nat(), (rules, seed) => {
      const rng = new Rng(seed);
      const state = newState(name, rules as Record<string, number>);
      playSome(state, rng, rng.int(1.2 * state.moveRange));
      check(state, rng);
    });
    fc.assert(property, { seed: 1, numRuns: 40 });
  }

  test('undo restores everything', () => {
    forAllStates((state, rng) => {
      const before = snapshot(state);
      const { ply } = state;
      playSome(state, rng, 1 + rng.int(state.moveRange));
      while (state.ply > ply) state.undo();
      expect(snapshot(state)).toBe(before);
    });
  });

  test('clones are equal and independent', () => {
    forAllStates((state, rng) => {
      const before = snapshot(state);
      const clone = state.clone();
      expect(snapshot(clone)).toBe(before);
      while (clone.ply > 0) clone.undo();
      expect(snapshot(clone)).toBe(snapshot(game.newState(state.rules)));
      playSome(clone, rng, 9);
      expect(snapshot(state)).toBe(before);
    });
  });

  test('notation round-trips', () => {
    forAllStates((state) => {
      const moves = Array.from({ length: state.moveRange }, (_, move) => move);
      expect(moves.map((move) => state.parseMove(state.formatMove(move).toUpperCase()))).toEqual(moves);
    });
  });

  test('games end, gains add up, and scores agree with a naive recount', () => {
    forAllStates((state, rng) => {
      const scores = recount(state as AnyState);
      for (let left = state.moveRange * state.rules.players; left > 0 && !state.isOver(); left--) {
        const move = rng.pick(state.legalMoves());
        scores[state.turn] += state.gain(move);
        state.play(move);
      }
      expect([state.isOver(), state.legalMoves()]).toEqual([true, []]);
      expect([scoresOf(state), recount(state as AnyState)]).toEqual([scores, scores]);
    });
  });

  test('only the listed moves are legal, and an illegal one changes nothing', () => {
    forAllStates((state) => {
      const before = snapshot(state);
      const candidates = [-1, 0.5, NaN, ...Array.from({ length: state.moveRange + 2 }, (_, move) => move)];
      expect(candidates.filter((move) => state.isLegal(move))).toEqual(state.legalMoves());
      for (const move of candidates.filter((each) => !state.isLegal(each)).slice(0, 8)) {
        expect(() => state.play(move)).toThrow('not a legal move');
      }
      expect(snapshot(state)).toBe(before);
    });
  });

  test('random moves cover the legal ones evenly', () => {
    const rng = new Rng(5);
    const state: State = newState(name);
    playSome(state, rng, 12);
    const moves = state.legalMoves().filter((move) => state.formatMove(move) !== 'pass');
    const counts = new Map(moves.map((move) => [move, 0]));
    for (let draw = 0; draw < 1000 * moves.length; draw++) {
      const move = state.randomMove(rng);
      counts.set(move, counts.get(move)! + 1);
    }
    expect([...counts.values()].filter((count) => !(Math.abs(count - 1000) < 140))).toEqual([]);
  });

  test('playouts leave the state alone and score like random moves', () => {
    const rng = new Rng(9);
    const state: State = newState(name, { players: 3 });
    playSome(state, rng, 20);
    const before = snapshot(state);
    const scores = [0, 0, 0];
    let [byPlayout, byMoves] = [0, 0];
    for (let trial = 0; trial < 4000; trial++) {
      state.playout(rng, scores);
      byPlayout += scores[1];
      const clone = state.clone();
      while (!clone.isOver()) clone.play(clone.randomMove(rng));
      byMoves += clone.score(1);
    }
    expect(byPlayout / byMoves).toBeCloseTo(1, 1);
    expect(snapshot(state)).toBe(before);
  });

  test('a mirror is restored whatever was played, undone or copied onto it', () => {
    forAllStates((source, rng) => {
      const target = game.newState(source.rules);
      let settled = 0;
      for (let step = 0; step < 8; step++) {
        game.mirror(source, target, settled);
        settled = source.ply;
        expect(snapshot(target)).toBe(snapshot(source));
        for (let undone = rng.int(3); undone > 0 && target.ply > 0; undone--) target.undo();
        if (rng.int(5) === 0) target.copyFrom(game.newState(source.rules));
        playSome(target, rng, rng.int(4));
        playSome(source, rng, 2);
      }
    });
  });
});
