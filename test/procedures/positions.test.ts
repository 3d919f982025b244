import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import type { State } from '../../src/games/contract.ts';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { sandbox } from '../support/arena.ts';

/** The points that a move wins from here on against perfect play, by plain minimax. */
function worth(state: State, move: number): number {
  const gain = state.gain(move);
  state.play(move);
  const reply = state.isOver() ? 0 : Math.max(...state.legalMoves().map((next) => worth(state, next)));
  state.undo();
  return gain - reply;
}

describe('arena positions', () => {
  test('accepts exactly the best moves of solved positions, which tell a solver from a greedy bot', async () => {
    const box = sandbox();
    const suite = await box.ok('positions --count 10 --bands 7 --seed 1');
    expect(parse(suite).positions).toHaveLength(10);
    for (const { moves, accept } of parse(suite).positions) {
      const state = stateAfter(resolvePool('duel'), moves.split(' '));
      const most = Math.max(...state.legalMoves().map((move) => worth(state, move)));
      const best = state.legalMoves().filter((move) => worth(state, move) === most);
      expect(accept).toBe(best.map((move) => state.formatMove(move)).join(' '));
    }
    box.write('endgames.yaml', suite);
    await box.ok('regress endgames.yaml --bot alphabeta');
    await box.ok('regress endgames.yaml --bot greedy', 1);
  });

  test.each(['duel', 'trigony --size 3x3'])("collects a bot's blunders in %s, which it then repeats", async (game) => {
    const box = sandbox();
    const bot = box.bot('first', 'return state.legalMoves()[0];');
    await box.ok(`run ${bot} greedy --game ${game} --games 6 --seed 1`);
    await box.ok('positions --blunders first --count 3 --nodes 300 --out blunders.yaml');
    const { checks } = await box.json(`regress blunders.yaml --bot ${bot}`, 1);
    expect(checks[0].summary).toContain('in 0 of 3 positions');
    expect(await box.refused('positions --blunders frist')).toContain('Did you mean "first"?');
  });
});
