import { describe, expect, test } from 'vitest';
import { sandbox, useHosts, type Sandbox } from '../support/arena.ts';
import { againstHead } from '../support/bots.ts';
import { commitAll } from '../support/git.ts';

useHosts();

const movesIn = async (box: Sandbox, run: number) =>
  (await box.records(`--run ${run}`)).map(({ moves, forfeits }) => ({ moves, forfeits }));

test('a ruined helper on a prototype fails against the last commit', async () => {
  const box = sandbox();
  const write = (comparison: string) =>
    box.bot('bot', 'return rng.shuffle(state.legalMoves()).best((move) => state.gain(move));', {
      top: `Array.prototype.best = function (value) { return this.reduce((a, b) => (value(b) ${comparison} value(a) ? b : a)); };`,
    });
  write('>');
  commitAll(box.folder);
  expect(await againstHead(box, write('<'), 1)).toMatchObject({ verdict: 'fail', forfeits: 0 });
});

describe('a bot that changes what modules share plays as it does alone, and so does its rival', () => {
  const keeper = (value: string, store: string) =>
    `${store} ??= ${value}; if (${store} !== ${value}) throw new Error('not mine');`;
  const wary = `for (const key in [1]) if (key !== '0') throw new Error(key);
    if (Math.abs(-1) !== 1 || JSON.stringify([1]) !== '[1]') throw new Error('changed');`;

  test.for([
    ['each keeps a cache', keeper('1', 'globalThis.cache'), keeper('2', 'globalThis.cache')],
    [
      'each adds to a class that Node loads late',
      keeper('1', 'TextEncoder.prototype.x'),
      keeper('2', 'TextEncoder.prototype.x'),
    ],
    [
      'each adds to a class in a namespace',
      keeper('1', 'Intl.Collator.prototype.x'),
      keeper('2', 'Intl.Collator.prototype.x'),
    ],
    ['each sets a variable', keeper('"1"', 'process.env.MINE'), keeper('"2"', 'process.env.MINE')],
    ['one adds to a prototype late in a game', 'if (state.ply > 30) Object.prototype.extra = 1;', wary],
    ['one replaces functions', 'Math.abs = () => 0; JSON.stringify = () => "";', wary],
  ])('%s', async ([, first, second]) => {
    const box = sandbox();
    await box.ok(['run', box.bot('one', first), box.bot('two', second), '--games', '6', '--seed', '1']);
    box.usesHosts = false;
    await box.ok(['run', box.bot('one'), box.bot('two'), '--games', '6', '--seed', '1']);
    expect(await movesIn(box, 1)).toEqual(await movesIn(box, 2));
  });

  test('against a copy of itself, and when the game is played again', async () => {
    const box = sandbox();
    const bot = box.bot('bot', 'if (globalThis.seat !== seat) throw new Error("not mine");', {
      create: 'globalThis.seat = seat;',
    });
    await box.ok(`run ${bot} ${bot} --games 2`);
    expect(await box.records('--forfeit')).toEqual([]);
    expect(await box.ok('replay 1 --rerun')).toContain('exactly as recorded');
  });

  test('and pays for its own faults', async () => {
    const box = sandbox();
    const faults = ['throw new Error("oops");', 'process.exit(3);', 'for (;;);'];
    const bots = faults.map((fault, at) =>
      box.bot(`b${at}`, `if (state.ply === 6) { ${fault} }`, { top: 'globalThis.mine = 1;' }),
    );
    await box.ok(['run', 'random', ...bots, '--format', 'gauntlet', '--games', '6', '--watchdog', '1000']);
    const forfeits = (await box.records()).flatMap((record) =>
      record.forfeits.map(({ seat, ply, reason }) => `${record.seats[seat]} ${ply} ${reason}`),
    );
    expect(forfeits.toSorted()).toEqual(['b0 6 error', 'b1 6 crash', 'b2 6 timeout']);
  });
});

test('a bot that only uses the globals shares its thread', async () => {
  const box = sandbox();
  const uses = `new TextDecoder().decode(Buffer.from('a')); structuredClone([new URL('a:b').href]); performance.now();
    crypto.randomUUID(); new Intl.NumberFormat().format(1); new AbortController(); console.log(atob('')); /(a)/.test('a');
    new WebAssembly.Memory({ initial: 1 }); new Headers(); report({ note: String(threadId) });`;
  const top = "import { threadId } from 'node:worker_threads';";
  await box.ok(['run', box.bot('one', uses, { top }), box.bot('two', uses, { top }), '--games', '2', '--notes']);
  const threads = (await box.records()).flatMap(({ notes }) => notes!.map(({ note }) => note));
  expect(new Set(threads).size).toBe(1);
});

test('a change while a module loads sets only that module apart', async () => {
  const box = sandbox();
  const asks = 'report({ note: String(workerData.suspensions !== undefined) });';
  const top = "import { workerData } from 'node:worker_threads';";
  const bots = [box.bot('one', asks, { top: `${top} globalThis.mine = 1;` }), box.bot('two', asks, { top })];
  await box.ok(['run', ...bots, '--games', '2', '--notes']);
  const isInHostsThread = (await box.records()).map(({ seats, notes }) => [seats[0], notes![0].note]);
  expect(Object.fromEntries(isInHostsThread)).toEqual({ one: 'false', two: 'true' });
});
