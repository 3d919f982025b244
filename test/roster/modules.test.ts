// A module behaves alike in a run, in `think` and in a rerun, and whatever the environment says.
import { expect, test } from 'vitest';
import { CLI, nap, sandbox, useHosts } from '../support/arena.ts';

useHosts();

test('a deep recursion that fits a game fits think and a rerun', async () => {
  const box = sandbox();
  const top = 'function depth() { try { return 1 + depth(); } catch { return 1; } }';
  const bot = box.bot('deep', 'if (state.ply < 6 && depth() < 25_000) throw new Error("shallow");', { top });
  await box.ok(`run ${bot} random --games 2`);
  expect(await box.records('--forfeit')).toEqual([]);
  await Promise.all([box.ok('replay 1 --rerun'), box.ok(`think ${bot}`)]);
});

test('under a debugger, a rerun plays in the main thread', async () => {
  const box = sandbox();
  const top = "import { isMainThread } from 'node:worker_threads';";
  await box.ok(`run ${box.bot('bot', 'log("main:", isMainThread);', { top })} random --games 2`);
  const args = ['--inspect=127.0.0.1:0', CLI, 'replay', '1', '--rerun'];
  const { stdout, stderr } = await box.spawn(process.execPath, args).finished;
  expect(stdout + stderr).toContain('main: true');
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
  ['new URL("./weights.json", import.meta.url);', '--games 2', /Invalid URL[^]*has no folder/],
  ['globalThis.require("./addon.node");', '--games 2', /addon\.node[^]*native addon/],
  ['throw Object.assign(Object.create(null), { code: "E_MINE" });', '--games 2', /E_MINE/],
] as const)('a failed load names its cause: %s', async ([top, flags, cause]) => {
  const box = sandbox();
  expect(await box.refused(`run ${box.bot('bot', '', { top })} random ${flags}`)).toMatch(cause);
});

test.runIf(process.platform === 'linux')('memory that "ulimit -v" refuses is not laid on --memory', async () => {
  const box = sandbox();
  const allocate = 'new ArrayBuffer(2 ** 33 - 1);';
  const stderrOf = async (bot: string) => {
    const command = `ulimit -v 8000000; exec "$0" "$1" run ${bot} random --games 2 --workers 1 --db ${bot}.db`;
    return (await box.spawn('sh', ['-c', command, process.execPath, CLI]).finished).stderr;
  };
  for (const bot of [box.bot('early', '', { top: allocate }), box.bot('late', allocate)]) {
    const stderr = await stderrOf(bot);
    expect(stderr).toContain('Lift the limit of "ulimit -v"');
    expect(stderr).not.toContain('--memory');
  }
});

test('the messages that "node --watch" asks of threads and children are not taken for replies', async () => {
  const box = sandbox();
  box.env.WATCH_REPORT_DEPENDENCIES = '1';
  // Node 20 sends none from a thread, so the bot does.
  const top = `import { parentPort } from 'node:worker_threads'; parentPort?.postMessage({ 'watch:import': [] });`;
  await box.ok(`run ${box.bot('near', '', { top })} random --games 2`);
  await box.ok(`run ${box.bot('apart', '', { top: `${top} globalThis.mine = 1;` })} random --games 2`);
  expect([(await box.records()).length, await box.records('--forfeit')]).toEqual([4, []]);
});
