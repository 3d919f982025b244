// A module behaves alike in a run, in `think` and in a rerun, and whatever the environment says.
import { expect, test } from 'vitest';
import { CLI, nap, sandbox } from '../support/arena.ts';

test('a deep recursion that fits a game fits think and a rerun', async () => {
  const box = sandbox();
  const top = 'function depth() { try { return 1 + depth(); } catch { return 1; } }';
  const bot = box.bot('deep', 'if (state.ply < 6 && depth() < 25_000) throw new Error("shallow");', { top });
  await box.ok(`run ${bot} random --games 2`);
  expect(await box.records('--forfeit')).toEqual([]);
  await Promise.all([box.ok('replay 1 --rerun'), box.ok(`think ${bot}`)]);
});

test('under a debugger, think plays in the main thread', async () => {
  const box = sandbox();
  const top = "import { isMainThread } from 'node:worker_threads';";
  const args = ['--inspect=127.0.0.1:0', CLI, 'think', box.bot('bot', 'log("main:", isMainThread);', { top })];
  expect((await box.spawn(process.execPath, args).finished).stdout).toContain('main: true');
});

test('a heap limit in NODE_OPTIONS does not replace --memory', async () => {
  const box = sandbox();
  box.usesProcesses = true;
  box.env.NODE_OPTIONS = '--max-old-space-size=60';
  const hoard = 'if (kept.length === 0) for (let n = 0; n < 150; n++) kept.push(Array(131072).fill(0.5));';
  const bot = box.bot('large', hoard, { top: 'const kept = [];' });
  await Promise.all([box.ok(`run ${bot} random --games 2`), box.ok(`think ${bot}`)]);
  expect(await box.records('--forfeit')).toEqual([]);
});

test('a package that exports only for node and for browsers resolves', async () => {
  const box = sandbox();
  box.write('node_modules/both/package.json', JSON.stringify({ exports: { node: './n.js', browser: './b.js' } }));
  box.write('node_modules/both/n.js', 'export default "node";');
  const bot = box.bot('bot', 'report({ note: which });', { top: 'import which from "both";' });
  expect((await box.json(`think ${bot}`)).note).toBe('node');
});

test.for([
  [nap(), '--watchdog 500', /No answer.*raise --watchdog/],
  [`const kept = Buffer.alloc(4e8, 1); ${nap()} kept[0]++;`, '--memory 100', /over 100 MB.*raise --memory/],
  ['globalThis.require("./addon.node");', '--games 2', /addon\.node[^]*native addon/],
  ['throw Object.assign(Object.create(null), { code: "E_MINE" });', '--games 2', /E_MINE/],
] as const)('a failed load names its cause: %s', async ([top, flags, cause]) => {
  const box = sandbox();
  expect(await box.refused(`run ${box.bot('bot', '', { top })} random ${flags}`)).toMatch(cause);
});
