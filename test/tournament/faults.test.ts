import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { newState, stateAfter } from '../../src/games/index.ts';
import type { GameRecord } from '../../src/match/record.ts';
import { nap, Sandbox, sandbox, useHosts } from '../support/arena.ts';

useHosts();

const FLAGS = '--games 40 --seed 1 --memory 100';
const play = ({ seats, moves, scores, ranks, forfeits }: GameRecord) => ({ seats, moves, scores, ranks, forfeits });

let healthyRun: Promise<GameRecord[]> | undefined;

/** The games that the bot "bad" plays when nothing goes wrong. */
function healthyGames() {
  return (healthyRun ??= (async () => {
    const box = new Sandbox();
    await box.ok(`run ${box.bot('bad')} random ${FLAGS}`);
    return box.records().finally(() => box.remove());
  })());
}

/** A condition that holds at ply 7 of game 21 alone, deep inside a batch. */
async function inGame21() {
  const record = (await healthyGames())[21];
  return `state.history.join() === '${stateAfter(record, record.moves.slice(0, 7)).history.join()}'`;
}

describe('a module forfeits that game and no other', () => {
  test.for([
    ['an illegal move', 'return state.moveAt(0);', 'illegal', /^\w\d-\w\d is not legal here/],
    ['no move', 'return;', 'illegal', /returned undefined/],
    ['a number that is no move', 'return 1.5;', 'illegal', /returned 1.5/],
    ['notation', 'return "a1-a4";', 'illegal', /parseMove/],
    ['a rejected promise', 'return Promise.reject(new Error("later"));', 'error', /Error: later/],
    ['a promise of no move', 'return Promise.resolve("a1-a4");', 'illegal', /returned the text/],
    ['a promise that never settles', 'return new Promise(() => {});', 'timeout', /No answer/],
    [
      'a hang after an await',
      `return new Promise((go) => setTimeout(go, 1)).then(() => { ${nap()} });`,
      'timeout',
      /No answer/,
    ],
    [
      'memory taken after an await',
      `return Promise.resolve().then(() => { const kept = Buffer.alloc(4e8, 1); ${nap()} return kept[0]; });`,
      'memory',
      /over \d+ MB/,
    ],
    ['an exception', 'throw new TypeError("oops");', 'error', /^TypeError: oops\n +at choose \(bad.ts:9:\d+\)$/],
    [
      'an error with no text',
      'throw Object.assign(new Error(), { name: Symbol() });',
      'error',
      /cannot be turned into text/,
    ],
    [
      'an exit in a file callback',
      'process.getBuiltinModule("fs").readFile("bad.ts", () => process.exit(1));',
      'crash',
      /process.exit\(1\)/,
    ],
    [
      'an error from another realm',
      'process.getBuiltinModule("vm").runInNewContext("null.x");',
      'error',
      /^TypeError: .*\n.*bad.ts:9/,
    ],
    ['a throw that is no error', 'throw null;', 'error', /Threw null/],
    ['an illegal play on its own state', 'state.play(99);', 'error', /not a legal move.*\n.*bad.ts:9/],
    ['stack overflow', 'const down = (n) => down(n + 1) + 1; down(0);', 'error', /call stack.*\n +at down \(bad.ts:9/],
    ['process.exit', 'process.exit(3);', 'crash', /process.exit\(3\).*\n.*bad.ts:9/],
    ['an exit left for later', 'Promise.resolve().then(() => process.exit(0));', 'crash', /process.exit\(0\)/],
    ['a kill of its own process', 'process.kill(process.pid, "SIGKILL"); for (;;);', 'crash', /SIGKILL/],
    ['objects without end', 'for (const all = []; ; ) all.push({ a: [1, 2, 3] });', 'memory', /100 MB/],
    ['a Map without end', 'for (const all = new Map(); ; ) all.set(all.size, all.size);', 'memory', /100 MB|memory/],
    ['typed arrays without end', 'for (const all = []; ; ) all.push(new Uint8Array(1e6).fill(1));', 'memory', /100 MB/],
    ['one impossible allocation', 'new ArrayBuffer(2 ** 50);', 'memory', /allocation failed/],
    ['an endless loop', 'for (;;);', 'timeout', /No answer within 600 ms/],
    ['a hang left for later', `Promise.resolve().then(() => { ${nap()} });`, 'timeout', /No answer/],
  ] as const)('%s', async ([, fault, reason, detail]) => {
    const box = sandbox();
    const bot = box.bot('bad', `if (${await inGame21()}) { ${fault} }`);
    const guards = `--watchdog ${reason === 'timeout' ? 600 : 60_000} --workers ${reason === 'crash' ? 2 : 1}`;
    const { pools } = await box.json(`run ${bot} random ${FLAGS} ${guards}`);
    const records = (await box.records()).map(play);
    const expected = (await healthyGames()).map(play);
    expect(records.toSpliced(21, 1)).toEqual(expected.toSpliced(21, 1));
    expect(records[21]).toMatchObject({
      seats: ['random', 'bad'],
      moves: expected[21].moves.slice(0, 7),
      ranks: [1, 2],
      forfeits: [{ seat: 1, ply: 7, reason, detail: expect.stringMatching(detail) }],
    });
    expect(pools[0].ratings.find((rating) => rating.bot === 'bad').forfeitsByReason).toEqual({ [reason]: 1 });
  });

  test.for([
    ['throw new Error("no start");', 'error', /no start\n +at create \(bad.ts:6/],
    ['return {};', 'error', /return { choose/],
    [nap(), 'timeout', /No answer/],
  ] as const)('a fault in create: %s', async ([fault, reason, detail]) => {
    const box = sandbox();
    await box.ok(
      `run ${box.bot('bad', '', { create: `if (seat === 1) { ${fault} }` })} random --games 2 --watchdog 600`,
    );
    expect((await box.records()).map(({ forfeits }) => forfeits)).toEqual([
      [],
      [{ seat: 1, ply: 5, reason, detail: expect.stringMatching(detail) }],
    ]);
  });
});

describe('a module cannot touch the record, the output or its opponent', () => {
  test.for([
    [
      'by changing its state',
      `const move = state.randomMove(rng);
       state.history.length = state.legalMoves().length = 0;
       while (state.ply > 1) state.undo();
       state.play(state.legalMoves()[0]);
       for (const change of [
         () => (state.rules.players = 3), () => (state.turn = 0), () => (limits.nodes = 1), () => (params.x = 1),
         () => (state.geometry.bands[0].firstEdge = 9), () => (Object.getPrototypeOf(state).isLegal = () => false),
         () => (Object.getPrototypeOf(rng).int = () => 0), () => (state.constructor.mirror = null),
       ]) try { change(); } catch {}
       return move;`,
    ],
    ['by printing', 'console.log("{"); console.error("x"); process.stdout.write("["); writeSync(1, "raw");'],
    [
      'by leaving timers behind',
      `setTimeout(() => { throw new Error("late"); }); setInterval(() => { for (;;); }); later(() => process.exit(1));
       setImmediate(() => process.exit(1)); Promise.reject(new Error("ignored"));
       Promise.resolve().then(() => setTimeout(() => process.exit(1)));`,
    ],
  ])('%s', async ([, mischief]) => {
    const box = sandbox();
    const top = `import { writeSync } from 'node:fs'; import { setTimeout as later } from 'node:timers';`;
    const { games } = await box.json(`run ${box.bot('bad', mischief, { top })} random ${FLAGS}`);
    expect([games, (await box.records()).map(play)]).toEqual([40, (await healthyGames()).map(play)]);
  });

  test('by sharing module state with a copy of itself', async () => {
    const box = sandbox();
    const bot = box.bot('bad', 'if (mine !== seat) throw new Error("shared");', {
      top: 'let mine;',
      create: 'mine = seat;',
    });
    await box.ok(`run ${bot} ${bot} --players 3 --games 6`);
    expect(await box.records('--forfeit')).toEqual([]);
  });

  test('by attaching things to its state', async () => {
    const box = sandbox();
    const [one, other] = ['one', 'other'].map((name) =>
      box.bot(name, `if ((state.memo ??= '${name}') !== '${name}') throw 1;`),
    );
    await box.ok(`run ${one} ${other} --games 20 --workers 1`);
    expect(await box.records('--forfeit')).toEqual([]);
  });

  test.for([
    ['a slow module', './thinker.ts'],
    ['a program', `exec:python3 "${packagePath('examples/bot.py')}"`],
  ])('by taking memory in quick moves against %s', async ([, opponent]) => {
    const box = sandbox();
    box.bot('thinker', nap(40));
    const hog = box.bot('hog', 'kept.push(new Uint8Array(12e6).fill(1));', { create: 'const kept = [];' });
    await box.ok(['run', hog, opponent, '--games', '2', '--memory', '32', '--workers', '1']);
    const blamed = (await box.records()).map(({ seats, forfeits }) =>
      forfeits.map(({ seat, reason }) => [seats[seat], reason]),
    );
    expect(blamed).toEqual([[['hog', 'memory']], [['hog', 'memory']]]);
  });

  test('by using memory that is within the limit for each bot, but not for both', async () => {
    const box = sandbox();
    const bot = box.bot('big', '', { top: 'let table;', create: 'table ??= new Uint8Array(2.5e8).fill(1);' });
    await box.ok(`run ${bot} ${bot} --games 10 --memory 250 --workers 1`);
    expect(await box.records('--forfeit')).toEqual([]);
  });

  test('by leaking a little in every game: its process is replaced and nobody forfeits', async () => {
    const box = sandbox();
    const leak = { top: 'const kept = [];', create: 'kept.push(new Uint8Array(3e7).fill(1));' };
    await box.ok(`run ${box.bot('bad', '', leak)} random --games 16 --seed 1 --memory 100`);
    expect((await box.records()).map(play)).toEqual((await healthyGames()).slice(0, 16).map(play));
  });
});

test.for([
  ['duel', 'throw new Error();'],
  ['trigony', 'process.exit();'],
] as const)('with three seats in %s the forfeiter is last and the referee moves for it', async ([game, fault]) => {
  const box = sandbox();
  await box.ok(
    `run ${box.bot('bad', `if (state.ply >= 30) ${fault}`)} greedy random --game ${game} --players 3 --games 3`,
  );
  for (const record of await box.records()) {
    const seat = record.seats.indexOf('bad');
    expect(record.forfeits).toMatchObject([{ seat, ply: 30 + seat }]);
    expect(record.ranks[seat]).toBe(3);
    const state = newState(game, record.rules);
    const standIns = record.moves.flatMap((move, ply) => {
      const byRule = game === 'duel' ? state.formatMove(state.legalMoves()[0]) : 'pass';
      state.play(state.parseMove(move));
      return ply >= 30 && ply % 3 === seat ? [move === byRule] : [];
    });
    expect([state.isOver(), new Set(standIns)]).toEqual([true, new Set([true])]);
  }
});

test.for([
  ['throw new Error("at import");', /at import\n +at bad.ts:2/],
  [nap(), /No answer within 600 ms/],
  ['await new Promise(() => {});', /No answer within 600 ms/],
  ['process.exit(0);', /process.exit\(0\)/],
] as const)('a module that fails on import stops the run before it starts: %s', async ([top, message]) => {
  const box = sandbox();
  expect(await box.refused(`run greedy ${box.bot('bad', '', { top })} --watchdog 600`)).toMatch(message);
  expect(existsSync(box.path('results'))).toBe(false);
});

test('a bot that forfeits every game stops the run, unless told otherwise', async () => {
  const box = sandbox();
  const { status, stdout, stderr } = await box.run(
    `run ${box.bot('bad', 'throw new Error("always");')} random --games 500`,
  );
  expect(status).toBe(1);
  expect(stderr).toMatch(/"bad" has forfeited 20 games[^]*always[^]*arena resume 1 --keep-going/);
  expect(stdout).toMatch(/20 forfeits by bad: 20 error/);
  expect(await box.records()).toHaveLength(20);
  expect((await box.json('resume --keep-going')).games).toBe(500);
});

test('--logs keeps what each bot logs and prints', async () => {
  const box = sandbox();
  await box.ok(
    `run ${box.bot('talker', 'if (state.ply === 4) { log("seat", seat); console.log({ a: 1 }); }')} random --games 2 --logs out`,
  );
  expect(box.read('out/talker.log')).toBe('run 1 game 1 ply 4: seat 0\nrun 1 game 1 ply 4: { a: 1 }\n');
});
