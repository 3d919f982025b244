import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { withThreads } from '../../src/analysis/threads.ts';
import { resolvePool } from '../../src/games/index.ts';
import { analyze, Interrupted, solve } from '../../src/library/index.ts';
import { Sandbox, until } from '../support/arena.ts';

const box = new Sandbox();
beforeAll(() => box.ok('run greedy random --games 400 --seed 1'));
afterAll(() => box.remove());

test.for([
  'analyze --run 1 --limit 12 --exact 22',
  'positions --seed 1 --bands 21 --count 2',
  'positions --blunders random --bands 4 --nodes 100 --count 6',
])('%s prints the same on one thread and on three', async (command) => {
  expect(await box.ok(`${command} --workers 3`)).toBe(await box.ok(`${command} --workers 1`));
});

test('bad input that a thread finds stays bad input', async () => {
  const search = withThreads({}, (threads) =>
    threads.run('search', { pool: resolvePool('duel'), moves: ['a1-a4', 'a1-a4'] }),
  );
  await expect(search).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining('ply 1') });
});

test("the library's search, sweep and analysis stop at a signal", async () => {
  const [record] = await box.records('--limit 1');
  const positions = [record.moves.slice(0, 12)];
  const spill = box.path('spill');
  for (const call of [
    (signal: AbortSignal) => solve({ positions: [''], method: 'search', memory: 100, signal }),
    (signal: AbortSignal) => solve({ positions, method: 'sweep', workers: 1, spill, signal }),
    (signal: AbortSignal) => analyze({ games: [record], nodes: 1e9, exact: 2, signal }),
  ]) {
    await expect(call(AbortSignal.timeout(200))).rejects.toBeInstanceOf(Interrupted);
  }
});

test.for([
  ['analyze --run 1 --exact 26', /[1-9]\d* games/, /2 players, \d+ games/],
  ['positions --bands 22 --count 1000 --out suite.yaml', /\d\/1000/, /^$/],
] as const)('Ctrl-C stops %s', async ([command, progress, printed]) => {
  box.env.ARENA_WAITS = 'progress=20';
  const { child, output, finished } = box.start(command);
  await until(() => progress.test(output.stderr), 'progress');
  child.kill('SIGINT');
  expect(await finished).toMatchObject({ status: 130, stdout: expect.stringMatching(printed) });
  expect(existsSync(box.path('suite.yaml'))).toBe(false);
});
