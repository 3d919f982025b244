// How programs are started, kept and ended.
import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { descendantsOf, survivorsOf } from '../../scripts/lib/processes.ts';
import { sandbox, until, useHosts, type Sandbox } from '../support/arena.ts';
import { program, shellProgram } from '../support/bots.ts';

useHosts();

const linesIn = (box: Sandbox, file: string) => box.read(file).trim().split('\n');
const survivorsIn = (box: Sandbox) => survivorsOf(linesIn(box, 'pids').map((pid) => ({ pid: Number(pid) })));

/** Children in its group, in another group, and in another session. */
const CHILDREN = ['sleep', 'timeout 3600 sleep', 'setsid sleep']
  .map((command) => `${command} 1000 > /dev/null 2>&1 & echo $! >> pids`)
  .join('\n');

describe('a program may save at the end of its input, and then all that it started is ended', () => {
  test.for(['run BOT random --games 2', 'think BOT', 'check BOT --game duel', 'bots BOT'])('in %s', async (command) => {
    const box = sandbox();
    const bot = shellProgram(box, { top: CHILDREN, end: 'sleep 0.1; echo saved > saved' });
    await box.ok(command.split(' ').map((word) => word.replace('BOT', bot)));
    expect([box.read('saved'), survivorsIn(box)]).toEqual(['saved\n', []]);
  });

  test.for([
    ['run BOT random --games 1000000 --workers 1', 'SIGINT'],
    ['run BOT random --games 1000000 --workers 1', 'SIGKILL'],
    ['think BOT', 'SIGTERM'],
  ] as const)('in %s, after a %s', async ([command, signal]) => {
    const box = sandbox();
    const body = `: > asked; ${command.startsWith('think') ? 'continue' : ''}`;
    const bot = shellProgram(box, { top: CHILDREN, body, end: '[ -f asked ] && : > saved' });
    const { child, finished } = box.start(command.split(' ').map((word) => word.replace('BOT', bot)));
    await until(() => existsSync(box.path('asked')));
    child.kill(signal);
    await finished;
    await until(() => existsSync(box.path('saved')) && survivorsIn(box).length === 0, 'the program to end');
    expect(survivorsIn(box)).toEqual([]);
  });
});

/** Notes how many of those in "pids" are alive. */
const COUNT_ALIVE = 'ps -o stat= -p "$(paste -sd, pids)" | grep -vc Z >> alive';
const mostAlive = (box: Sandbox) => Math.max(...linesIn(box, 'alive').map(Number));

test('children do not pile up after illegal answers', async () => {
  const box = sandbox();
  const top = `sleep 1000 > /dev/null 2>&1 & echo $! >> pids; ${COUNT_ALIVE}`;
  await box.ok(['run', shellProgram(box, { top, body: 'echo rubbish; continue' }), 'random', '--games', '6']);
  expect([linesIn(box, 'pids').length, mostAlive(box), survivorsIn(box)]).toEqual([6, 1, []]);
});

test('a sweep keeps few programs alive', async () => {
  const box = sandbox();
  shellProgram(box, { top: `echo $$ >> pids; ${COUNT_ALIVE}` });
  const manifests = Array.from({ length: 8 }, (_, at) => box.write(`${at}.yaml`, `command: sh bot.sh ${at}`));
  await box.ok(['run', 'random', ...manifests, '--format', 'gauntlet', '--games', '16']);
  expect([mostAlive(box), await box.records('--forfeit')]).toEqual([6, []]);
});

test('a program that leaks slowly gets a fresh start, and forfeits nothing', async () => {
  const box = sandbox();
  const body = `if (request.moves.length < 6) kept.push(Buffer.alloc(4e7, 1));
    if (kept.length > 3) return;`;
  const bot = program(box, body, "const kept = []; fs.appendFileSync('pids', process.pid + '\\n');");
  await box.ok(['run', bot, 'random', '--games', '6', '--memory', '190']);
  expect(await box.records('--forfeit')).toEqual([]);
  expect(linesIn(box, 'pids').length).toBeGreaterThan(1);
});

test('a banner forfeits with advice, unless the manifest sends other lines to the log', async () => {
  const box = sandbox();
  const bot = shellProgram(box, { top: 'echo MyBot 1.0', body: 'echo "depth {1}"' });
  expect(await box.ok(['run', bot, 'random', '--games', '2'])).toContain('other-lines: log');
  box.write('bot.yaml', 'command: sh bot.sh\nother-lines: log');
  await box.ok('run bot.yaml random --games 2 --logs logs');
  expect(await box.records('--run 2 --forfeit')).toEqual([]);
  expect(box.read('logs/bot.log')).toMatch(/^run 2 game 3 ply 4: MyBot 1.0\nrun 2 game 3 ply 4: depth \{1\}\n/);
});

test('logs hold whole lines under the id that replay takes, up to a cap', async () => {
  const box = sandbox();
  await box.ok('run random random --games 2');
  const top = 'const say = (text) => process.stdout.write(text);';
  const pieces = box.bot('pieces', "say('a'); say('b\\r\\n' + state.history.slice(0, 4)); say('\\n');", { top });
  const flood = box.bot('flood', "log('x'.repeat(200_000));");
  await box.ok(`run ${pieces} ${flood} --games 4 --workers 2 --logs logs`);
  const lines = linesIn(box, 'logs/pieces.log').map((line) =>
    /^run 2 game ([3-6]) ply \d+: (.*)$/.exec(line)!.slice(1),
  );
  expect(new Set(lines.filter((_, at) => at % 2 === 0).map(([, text]) => text))).toEqual(new Set(['ab']));
  const openings = new Map(lines.filter((_, at) => at % 2 === 1).map(([id, text]) => [id, text]));
  expect(new Set([openings.get('3'), openings.get('4')]).size).toBe(1);
  expect(openings.get('4')).not.toBe(openings.get('5'));
  expect(box.read('logs/flood.log').match(/log ends at 1 MB/g)).toHaveLength(4);
  expect(box.read('logs/flood.log').length).toBeLessThan(4.1 * 2 ** 20);
});

test.for(['program', 'module'])("a suspended machine is no %s's timeout", async (kind) => {
  const box = sandbox();
  const wait = "if (!fs.existsSync('asked')) { fs.writeFileSync('asked', ''); while (!fs.existsSync('awake')); }";
  const bot = kind === 'program' ? program(box, wait) : box.bot('bot', wait, { top: "import fs from 'node:fs';" });
  // A program's first request under a time limit would be a free one.
  const limit = kind === 'program' ? '--watchdog' : '--move-time';
  const { child, finished } = box.start(['run', bot, 'random', '--games', '2', '--workers', '1', limit, '2000']);
  await until(() => existsSync(box.path('asked')));
  const all = [{ pid: child.pid! }, ...descendantsOf(child.pid!)];
  for (const { pid } of all) process.kill(pid, 'SIGSTOP');
  await delay(2500);
  for (const { pid } of all) process.kill(pid, 'SIGCONT');
  await delay(100);
  box.write('awake', '');
  expect([(await finished).status, await box.records('--forfeit')]).toEqual([0, []]);
});

test('a command whose path would be split at a space is refused, and a quoted one is played', async () => {
  const box = sandbox();
  shellProgram(box, { file: 'my bots/new' });
  box.write('my', 'exit 1');
  expect(await box.refused(['think', 'exec:sh ./my bots/new'])).toContain('its spaces would split it');
  await box.ok(['think', 'exec:sh "./my bots/new"']);
});
