import fc from 'fast-check';
import { NO_LIMITS, Rng } from 'triangle-arena';
import { describe, expect, test } from 'vitest';
import { Budget } from '../../bots/lib/budget.ts';
import { PlainAlphaBeta } from '../../bots/lib/plain/alpha-beta.ts';
import { after, minimax, randomGame, startOf, ticTacToe } from './plain-games.ts';
import { duelEnding, loadBot, randomPosition } from './support.ts';

const ENDLESS = new Budget(Infinity);
const SEEDED = { seed: 1, numRuns: 80 };

function expectExact(search: PlainAlphaBeta, state: any) {
  const margins = minimax(state);
  const best = Math.max(...margins.values());
  const proof = search.think(state, ENDLESS);
  expect([proof.proved, proof.eval, margins.get(proof.move)]).toEqual([true, best, best]);
  for (const [move, margin] of margins) {
    expect(search.think(state, ENDLESS, [move])).toMatchObject({ proved: true, eval: margin });
  }
}

/** From the end of a random game back to where it stands. */
function expectExactBackwards(search: PlainAlphaBeta, state: any, rng: Rng) {
  const { ply } = state;
  while (!state.isOver()) state.play(state.randomMove(rng));
  while (state.ply > ply) {
    state.undo();
    expectExact(search, state);
  }
}

describe('the plain alpha-beta', () => {
  test('proves what minimax finds, with extra turns, any evaluate, and a table of any size', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(0, undefined), (seed, bytes) =>
      expectExactBackwards(new PlainAlphaBeta(undefined, bytes), startOf(randomGame(seed)), new Rng(seed)),
    );
    fc.assert(property, SEEDED);
  });

  test('proves endings of games whose keys leave out the scores', () => {
    for (let seed = 0; seed < 3; seed++) {
      expectExactBackwards(new PlainAlphaBeta(), duelEnding(seed, 6), new Rng(seed));
      const ending = randomPosition('trigony', { width: 2, height: 2 }, seed, (state) => state.ply === 10);
      expectExactBackwards(new PlainAlphaBeta(), ending, new Rng(seed));
    }
  });

  test('claims nothing false wherever its budget ends, and leaves the state as it was', () => {
    const property = fc.property(fc.nat(), fc.array(fc.nat(80), { minLength: 4 }), (seed, budgets) => {
      const state = startOf(randomGame(seed));
      const margins = minimax(state);
      const search = new PlainAlphaBeta();
      for (const budget of budgets) {
        const { move, lower, upper, proved, nodes, eval: margin } = search.think(state, new Budget(budget));
        expect(lower).toBeLessThanOrEqual(margins.get(move)!);
        expect(upper).toBeGreaterThanOrEqual(Math.max(...margins.values()));
        expect([proved, state.ply]).toEqual([lower === margin && margin === upper, 0]);
        expect(nodes).toBeLessThanOrEqual(budget);
      }
    });
    fc.assert(property, SEEDED);
  });

  test('keeps its proofs from call to call', () => {
    const state = startOf(ticTacToe);
    const search = new PlainAlphaBeta();
    const first = search.think(state, ENDLESS);
    expect(search.think(state, ENDLESS).nodes).toBeLessThan(first.nodes / 20);
  });

  test('proves nothing with three seats', () => {
    const state = startOf(randomGame(4), { players: 3 });
    expect(new PlainAlphaBeta().think(state, ENDLESS)).toMatchObject({ proved: false, lower: -Infinity });
  });

  test('never keeps a move that it has seen lose, wherever its budget ends', () => {
    for (let nodes = 100; nodes < 1500; nodes += 37) {
      const state = after(startOf(ticTacToe), 'a1');
      const seen = new Set<string>();
      const play = (move: number) => {
        state.play(move);
        seen.add(state.history.join());
      };
      const watched = new Proxy(state, {
        get: (_, name) => (name === 'play' ? play : (state[name]?.bind?.(state) ?? state[name])),
      });
      function wasSeenToLose(move: number): boolean {
        if (!seen.has([...state.history, move].join())) return false;
        state.play(move);
        const quantifier = state.turn === 1 ? 'every' : 'some';
        const loses = state.isOver() ? state.score(0) === 1 : state.legalMoves()[quantifier](wasSeenToLose);
        state.undo();
        return loses;
      }
      expect(wasSeenToLose(new PlainAlphaBeta().think(watched, new Budget(nodes)).move), `${nodes} nodes`).toBe(false);
    }
  });

  test('answers a corner of tic-tac-toe with the centre, as the default alphabeta', async () => {
    const create = await loadBot('alphabeta');
    for (let seed = 0; seed < 40; seed++) {
      const state = after(startOf(ticTacToe), 'a1');
      const reports: any[] = [];
      const move = create({}, seed, 1, reports).choose(state, NO_LIMITS);
      expect([state.formatMove(move), reports[0].eval]).toEqual(['b2', 0]);
    }
  });
});
