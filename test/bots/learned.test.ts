import { readFileSync } from 'node:fs';
import { newState, Rng } from 'triangle-arena';
import { beforeAll, expect, test } from 'vitest';
import { Budget } from '../../bots/lib/budget.ts';
import { LEARNED_PARAMS, LearnedSearch } from '../../bots/lib/learned-search.ts';
import { LAYERS, TrigonyStudent } from '../../scripts/ai/trigony-student.ts';
import { packagePath } from '../../src/files/package.ts';
import { symmetriesOf } from '../../src/games/trigony/geometry.ts';
import { resolveParams } from '../../src/sdk/params.ts';
import { sandbox } from '../support/arena.ts';
import { randomPosition } from './support.ts';

const read = (name: string) => readFileSync(packagePath(`bots/lib/${name}`));
const load = () => LearnedSearch.load(read('learned.wasm'), read('trigony-weights.bin'));
const after = (plies: number, rules: any, seed: number) =>
  randomPosition('trigony', rules, seed, ({ ply }) => ply === plies);

let search: LearnedSearch;
beforeAll(async () => {
  search = await load();
});

function estimateOf(state: any) {
  const { calls } = search;
  search.setTrigony(state, state.owners(), state.turn);
  calls.restart();
  calls.estimate(state.turn);
  return [...new Float32Array(calls.memory.buffer, calls.SCORES.value, state.rules.players)];
}

test('its estimate of a finished game is the score', () => {
  for (let seed = 0; seed < 100; seed++) {
    const rules = { players: 2 + (seed % 7), width: 1 + (seed % 16), height: 1 + (seed % 13), lone: (seed >> 4) % 2 };
    const state = after(Infinity, rules, seed);
    expect(estimateOf(state)).toEqual(Array.from({ length: rules.players }, (_, seat) => state.score(seat)));
  }
});

test('symmetric positions get one estimate', () => {
  const rules = { width: 6, height: 6 };
  for (let seed = 0; seed < 20; seed++) {
    const { history } = after(3 * seed, rules, seed);
    const leads = symmetriesOf(6, 6).map((images) => {
      const state = newState('trigony', rules);
      for (const move of history) state.play(images[move]);
      const [first, second] = estimateOf(state);
      return first - second;
    });
    expect(Math.max(...leads) - Math.min(...leads)).toBeLessThan(0.01);
  }
});

test('what it has judged before changes no search', async () => {
  const think = (each: LearnedSearch, state: any) => {
    each.begin(resolveParams(LEARNED_PARAMS, {}) as any);
    return each.think(state, new Budget(200), new Rng(1));
  };
  for (const rules of [{ players: 2 }, { players: 2, lone: 1 }, { players: 3, lone: 1 }]) {
    think(search, after(9, rules, 1));
    expect(think(search, after(10, rules, 1))).toEqual(think(await load(), after(10, rules, 1)));
  }
});

test('training learns the moves and the result of a game', async () => {
  const student = await TrigonyStudent.compile(sandbox().path('.'), new Rng(1));
  const rules = { players: 2, width: 3, height: 3 };
  const end = after(Infinity, rules, 1);
  const lessons = end.history.map((move: number, ply: number) => ({
    board: newState('trigony', rules),
    owners: Int8Array.from(after(ply, rules, 1).owners()),
    finalOwners: Int8Array.from(end.owners()),
    turn: ply % 2,
    policy: Float32Array.from({ length: 36 }, (_, area) => Number(area === move)),
    isDetour: false,
    scores: new Float32Array(2 * LAYERS),
  }));
  student.setTargets(lessons, 1);
  const losses = Array.from({ length: 300 }, () => {
    student.losses.fill(0);
    for (const lesson of lessons) student.learn(lesson, 0);
    student.step(0.003);
    return [...student.losses];
  });
  expect(losses.at(-1)![0]).toBeLessThan(losses[0][0] / 20);
  expect(losses.at(-1)![1]).toBeLessThan(losses[0][1] / 2);
});
