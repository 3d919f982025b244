import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { duelGeometry, newState, Rng } from 'triangle-arena';
import { beforeAll, expect, test } from 'vitest';
import { Budget } from '../../bots/lib/budget.ts';
import type { Kernel } from '../../bots/lib/kernel.ts';
import { DUEL_PLAYOUTS } from '../../bots/lib/settings.ts';
import { openKernel } from '../../src/analysis/engines.ts';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { duelEnding, randomPosition } from './support.ts';

let kernel: Kernel;
beforeAll(async () => {
  kernel = await openKernel();
});

test('each .wasm is what its source compiles to (npm run kernel)', () => {
  const box = sandbox();
  const folders = { kernel: '.', learned: 'learned', sweep: 'sweep' };
  const compilations = Object.entries(folders).map(([name, folder]) => {
    const args = ['--config', `bots/kernel/${folder}/asconfig.json`, '--outFile', box.path(`${name}.wasm`)];
    return `await asc.main(${JSON.stringify(args)}, { stderr: process.stderr });`;
  });
  // The compiler is WebAssembly itself, and to load and optimise it takes longer than its work.
  const script = `import asc from 'assemblyscript/asc'; ${compilations.join('')}`;
  execFileSync(process.execPath, ['--liftoff-only', '--input-type=module', '--eval', script], {
    cwd: packagePath('.'),
  });
  const isStale = (file: string) => !readFileSync(box.path(file)).equals(readFileSync(packagePath(`bots/lib/${file}`)));
  expect(Object.keys(folders).filter((name) => isStale(`${name}.wasm`))).toEqual([]);
});

test('it lists the legal bands with their gains, and leaves out only coins', () => {
  const COIN = 48;
  for (let seed = 0; seed < 500; seed++) {
    const state = duelEnding(seed, 1 + (seed % 48));
    const count = kernel.calls.duelFeatures(state.key()) - 2;
    const entries = [...kernel.view(Int32Array, kernel.calls.LISTS, count)];
    const listed = new Map(entries.map((entry) => [entry & 63, Math.floor(((entry >> 8) % 43) / 7)]));
    const hasCoin = listed.delete(COIN);
    const coins = state.legalMoves().filter((move: number) => !listed.has(move));
    for (const [move, gain] of listed) expect([state.isLegal(move), state.gain(move)]).toEqual([true, gain]);
    for (const coin of coins) expect(state.gain(coin)).toBe(2);
    expect(hasCoin).toBe(coins.length % 2 === 1);
  }
});

test('symmetric positions get one estimate', () => {
  kernel.start(new Budget(Infinity), 1000);
  for (let seed = 0; seed < 50; seed++) {
    const { history } = duelEnding(seed, 10 + (seed % 36));
    const estimates = duelGeometry.symmetries.map((images) => {
      const state = newState('duel');
      for (const move of history) state.play(images[move]);
      return kernel.calls.searchDuel(state.key(), 0, -Infinity, Infinity);
    });
    expect(new Set(estimates).size).toBe(1);
  }
});

function meanFirstScore(playouts: number, playOut: () => ArrayLike<number>) {
  const scores = Array.from({ length: playouts }, () => playOut()[0]);
  const mean = scores.reduce((sum, score) => sum + score) / playouts;
  return { mean, variance: scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / playouts ** 2 };
}

test.each([
  ['duel', { players: 2 }, 30],
  ['duel', { players: 3 }, 36],
  ['trigony', { players: 2 }, 0],
  ['trigony', { players: 3, width: 4, height: 2, lone: 1 }, 7],
])('uniform playouts of %s %j score as those of the rules do', (game, rules, plies) => {
  const { calls } = kernel;
  const state = randomPosition(game, rules, 1, ({ ply }) => ply === plies);
  const rng = new Rng(2);
  kernel.seed(rng);
  if (game === 'duel') kernel.setDuel(state);
  else kernel.setTrigony(state);
  calls.tuneDuelPlayouts(DUEL_PLAYOUTS.indexOf('uniform'), 0, 0);
  calls.tuneTrigonyPlayouts(1, 0);
  const ours = meanFirstScore(10_000, () => {
    if (game === 'duel') calls.playOutDuel();
    else calls.playOutTrigony();
    return kernel.view(Float32Array, calls.SCORES, 1);
  });
  const scores: number[] = [];
  const theirs = meanFirstScore(10_000, () => {
    state.playout(rng, scores);
    return scores;
  });
  expect(Math.abs(ours.mean - theirs.mean)).toBeLessThan(4 * Math.sqrt(ours.variance + theirs.variance));
});

test('greedy playouts score as greedy play by the rules does', () => {
  const start = randomPosition('duel', { players: 4 }, 1, ({ ply }) => ply === 21);
  const rng = new Rng(3);
  kernel.setDuel(start);
  kernel.calls.tuneDuelPlayouts(DUEL_PLAYOUTS.indexOf('greedy'), 0, 0);
  const ours = meanFirstScore(3000, () => {
    kernel.calls.playOutDuel();
    return kernel.view(Float32Array, kernel.calls.SCORES, 1);
  });
  const theirs = meanFirstScore(3000, () => {
    const state = start.clone();
    while (!state.isOver())
      state.play(
        rng.shuffle(state.legalMoves()).sort((one: number, other: number) => state.gain(other) - state.gain(one))[0],
      );
    return [state.score(0)];
  });
  expect(Math.abs(ours.mean - theirs.mean)).toBeLessThan(4 * Math.sqrt(ours.variance + theirs.variance));
});

test('it scores every finished Trigony game as the rules do', () => {
  for (let seed = 0; seed < 200; seed++) {
    const rules = { players: 2 + (seed % 7), width: 1 + (seed % 16), height: 1 + (seed % 13), lone: (seed >> 4) % 2 };
    const state = randomPosition('trigony', rules, seed, () => false);
    kernel.setTrigony(state);
    kernel.calls.playOutTrigony();
    const scores = [...kernel.view(Float32Array, kernel.calls.SCORES, rules.players)];
    expect(scores).toEqual(scores.map((_, seat) => state.score(seat)));
  }
});
