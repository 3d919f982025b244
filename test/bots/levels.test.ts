import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { newState, type GameName } from '../../src/games/index.ts';
import { Rng } from '../../src/games/rng.ts';
import { NO_LIMITS } from '../../src/sdk/bot.ts';
import { loadBot } from './support.ts';

/** A bot's move and its report, with no limit to hold it back: the nodes tell even the top levels apart. */
async function thoughtOf(name: string, params: any, game: GameName) {
  const create = await loadBot(name);
  const state = newState(game);
  for (const rng = new Rng(1); state.ply < 10;) state.play(state.randomMove(rng));
  const reports: unknown[] = [];
  return JSON.stringify([create(params, 2, 0, reports).choose(state, NO_LIMITS), reports]);
}

test.each(['duel', 'trigony'] as const)('level1 to level10 play as the calibrated ladder of %s', async (game) => {
  const { levels } = JSON.parse(readFileSync(packagePath(`results/levels-${game}.json`), 'utf8'));
  const named = await Promise.all(levels.map(({ level }) => thoughtOf(`level${level}`, {}, game)));
  expect(named).toEqual(await Promise.all(levels.map(({ params }) => thoughtOf('leveled', params, game))));
  expect(new Set(named).size).toBe(10);
});
