import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { survivorsOf } from '../../scripts/lib/processes.ts';
import { packagePath } from '../../src/files/package.ts';
import { nap, sandbox, until, useHosts } from '../support/arena.ts';
import { program } from '../support/bots.ts';

useHosts();

const forever = (statement: string) => `for (;;) try { ${statement} } catch {}`;

describe('a program forfeits that game, and is started again for the next', () => {
  test.for([
    ['dies', 'console.error("last words"); process.exit(3);', 'crash', /exit status 3[^]*last words/],
    ['never answers', 'return;', 'timeout', /No answer within 3000 ms/],
    ['answers with rubbish', 'return console.log("hello");', 'illegal', /not JSON.*hello/],
    ['answers with no move', 'return console.log("null");', 'illegal', /not JSON/],
    ['names no band', `return console.log('{"move":"a1-a2"}');`, 'illegal', /"a1-a2" is no band/],
    ['repeats a band', 'request.legal = request.moves;', 'illegal', /is not legal here/],
    ['writes an endless line', forever('fs.writeSync(1, "x".repeat(65536));'), 'illegal', /line of over 1 MB/],
    ['floods stderr', forever('fs.writeSync(2, "y".repeat(65536));'), 'error', /64 MB to stderr/],
    ['takes too much memory', 'globalThis.kept = Buffer.alloc(4e8, 1); return;', 'memory', /over 200 MB/],
  ] as const)('when it %s', async ([, fault, reason, detail]) => {
    const box = sandbox();
    const bot = program(box, `if (request.moves.length === 6) { ${fault} }`);
    const watchdog = reason === 'timeout' ? '3000' : '60000';
    await box.ok(['run', bot, 'random', '--games', '2', '--workers', '1', '--memory', '200', '--watchdog', watchdog]);
    expect((await box.records()).map(({ forfeits }) => forfeits)).toEqual([
      [{ seat: 0, ply: 6, reason, detail: expect.stringMatching(detail) }],
      [],
    ]);
  });
});

test('a program is started once, gets whole requests, and may use CRLF, blank lines and a path with spaces', async () => {
  const box = sandbox();
  const body = `fs.appendFileSync('requests', process.pid + line + '\\n');
    return process.stdout.write('\\r\\n  \\r\\n' + JSON.stringify({ move: request.legal[0].toUpperCase(), nodes: 3, eval: 1, note: 'hi' }) + '\\r\\n\\r\\n');`;
  await box.ok([
    'run',
    program(box, body, '', 'my bots/b $HOME.cjs'),
    'random',
    '--games',
    '6',
    '--workers',
    '1',
    '--notes',
  ]);
  const [record] = await box.records();
  const lines = box.read('requests').trim().split('\n');
  expect(new Set(lines.map((line) => parseInt(line))).size).toBe(1);
  expect(JSON.parse(lines[0].replace(/^\d+/, ''))).toEqual({
    game: 'duel',
    rules: { players: 2 },
    seat: 0,
    moves: record.moves.slice(0, 4),
    legal: expect.arrayContaining([record.moves[4]]),
    seed: expect.any(Number),
    params: {},
    limits: { timeMs: null, clockMs: null, incrementMs: null, nodes: null },
  });
  expect([record.forfeits, record.notes![0]]).toMatchObject([[], { nodes: 3, eval: 1, note: 'hi' }]);
});

test("a program's slow start is not charged to its first move", async () => {
  const box = sandbox();
  const bot = program(box, '', nap(1500));
  await box.ok(['run', bot, 'random', '--games', '2', '--move-time', '700']);
  expect(await box.records('--forfeit')).toEqual([]);
});

test('the children of a program that hung are ended too', async () => {
  const box = sandbox();
  box.write('wrapper.sh', 'read line\nsleep 1000 &\necho $! >> children\nwait\n');
  await box.ok(['run', 'exec:sh wrapper.sh', 'random', '--games', '2', '--watchdog', '1500']);
  const children = box
    .read('children')
    .trim()
    .split('\n')
    .map((pid) => ({ pid: Number(pid) }));
  expect(children).toHaveLength(2);
  await until(() => survivorsOf(children).length === 0, 'the children to end');
});

test.for([
  ['exec:no-such-program', '"no-such-program" was not found'],
  ['exec:./plain.txt', 'is not executable'],
  ['exec:sh missing.sh', 'missing.sh'],
  ['exec:sh plain.txt | tee log', 'without a shell'],
  ['exec:', 'empty'],
])('%s fails before the first game', async ([spec, message]) => {
  const box = sandbox();
  box.write('plain.txt', 'text');
  expect(await box.refused(['run', spec, 'random'])).toContain(message);
  expect(existsSync(box.path('results'))).toBe(false);
});

test("a program's identity covers its files, and a run does not resume with changed ones", async () => {
  const box = sandbox();
  box.usesHosts = false;
  const hashOf = async (spec: string) => (await box.json(['bots', spec])).bots[0].hash;
  const first = await hashOf(program(box));
  expect(await hashOf(program(box, '', '', 'moved/bot.cjs'))).toBe(first);
  await box.ok(['run', program(box), 'random', '--games', '2']);
  expect(await hashOf(program(box, '// edited'))).not.toBe(first);
  expect(await box.refused('resume 1 --games 4')).toContain('files have changed');
});

test('a program that changes in mid-run stops the run, which can go on once it is restored', async () => {
  const box = sandbox();
  const bot = program(
    box,
    `if (!fs.existsSync('edited')) { fs.copyFileSync('bot.cjs', 'edited'); fs.appendFileSync('bot.cjs', ' '); process.exit(); }`,
  );
  const { status, stderr } = await box.run(['run', bot, 'random', '--games', '4', '--workers', '1']);
  expect([status, stderr]).toEqual([4, expect.stringMatching(/files have changed.*bot.cjs[^]*arena resume 1/)]);
  box.write('bot.cjs', box.read('edited'));
  expect((await box.json('resume')).games).toBe(4);
});

test("what a program logs after its answer is not its opponent's", async () => {
  const box = sandbox();
  const late = program(box, 'setImmediate(() => console.error("late"));', '', 'late.cjs');
  await box.ok(['run', late, program(box), '--games', '2', '--logs', 'logs']);
  expect(readdirSync(box.path('logs'))).toEqual(['node_late_cjs.log']);
});

describe('a manifest', () => {
  test('in another folder plays its own files, even those that it does not list', async () => {
    const box = sandbox();
    box.usesHosts = false;
    for (const [folder, end] of [
      ['old', 0],
      ['new', -1],
    ] as const) {
      program(box, 'request.legal = [request.legal.at(require("./end.json"))];', '', `${folder}/bot.cjs`);
      box.write(`${folder}/end.json`, `${end}`);
      box.write(`${folder}/bot.yaml`, 'command: node bot.cjs');
    }
    await box.ok('run old/bot.yaml new/bot.yaml --games 2 --opening-plies 0');
    await box.ok('run new/bot.yaml random --games 2');
    await box.ok('resume 1 --games 4');
    expect((await box.records('--run 1')).map(({ moves }) => moves[0])).toEqual(['a1-a4', 'a4-d7', 'a1-a4', 'a4-d7']);
  });

  test('gives a program a name, games and parameters that can be swept', async () => {
    const box = sandbox();
    box.usesHosts = false;
    program(box, 'request.legal = [request.legal.at(request.params.at)];', '', 'lib/bot.cjs');
    const manifest = box.write(
      'lib/bot.yaml',
      '\ufeffname: picker\r\ncommand: node bot.cjs\r\ngames: [Duel]\r\nparams:\r\n  at: { default: 0, min: -1, max: 0, integer: true }\r\n',
    );
    await box.ok(`run ${manifest}:at=0/-1 --games 2 --opening-plies 0`);
    const [{ seats, moves }] = await box.records();
    expect([seats, moves.slice(0, 2)]).toEqual([
      ['picker:at=0', 'picker:at=-1'],
      ['a1-a4', 'a4-d7'],
    ]);
    expect(await box.refused(`run ${manifest} random --game trigony`)).toContain('does not play Trigony');
  });

  test.for([
    ['name: x\ncomand: node bot.cjs', 'bot.yaml:2:1: Unknown key "comand". Did you mean "command"?'],
    ['command: node\nparams:\n  a: { default: 5, max: 2 }', 'bot.yaml:3:6: The parameter "a" must be a number up to 2'],
    ['command: node\ngames: [chess]', 'does not play Triangle Duel; its games are: chess'],
    ['command: node\nfiles: [gone.txt]', 'gone.txt" does not exist'],
    ['command: [node', 'bot.yaml:1:15'],
  ])('with a mistake names its place: %j', async ([text, message]) => {
    const box = sandbox();
    box.usesHosts = false;
    expect(await box.refused(`run ${box.write('bot.yaml', text)} random`)).toContain(message);
  });

  test('of the Python example passes the check', async () => {
    expect((await sandbox().json(['check', packagePath('examples/bot.yaml')])).passed).toBe(true);
  });
});
