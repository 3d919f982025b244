import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { survivorsOf } from '../../scripts/lib/processes.ts';
import { sandbox, until, type Sandbox } from '../support/arena.ts';
import { againstHead, hashOf, shellProgram } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';
import { describeWith } from '../support/programs.ts';
import { REDIS, says, startCluster } from '../support/redis.ts';

const COMPILER = { names: ['c++'], variable: 'CXX', installLine: 'sudo apt-get install g++' };
const CARGO = { names: ['cargo'], variable: 'CARGO', installLine: 'sudo apt-get install cargo' };

const edit = (box: Sandbox, file: string, from: string | RegExp, to: string) =>
  box.write(file, box.read(file).replace(from, to));

/** The build copies the source, and counts itself in a file that is no source. */
function writeBuilt(box: Sandbox, build = '') {
  shellProgram(box, { file: 'bot/source.sh' });
  return box.write('bot/bot.yaml', `build: ${build}echo >> builds.txt && cp source.sh made.out\ncommand: sh made.out`);
}

test('a build runs once for each version, and its time is charged to no game', async () => {
  const box = sandbox();
  const bot = writeBuilt(box, 'sleep 1 && ');
  await box.ok(`run ${bot} ${bot} --games 8 --workers 2 --watchdog 900`);
  await box.ok(`think ${bot}`);
  expect([box.read('bot/builds.txt'), await box.records('--forfeit')]).toEqual(['\n', []]);
  writeBuilt(box);
  await box.ok(`run ${bot} random --games 2`);
  expect(box.read('bot/builds.txt')).toBe('\n\n');
});

test('a build that is stopped leaves no process, and is not taken for done', async () => {
  const box = sandbox();
  const bot = writeBuilt(box, '(test -f pid.txt || { sleep 1000 & echo $! > pid.txt; wait; }) && ');
  const run = box.start(`run ${bot} random --games 2`);
  await until(() => existsSync(box.path('bot/pid.txt')) && box.read('bot/pid.txt') !== '');
  run.child.kill('SIGTERM');
  expect((await run.finished).status).not.toBe(0);
  await until(() => survivorsOf([{ pid: Number(box.read('bot/pid.txt')) }]).length === 0, 'the build to end');
  await box.ok(`run ${bot} random --games 2`);
});

test('make builds anew after an edit that its makefile does not know of', async () => {
  const box = sandbox();
  box.write('Makefile', 'made.out:\n\tcp source.sh made.out\n');
  box.write('bot.yaml', 'build: make made.out\ncommand: sh made.out');
  for (const word of ['old', 'new']) {
    shellProgram(box, { file: 'source.sh', top: `echo ${word} >&2` });
    expect((await box.json('think bot.yaml')).log).toBe(`${word}\n`);
  }
});

test('extras add what a program would have to work out from the rules', async () => {
  const box = sandbox();
  shellProgram(box, { body: 'echo "$line" > request.txt' });
  box.write('bot.yaml', 'command: sh bot.sh\nextras: [Scores, gains, board, features]');
  await box.ok(['think', 'bot.yaml', '--moves', 'a1-a4 a1-d4 a2-d2']);
  const { legal, scores, gains, board, features } = JSON.parse(box.read('request.txt'));
  expect([scores, gains.length, board.edges.length]).toEqual([[1, 0], legal.length, 9]);
  expect(board.owners.filter((owner: number) => owner >= 0)).toEqual([0]);
  expect([features.length, features.slice(-2)]).toEqual([90 + 54 + 2, [0, 1]]);
});

test('a new Python program plays greedily, and nothing is overwritten', async () => {
  const box = sandbox();
  expect(await box.ok(['new', 'my bots/snake', '--as', 'Python'])).toContain('my bots/snake/bot.yaml');
  const { pools } = await box.json(['run', './my bots/snake/bot.yaml', 'random', '--games', '20', '--seed', '1']);
  expect(pools[0].ratings[0]).toMatchObject({ bot: 'snake', forfeits: 0 });
  expect(await box.refused(['new', 'my bots/snake', '--as', 'rust'])).toContain('exists already');
  expect(await box.refused('new bot.py --as python')).toContain('gets a folder');
});

describeWith(COMPILER, 'a new C++ program', () => {
  test('is compared across two commits by one command, when only its header has changed', async () => {
    const box = sandbox();
    await box.ok('new bot --as cpp');
    edit(box, 'bot/bot.yaml', '-O2', '-O0');
    commitAll(box.folder);
    edit(box, 'bot/choose.h', 'const double lead = ', 'const double lead = 0 - 1 * ');
    edit(box, 'bot/choose.h', '- gains[best', '+ gains[best');
    commitAll(box.folder);
    const result = await box.json('sprt bot/bot.yaml@HEAD~1 bot/bot.yaml --elo1 100 --seed 1');
    expect(result).toMatchObject({ verdict: 'pass', forfeits: { candidate: 0, baseline: 0 } });
    expect(git(box.folder, 'status', '--short', 'bot')).toBe('');
  });

  test("that does not compile is refused in the compiler's words, before any game", async () => {
    const box = sandbox();
    await box.ok('new bot --as cpp');
    box.write('bot/bot.cpp', 'int main() { return misspelt; }');
    expect(await box.refused('run bot/bot.yaml random')).toMatch(/exit status 1[^]*bot\.cpp:1:\d+: error.*misspelt/);
    expect(existsSync(box.path('results'))).toBe(false);
  });
});

describeWith(CARGO, 'a new Rust program', () => {
  test('fails against the last commit when one of its modules is ruined', async () => {
    const box = sandbox();
    await box.ok('new bot --as rust');
    commitAll(box.folder);
    edit(box, 'bot/src/choose.rs', 'f64::MIN, f64::max', 'f64::MAX, f64::min');
    expect(await againstHead(box, './bot/bot.yaml', 1)).toMatchObject({ verdict: 'fail', forfeits: 0 });
  });

  test('under "cargo run" has its modules in its identity, and not what is built', async () => {
    const box = sandbox();
    await box.ok('new bot --as rust');
    edit(box, 'bot/bot.yaml', /build:.*\ncommand:.*/, 'command: cargo run --quiet');
    const first = await hashOf(box, 'bot/bot.yaml');
    await box.ok('think bot/bot.yaml --watchdog 100000');
    expect(await hashOf(box, 'bot/bot.yaml')).toBe(first);
    edit(box, 'bot/src/choose.rs', '>> 11', '>> 12');
    expect(await hashOf(box, 'bot/bot.yaml')).not.toBe(first);
  });
});

describeWith(REDIS, 'a worker', (server) => {
  test('builds a program itself, at a revision too, and its logs reach the coordinator', async () => {
    const { box, away, url, startWorker, expectSameAsLocal } = await startCluster(server);
    const bot = writeBuilt(box);
    commitAll(box.folder);
    git(away.folder, 'clone', box.folder, '.');
    for (const each of [box, away]) shellProgram(each, { file: 'bot/source.sh', body: 'echo thinking >&2' });
    await says(startWorker(), 'ready');
    const command = `run ${bot} ${bot}@HEAD --games 4 --seed 1`;
    await box.ok(`${command} --queue ${url} --logs logs`);
    expect([away.read('bot/builds.txt'), readdirSync(away.path('.git/triangle-arena')).length]).toEqual(['\n', 1]);
    expect(box.read('logs/bot.log')).toMatch(/^run 1 game 1 ply \d+: thinking\n/);
    await expectSameAsLocal(command);
  });
});
