import { existsSync, readdirSync, rmSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { nap, CLI, sandbox, until, type Sandbox } from '../support/arena.ts';
import { descendantsOf, hostsOf, survivorsOf } from '../../scripts/lib/processes.ts';

const FLAGS = 'greedy --games 400 --seed 2';

/** A bot that stalls in some games for as long as the file "hold" exists, and says so in the file "held". */
function gatedBot(box: Sandbox) {
  box.write('hold', '');
  const top = "import { existsSync, writeFileSync } from 'node:fs';";
  const create = `if (rng.int(150) === 0 && existsSync('hold')) { writeFileSync('held', ''); while (existsSync('hold')) ${nap(10)} }`;
  return box.bot('gated', '', { top, create });
}

async function startHeld(box: Sandbox, command = `run ${gatedBot(box)} ${FLAGS}`) {
  const started = box.start(`${command} --workers 2 --watchdog 100000`);
  await until(async () => existsSync(box.path('held')) && (await box.records()).length > 0, 'a stalled game');
  return started;
}

async function uninterrupted(box: Sandbox, command = `run ./gated.ts ${FLAGS}`) {
  rmSync(box.path('hold'), { force: true });
  await box.ok(`${command} --db whole.db`);
  return box.records('--db whole.db');
}

test('Ctrl-C in a long move keeps the games and leaves no process, and resume plays the stored bundles', async () => {
  const box = sandbox();
  const { child, finished } = await startHeld(box);
  const family = descendantsOf(child.pid!);
  process.kill(-child.pid!, 'SIGINT');
  const { status, stdout, stderr } = await finished;
  expect(status).toBe(130);
  expect(stdout).toContain('greedy');
  expect(stderr).toMatch(/Interrupted with \d+ games? stored.*arena resume 1\n/);
  await until(() => survivorsOf(family).length === 0, 'the processes to end');
  expect(readdirSync(box.path('results'))).toEqual(['arena.db']);
  expect((await box.json('runs')).runs[0].status).toBe('stopped');

  const expected = await uninterrupted(box);
  box.write('gated.ts', 'no longer a bot');
  expect(await box.json('resume --workers 2')).toMatchObject({ run: 1, games: 400, ending: 'finished' });
  expect(await box.records()).toEqual(expected);
});

test('games that finished behind a stalled one are kept, and not played again', async () => {
  const box = sandbox();
  box.write('hold', '');
  const top = "import { appendFileSync, existsSync } from 'node:fs';";
  const bot = box.bot('gated', '', {
    top,
    create: `while (seat === 0 && existsSync('hold')) ${nap(10)} appendFileSync('seats', String(seat));`,
  });
  box.env.ARENA_WAITS = 'progress=100';
  const { child, output, finished } = box.start(`run ${bot} greedy --games 2 --workers 2 --watchdog 100000`);
  await until(() => output.stderr.includes('1/2'), 'the second game');
  child.kill('SIGINT');
  expect((await finished).stderr).toContain('0 games stored, and 1 more');
  rmSync(box.path('hold'));
  expect([(await box.json('resume')).games, box.read('seats')]).toEqual([2, '10']);
});

test('after kill -9 of the supervisor its processes end, and resume finishes the run', async () => {
  const box = sandbox();
  const { child, finished } = await startHeld(box);
  const family = descendantsOf(child.pid!);
  child.kill('SIGKILL');
  await finished;
  await until(() => survivorsOf(family).length === 0, 'the processes to end');
  const expected = await uninterrupted(box);
  await box.ok('resume');
  expect(await box.records()).toEqual(expected);
});

test('kill -9 of the workers costs no bot a game', async () => {
  const box = sandbox();
  const { child, finished } = await startHeld(box);
  for (const { pid } of hostsOf(child.pid!)) process.kill(pid, 'SIGKILL');
  const expected = await uninterrupted(box);
  expect((await finished).status).toBe(0);
  expect(await box.records()).toEqual(expected);
});

test.for([
  'run ./gated.ts greedy random random --format swiss --games 900 --seed 2',
  'run ./gated.ts random random random --precision 35 --seed 2',
  'sprt ./gated.ts random --elo1 30 --seed 2',
])('a run that depends on its results ends the same after a stop: %s', async (command) => {
  const box = sandbox();
  gatedBot(box);
  const { child, finished } = await startHeld(box, command);
  child.kill('SIGTERM');
  expect((await finished).status).toBe(130);
  rmSync(box.path('hold'));
  const [resumed, whole] = [await box.run('resume'), await box.run(`${command} --db whole.db`)];
  expect(resumed.status).toBe(whole.status);
  expect(await box.records()).toEqual(await box.records('--db whole.db'));
});

test('a full disk exits 4 with the database intact, and resume finishes the run', async () => {
  const box = sandbox();
  const command = 'run random random --games 8000 --seed 1';
  const script = `ulimit -f 700; exec "$0" "$1" ${command}`;
  const { status, stderr } = await box.spawn('bash', ['-c', script, process.execPath, CLI]).finished;
  expect([status, stderr]).toEqual([4, expect.stringMatching(/database failed[^]*arena resume 1\n$/)]);
  const db = new Sqlite(box.path('results/arena.db'));
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  db.close();
  await box.ok('resume');
  await box.ok(`${command} --db whole.db`);
  expect((await box.ok('export')) === (await box.ok('export --db whole.db'))).toBe(true);
});

test('resume --games extends a run to what a longer one would be', async () => {
  const box = sandbox();
  await box.ok('run greedy random mcts:playouts=5 --games 10 --seed 4');
  await box.ok('run greedy random mcts:playouts=5 --games 30 --seed 4 --db whole.db');
  expect(await box.refused('resume --games 4')).toContain('already has 10 games');
  expect(await box.refused('resume --games 20 --anchor gredy=0')).toContain('greedy');
  expect((await box.json('resume')).games).toBe(10);
  await box.ok('resume --games 29');
  expect(await box.records()).toEqual(await box.records('--db whole.db'));
});

test('two runs write while a third command reads, but one run is not resumed twice', async () => {
  const box = sandbox();
  const { finished } = await startHeld(box);
  expect(await box.refused('resume 1')).toContain('already being played');
  expect((await box.json('run random random --games 3000')).run).toBe(2);
  expect((await box.json('runs')).runs.map(({ status }) => status)).toEqual(['running', 'finished']);
  const expected = await uninterrupted(box);
  expect((await finished).status).toBe(0);
  expect((await box.records('--run 1')).map((record, index) => ({ ...record, id: index + 1 }))).toEqual(expected);
});

test('runs that create one database at the same moment all finish', async () => {
  const box = sandbox();
  box.usesProcesses = true;
  await Promise.all([1, 2, 3].map((seed) => box.ok(`run random random --games 1000 --seed ${seed} --workers 1`)));
  expect((await box.json('ratings')).pools[0]).toMatchObject({ games: 3000, duplicates: 0 });
});
