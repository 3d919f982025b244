import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { stateAfter } from '../../src/games/index.ts';
import { Sandbox, sandbox } from '../support/arena.ts';
import { readVectors } from '../support/vectors.ts';
import { marginsByMove } from './support.ts';

const box = new Sandbox();
afterAll(() => box.remove());

describe('arena solve', () => {
  const { moves, margin } = readVectors('duel-endgames').find(({ legal }) => legal === 12);
  const position = ['solve', '--moves', moves.join(' ')];

  test('prints the margin and all best moves', async () => {
    const state = stateAfter({ game: 'duel', rules: { players: 2 } }, moves);
    const best = [...marginsByMove(state)]
      .filter(([, each]) => each === margin)
      .map(([move]) => state.formatMove(move));
    expect(await box.json(position)).toMatchObject({ margin, best });
    expect(await box.ok(position)).toContain(`Best: ${best.join(' ')}`);
  });

  test('a finished game has its margin and no moves', async () => {
    const game = readVectors('duel-games').find(({ scores }) => scores.length === 2);
    const mover = game.moves.length % 2;
    const solved = await box.json(['solve', '--moves', game.moves.join(' ')]);
    expect(solved).toMatchObject({ margin: game.scores[mover] - game.scores[1 - mover], best: [] });
  });

  test('out of time it prints bounds and exits 3', async () => {
    const { lower, upper, margin: none } = await box.json('solve --move-time 50 --memory 100', 3);
    expect([lower >= -54, lower < upper, upper <= 54, none]).toEqual([true, true, true, undefined]);
  });

  test.each([
    ['solve --game trigony --method sweep', 'Only Triangle Duel'],
    ['solve --players 3', '3 players'],
    ['solve --moves a1-a4,a4-a1', 'ply 1'],
    ['solve --memory 10', '--memory'],
  ])('refuses %s', async (args, cause) => {
    expect(await box.refused(args)).toContain(cause);
  });
});

describe('arena analyze', () => {
  beforeAll(async () => {
    await box.ok('run greedy alphabeta:effort=300,exact=16,name=exact --games 12 --seed 1 --workers 1');
    await box.ok('run greedy random --game trigony --size 2x2 --players 3 --games 3 --seed 1 --workers 1');
  });

  test('proved losses are those of minimax, and add up to the result', async () => {
    const [record] = await box.records('--run 1');
    const { moves } = await box.json('analyze 1 --exact 14 --nodes 5');
    expect(moves.map(({ move }: any) => move)).toEqual(record.moves.slice(record.openingPlies));
    expect(moves[0].proved).toBe(false);
    const proved = moves.filter((judgement: any) => judgement.proved);
    expect(proved.length).toBeGreaterThan(8);
    let firstSeatMargin = proved[0].seat === 0 ? proved[0].margin : -proved[0].margin;
    for (const { ply, seat, move, best, loss } of proved) {
      const state = stateAfter(record, record.moves.slice(0, ply));
      const margins = marginsByMove(state);
      const most = Math.max(...margins.values());
      expect([margins.get(state.parseMove(best)), margins.get(state.parseMove(move))]).toEqual([most, most - loss]);
      firstSeatMargin += seat === 0 ? -loss : loss;
    }
    expect(firstSeatMargin + 0).toBe(record.scores[0] - record.scores[1]);
  });

  test('judges other games too, and writes a replay', async () => {
    expect(await box.ok('analyze 13 --nodes 200 --out pages/game.html')).toMatch(/estimate[\s\S]*Result:/);
    const { moves } = await box.json('analyze 13 --nodes 200');
    expect(moves.at(-1).loss).toBe(0);
    expect(readFileSync(box.path('pages/game.html'), 'utf8')).toMatch(/^<!doctype html>/);
  });

  test('over a run, a perfect endgame player loses nothing', async () => {
    const { games, bots } = await box.json('analyze --run 1 --exact 16');
    expect([games, bots.length]).toEqual([12, 2]);
    expect(bots[0]).toMatchObject({ bot: 'exact', lossPerMove: 0, mistakes: 0, worst: null });
    expect(bots[1].low).toBeGreaterThan(0);
    expect(bots[1].high).toBeGreaterThan(bots[1].lossPerMove);
  });

  test('over several runs, players are told apart as in the ratings', async () => {
    const own = sandbox();
    for (const more of ['depth=1', 'depth=2', 'depth=2 --nodes 10']) {
      await own.ok(`run greedy alphabeta:name=mine,${more} --games 2 --seed 1 --workers 1`);
    }
    const labels = (bots: { bot: string }[]) => bots.map(({ bot }) => bot).toSorted();
    const analyzed = labels((await own.json('analyze --run 1,2,3 --exact 8')).bots);
    expect(analyzed).toEqual(['greedy', 'greedy [10 nodes]', 'mine', 'mine [10 nodes]', 'mine#2']);
    expect(analyzed).toEqual(labels((await own.json('ratings')).pools[0].ratings));
  });

  test.each([
    ['analyze', 'Name a game'],
    ['analyze 99', 'no game 99'],
    ['analyze 1 --run 1', 'not both'],
    ['analyze 1 --out game.svg', '.html'],
    ['analyze 1 --moves a1-a4', 'one position'],
    ['analyze 1 --exact 48', '--exact'],
  ])('refuses %s', async (args, cause) => {
    expect(await box.refused(args)).toContain(cause);
  });
});
