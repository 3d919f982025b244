import { afterAll, describe, expect, test } from 'vitest';
import { loadBundle } from '../../src/embed/load.ts';
import { packagePath } from '../../src/files/package.ts';
import { notationOf, resolvePool, startOf, stateAfter } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { grainOf, Judge } from '../../src/match/judge.ts';
import { sureGain } from '../../src/match/judgement.ts';
import { poolFrom } from '../../src/options/pool.ts';
import { builtinBundle } from '../../src/roster/prebuilt.ts';
import { Sandbox } from '../support/arena.ts';
import { minimax } from './plain-games.ts';

const box = new Sandbox();
afterAll(() => box.remove());
const strongest = await loadBundle((await builtinBundle('strongest')).code);
const TAKE_AWAY = packagePath('examples/take-away.ts');
const BOXES = packagePath('examples/dots-and-boxes.ts');

function randomEnding(pool: any, seed: number, legal: number) {
  const [state, rng] = [startOf(pool), new Rng(seed)];
  while (state.legalMoves().length > legal) state.play(state.randomMove(rng));
  return state;
}

describe('the judge', () => {
  test('a difference is sure when it is proved, or above the noise of both moves', () => {
    const value = (margin: number, noise: number) => ({ move: '', margin, noise, proved: noise === 0 });
    expect([sureGain(value(1, 0), value(0, 0)), sureGain(value(0, 3), value(6, 4))]).toEqual([1, -6]);
    expect([sureGain(value(1, 0), value(1, 0)), sureGain(value(5, 3), value(0, 4))]).toEqual([0, 0]);
    expect([sureGain(value(4, 3), value(0, 0)), sureGain(value(5, 0), value(0, 3))]).toEqual([0, 5]);
  });

  test('measures the least mistake that a game allows', () => {
    const pools = [{ game: 'duel' }, { game: 'trigony' }, { game: TAKE_AWAY }].map((options) => poolFrom(options));
    expect(pools.map(grainOf)).toEqual([2, 1, 2]);
  });

  test.for([
    ['duel', { players: 2 }],
    ['duel', { players: 3 }],
    ['trigony', { width: 3, height: 3 }],
    ['trigony', { width: 3, height: 2, players: 3 }],
  ] as const)('never faults its own advice, and names no other move as better, in %s %j', ([game, rules]) => {
    const pool = resolvePool(game, rules);
    const [state, rng] = [startOf(pool), new Rng(1)];
    const newJudge = () => new Judge(strongest, pool, { nodes: 8 });
    let mistakes = 0;
    while (!state.isOver()) {
      const [{ move: hint }, move] = [newJudge().advise(state), state.randomMove(rng)];
      expect(newJudge().judge(state, hint).loss).toBe(0);
      const { loss, best } = newJudge().judge(state, move);
      expect(best).toBe(state.formatMove(loss > 0 ? hint : move));
      if (loss > 0) mistakes++;
      state.play(move);
    }
    expect(mistakes).toBeGreaterThan(0);
  });

  test('does not count on a seat that has lost to make a certain rival the winner', () => {
    // Whoever leaves six stones wins two times in three, if the losers choose at random. Leaving five wins one in three.
    for (const heap of [7, 8]) {
      const pool = poolFrom({ game: TAKE_AWAY, players: 3, rule: { heap } });
      const [judge, start] = [new Judge(strongest, pool, { nodes: 1000 }), startOf(pool)];
      const move = start.parseMove(String(heap - 6));
      expect([judge.advise(start).move, judge.judge(start, move).loss]).toEqual([move, 0]);
    }
  });

  test('moves that are the same turned or mirrored get one value, and neither is better', () => {
    const pool = resolvePool('trigony', { width: 3, height: 3 });
    const judge = new Judge(strongest, pool, { nodes: 16 });
    const marginsAfter = (moves: string[], asked: string) => {
      const state = stateAfter(pool, moves);
      const values = judge.values(
        state,
        asked.split(' ').map((move) => state.parseMove(move)),
      );
      return new Set(values.map(({ margin }) => margin)).size;
    };
    expect(marginsAfter([], 'b2n b2e b2s b2w')).toBe(1);
    expect([marginsAfter(['b1n'], 'b2w b2e'), marginsAfter(['b1n'], 'b2n b2s')]).toEqual([1, 2]);
  });

  test('a best move is not marked where all short searches agree that it is bad', () => {
    const pool = poolFrom({ game: BOXES, size: '3x2' });
    const state = stateAfter(pool, 'b2-c2 d2-d3 c1-c2 a2-a3 c2-c3'.split(' '));
    expect(new Judge(strongest, pool, { ms: 4 }).judge(state, state.parseMove('a1-b1')).loss).toBe(0);
  });

  test('a judge whose estimates scatter widely marks nothing that a steady one does', () => {
    const pool = resolvePool('duel', { players: 2 });
    const marksWith = (scatter: number) => {
      const bot: any = {
        params: strongest.params,
        create: ({ rng, report }: any) => ({
          choose(state: any) {
            // Seat 0 stands 4 points better for having opened with band 0.
            const lead = state.ply === 0 || state.moveAt(0) === 0 ? 4 : 0;
            report({ eval: (state.turn === 0 ? lead : -lead) + scatter * rng.normal() });
            return state.legalMoves()[0];
          },
        }),
      };
      const start = startOf(pool);
      return new Judge(bot, pool).judge(start, start.parseMove('d1-d4')).loss;
    };
    expect([marksWith(0), marksWith(5)]).toEqual([4, 0]);
  });
});

describe('proofs in any game of two seats are those of minimax', () => {
  test.for([
    [{ game: 'trigony', size: '2x2' }, 5],
    [{ game: 'trigony', size: '2x2', rule: { lone: 1 } }, 6],
    [{ game: BOXES, size: '2x2' }, 6],
    [{ game: 'duel' }, 6],
  ] as const)('%j', async ([options, legal]: any) => {
    const state = randomEnding(poolFrom(options), 3, legal);
    const flags = ['--game', options.game, '--moves', notationOf(state).join(' ')];
    if (options.size) flags.push('--size', options.size, ...(options.rule ? ['--rule', 'lone=1'] : []));
    const truth = [...minimax(state)].map(([move, margin]) => ({ move: state.formatMove(move), margin }));
    const margin = Math.max(...truth.map((each) => each.margin));
    const best = truth.filter((each) => each.margin === margin).map(({ move }) => move);
    expect(best.length).toBeLessThan(truth.length);
    expect(await box.json(['solve', ...flags])).toMatchObject({ margin, best });
    const { moves } = await box.json(['analyze', ...flags]);
    expect(moves).toMatchObject(
      truth
        .sort((a, b) => b.margin - a.margin)
        .map((each) => ({ ...each, proved: true, mistake: each.margin < margin })),
    );
  });

  test('at a limit, solve claims no bound that it has not proved', async () => {
    const { lower, upper } = await box.json(`solve --game ${BOXES} --nodes 100`, 3);
    expect([lower < -9, upper > 9]).toEqual([true, true]);
    expect(await box.ok('solve --game trigony --nodes 100', 3)).toContain('not known yet');
  });
});

describe('arena analyze', () => {
  test('from 21 stones, taking 1 is right, and the game is lost by the first move that leaves a win', async () => {
    const [one, ...others] = (await box.json(['analyze', '--game', TAKE_AWAY, '--moves', ''])).moves;
    expect([one, ...others.map(({ margin }: any) => margin)]).toEqual([
      { move: '1', margin: 1, proved: true, noise: 0, mistake: false },
      -1,
      -1,
    ]);
    const timid = box.bot('timid', 'return 0;');
    const wise = box.bot('wise', 'return Math.max(0, (state.position.left % 4) - 1);');
    await box.ok(`run ${timid} ${wise} --game ${TAKE_AWAY} --games 2 --opening-plies 0 --db stones.db`);
    const { id } = (await box.records('--db stones.db')).find(({ seats }) => seats[0] === 'timid')!;
    const { moves, losingPly } = await box.json(`analyze ${id} --db stones.db`);
    expect(moves.filter(({ loss }: any) => loss > 0)).toMatchObject([{ ply: 2, best: '3', loss: 2, proved: true }]);
    expect(losingPly).toBe(2);
    const { bots } = await box.json('analyze --run 1 --db stones.db');
    expect(bots).toMatchObject([
      { bot: 'wise', mistakes: 0 },
      { bot: 'timid', mistakes: 1, estimated: { moves: 0 } },
    ]);
  });

  test('a run of Trigony has proved and estimated figures, and one of three seats only estimates', async () => {
    for (const seats of [2, 3])
      await box.ok(`run level3 random --game trigony --size 3x2 --players ${seats} --games ${seats} --seed 1`);
    const [two, three] = await Promise.all(
      [1, 2].map((run) => box.json(`analyze --run ${run} --bot level3 --nodes 8`)),
    );
    for (const { moves, estimated } of two.bots) expect(Math.min(moves, estimated.moves)).toBeGreaterThan(0);
    for (const { moves, lossPerMove, estimated } of three.bots)
      expect([moves, lossPerMove, estimated.moves > 0]).toEqual([0, null, true]);
    expect([two.bots.length, three.bots.length]).toEqual([2, 2]);
    expect(await box.ok('analyze --run 1 --nodes 8')).toMatch(/level3 .* proved[\s\S]*level3 .* estimate/);
    expect(await box.refused('analyze --run 1,2')).toMatch(/Choose with .* 2 players; .* 3 players/);
  });
});
