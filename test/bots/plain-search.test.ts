import fc from 'fast-check';
import { newState, NO_LIMITS, Rng } from 'triangle-arena';
import { describe, expect, test } from 'vitest';
import { Budget } from '../../bots/lib/budget.ts';
import { PlainAlphaBeta } from '../../bots/lib/plain/alpha-beta.ts';
import { PointsTrial } from '../../bots/lib/plain/points-trial.ts';
import { PlainTreeSearch } from '../../bots/lib/plain/tree-search.ts';
import { PlainSearch } from '../../bots/lib/plain-search.ts';
import dotsAndBoxes from '../../examples/dots-and-boxes.ts';
import takeAway from '../../examples/take-away.ts';
import { after, minimax, randomGame, startOf, ticTacToe } from './plain-games.ts';
import { duelEnding, finish, loadBot, randomPosition } from './support.ts';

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

  test('proves games that go round in circles until maxPlies', () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 6 }), (seed, maxPlies) =>
      expectExactBackwards(new PlainAlphaBeta(), startOf(randomGame(seed, { maxPlies })), new Rng(seed)),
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

describe('the plain tree search', () => {
  test('proves the wins and losses that minimax finds, and then stops', () => {
    const property = fc.property(fc.nat(), (seed) => {
      const state = startOf(randomGame(seed));
      const margins = minimax(state);
      const fate = Math.sign(Math.max(...margins.values()));
      const verdict = new PlainTreeSearch(new Rng(seed)).think(state, new Budget(5000), state.legalMoves());
      expect([Math.sign(margins.get(verdict.move)!), state.ply]).toEqual([fate, 0]);
      expect(verdict.nodes < 5000 ? Math.sign(verdict.eval) : 0).toBe(fate);
    });
    fc.assert(property, SEEDED);
  });

  test('leaves a move that it has seen lose for one that it had no time to try', () => {
    const scores = ({ scores: won }: any) => won.toReversed();
    const state = startOf({ ...takeAway, scores }, { heap: 2 });
    expect(new PlainTreeSearch(new Rng(1)).think(state, new Budget(1), [1, 0]).move).toBe(0);
  });

  test('takes a win that random play would not show', () => {
    for (let seed = 0; seed < 10; seed++) {
      const state = startOf(takeAway, { heap: 13 });
      const verdict = new PlainTreeSearch(new Rng(seed)).think(state, new Budget(3000), state.legalMoves());
      expect([state.formatMove(verdict.move), verdict.eval]).toEqual(['1', 1]);
    }
  });
});

test.each([
  ['alpha-beta', () => new PlainAlphaBeta()],
  ['tree search', () => new PlainTreeSearch(new Rng(1))],
])("the plain %s follows a game's evaluate", (_, searchOf) => {
  // Nobody ever scores, so only the guess tells the first moves apart.
  for (const favoured of [0, 1, 2]) {
    const state = startOf({
      ...takeAway,
      rules: {},
      start: () => [],
      turn: (moves: number[]) => moves.length % 2,
      legal: (moves: number[]) => (moves.length < 30 ? [0, 1, 2] : []),
      play: (moves: number[], move: number) => [...moves, move],
      scores: () => [0, 0],
      evaluate: (moves: number[]) => [Number(moves[0] === favoured), 0],
    });
    expect(searchOf().think(state, new Budget(100), state.legalMoves()).move).toBe(favoured);
  }
});

test.each([
  ['Dots and Boxes', true, () => startOf(dotsAndBoxes, { width: 3, height: 3 })],
  ['Triangle Duel', true, () => newState('duel', { players: 3 })],
  ['Trigony', false, () => newState('trigony', { width: 3, height: 3 })],
  ['tic-tac-toe', false, () => startOf(ticTacToe)],
])('whether the points so far are a guide in %s: %s', (_, isGuide, start) => {
  for (let seed = 0; seed < 3; seed++)
    expect(new PointsTrial(new Rng(seed)).pointsGuide(start(), ENDLESS)).toBe(isGuide);
});

test('without evaluate, the stronger search still plays what alpha-beta proves', () => {
  const state = startOf(takeAway, { heap: 21 });
  const verdict = new PlainSearch(new Rng(1)).think(state, new Budget(30_000), state.legalMoves());
  expect(verdict).toMatchObject({ move: state.parseMove('1'), eval: 1, proved: true });
});

test.for(['alphabeta', 'mcts', 'strongest', 'leveled'])(
  '%s keeps its nodes in any game, with any seats',
  async (name) => {
    const create = await loadBot(name);
    const property = fc.property(fc.nat(), fc.integer({ min: 2, max: 4 }), fc.nat(40), (seed, players, extra) => {
      const reports: any[] = [];
      const seats = Array.from({ length: players }, (_, seat) => create({}, seed, seat, reports));
      finish(startOf(randomGame(seed), { players }), seats, { nodes: 1 + extra });
      expect(reports.filter((report) => !(report.nodes <= 1 + extra && Number.isFinite(report.eval)))).toEqual([]);
    });
    fc.assert(property, SEEDED);
  },
);
