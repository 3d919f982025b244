import { newState, NO_LIMITS } from 'triangle-arena';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { duelEnding, finish, loadBot, loadFreshBot, marginsByMove, randomPosition } from './support.ts';

const POOLS: [any, any][] = [
  ['duel', { players: 2 }],
  ['duel', { players: 3 }],
  ['duel', { players: 4 }],
  ['trigony', { players: 2 }],
  ['trigony', { players: 2, width: 1, height: 1 }],
  ['trigony', { players: 8, width: 1, height: 1 }],
  ['trigony', { players: 3, width: 7, height: 1, lone: 1 }],
  ['trigony', { players: 8, width: 6, height: 7 }],
];

afterEach(() => vi.restoreAllMocks());

function playGame(create: any, [game, rules]: [any, any], params: any, seed: number, limits = {}) {
  const reports: any[] = [];
  const players = Array.from({ length: rules.players }, (_, seat) => create(params, seed, seat, reports));
  return { moves: finish(newState(game, rules), players, limits).history, reports };
}

describe.each([
  { name: 'alphabeta', quick: { effort: 2000, exact: 10 }, other: { depth: 2 }, slow: {} },
  {
    name: 'mcts',
    quick: { playouts: 100 },
    other: { playouts: 1, samples: 1, contest: 0, duelPlayout: 'uniform' },
    slow: {},
  },
  { name: 'strongest', quick: { effort: 1 }, other: { effort: 1, temperature: 2, breadth: 3 }, slow: {} },
  { name: 'leveled', quick: { strength: 70 }, other: { strength: 0 }, slow: { strength: 100 } },
])('$name', ({ name, quick, other, slow }) => {
  test('a game depends on its seed alone, not on earlier games or the clock', async () => {
    const used = await loadBot(name);
    for (const pool of POOLS) {
      const fresh = await loadFreshBot(name);
      const clock = vi.spyOn(performance, 'now');
      playGame(used, pool, other, 1);
      playGame(used, pool, quick, 2);
      const [again, first] = [used, fresh].map((create) => playGame(create, pool, quick, 3));
      expect(clock).not.toHaveBeenCalled();
      clock.mockRestore();
      expect(again).toEqual(first);
    }
  });

  test.each([1, 7, 150])('it keeps within %i nodes, and always has an evaluation', async (nodes) => {
    const create = await loadBot(name);
    for (const pool of POOLS) {
      const { reports } = playGame(create, pool, slow, nodes, { nodes });
      expect(Math.max(...reports.map((report) => report.nodes))).toBeLessThanOrEqual(nodes);
      expect(reports.every((report) => Number.isFinite(report.eval))).toBe(true);
    }
  });

  test.each([{ timeMs: 20 }, { clockMs: 40, incrementMs: 1000 }])('it stops by the clock under %j', async (limits) => {
    const create = await loadBot(name);
    let now = 0;
    // A clock that ticks when it is read makes this independent of the machine's load.
    vi.spyOn(performance, 'now').mockImplementation(() => now++);
    for (const [game, rules] of [...POOLS, ['trigony', { players: 8, width: 16, height: 16 }]]) {
      const state = newState(game, rules);
      const start = now;
      const move = create(slow, 1, 0).choose(state, { ...NO_LIMITS, ...limits });
      expect(now - start).toBeLessThan(25);
      expect(state.isLegal(move)).toBe(true);
    }
  });

  test.each([POOLS[0], POOLS[3]])('it beats greedy at %s', async (game, rules) => {
    const [create, greedy] = await Promise.all([loadBot(name), loadBot('greedy')]);
    let lead = 0;
    for (let seed = 0; seed < 20; seed++) {
      const seat = seed % 2;
      const players = [0, 1].map((each) => (each === seat ? create(quick, seed, each) : greedy({}, seed, each)));
      const end = finish(
        randomPosition(game, rules, seed, ({ ply }) => ply === 4),
        players,
      );
      lead += Math.sign(end.score(seat) - end.score(1 - seat));
    }
    expect(lead).toBeGreaterThanOrEqual(10);
  });
});

test('alphabeta plays endgames perfectly, and knows their margin', async () => {
  const create = await loadBot('alphabeta');
  for (let seed = 0; seed < 40; seed++) {
    const state = duelEnding(seed, 13);
    const margins = marginsByMove(state);
    const reports: any[] = [];
    const move = create({ effort: 10 }, seed, state.turn, reports).choose(state, NO_LIMITS);
    const margin = Math.max(...margins.values());
    expect([margins.get(move), reports[0].eval, reports[0].note]).toEqual([margin, margin, 'proved']);
  }
});
