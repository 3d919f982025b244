import { chmodSync, existsSync, linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { resume, runTournament } from '../../src/library/index.ts';
import { CLI, nap, sandbox, until, type Sandbox } from '../support/arena.ts';

const inShell = (box: Sandbox, line: string) =>
  box.spawn('sh', ['-c', line.replace('arena', '"$0" "$1"'), process.execPath, CLI]).finished;

test('no output lands on a database, by any path', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 2 --db x.db');
  await box.ok('run greedy random --games 2');
  const before = readFileSync(box.path('x.db'));
  mkdirSync(box.path('site'));
  for (const link of ['x.html', 'x.npz', 'x.js', 'site/index.html', 'site/talker.log'])
    symlinkSync(box.path('x.db'), box.path(link));
  linkSync(box.path('x.db'), box.path('hard.csv'));
  box.write('regress.yaml', 'kind: golden\nbot: greedy\nfile: x.db');
  box.write('health.yaml', 'kind: health\nbot: greedy');
  const commands = [
    'positions --count 1 --db x.db --out x.db',
    'export --out hard.csv',
    'export --out x.db-wal',
    'export --positions --out x.npz',
    'replay 1 --out x.html',
    'analyze 1 --nodes 1 --exact 2 --out x.html',
    'report --out site',
    'bundle greedy --out x.js',
    'calibrate --check random greedy --out ./site/../x.db',
    'regress --update',
    'regress health.yaml --junit x.db',
    `run ${box.bot('talker', 'log(1);')} random --games 2 --logs site`,
  ];
  for (const command of commands) {
    const { status, stderr } = await box.run(command);
    expect([status, stderr], command).toEqual([expect.toBeOneOf([2, 4]), expect.stringContaining('a database')]);
  }
  expect([readFileSync(box.path('x.db')).equals(before), existsSync(box.path('x.db-wal'))]).toEqual([true, false]);
});

test.runIf(existsSync('/dev/full'))('any failed write exits 4', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 2');
  mkdirSync(box.path('logs'));
  symlinkSync('/dev/full', box.path('logs/talker.log'));
  const lines = [
    'ratings > /dev/full',
    'export > /dev/full',
    '--help > /dev/full',
    'export --out /dev/full',
    'export --positions --out x.npz 2> /dev/full',
  ];
  const results = await Promise.all(lines.map((line) => inShell(box, `arena ${line}`)));
  results.push(await box.run(`run ${box.bot('talker', 'log(1);')} random --games 2 --logs logs`));
  expect(results.map(({ status }) => status)).toEqual([4, 4, 4, 4, 4, 4]);
});

test('a database in a read-only folder is read, even one of the first release', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 2 --db archive/new.db');
  box.write('archive/old.db', gunzipSync(readFileSync(new URL('schema-1/arena.db.gz', import.meta.url))));
  chmodSync(box.path('archive'), 0o555);
  onTestFinished(() => chmodSync(box.path('archive'), 0o755));
  // Permissions do not hold for root, unless it gives that right up.
  const launch = process.getuid?.() === 0 ? 'setpriv --bounding-set=-dac_override arena' : 'arena';
  const lines = [
    'ratings --db archive/new.db',
    'runs --db archive/old.db',
    'merge archive/old.db',
    'run random random --db archive/new.db',
  ];
  const results = await Promise.all(lines.map((line) => inShell(box, `${launch} ${line}`)));
  expect(
    results.map(({ status }) => status),
    results[0].stderr,
  ).toEqual([0, 0, 0, 2]);
  expect([results[0].stdout, results[3].stderr]).toEqual([
    expect.stringContaining('greedy'),
    expect.stringContaining('read-only'),
  ]);
});

test('a run that waits for another writer says so, and stops on a signal, at its start or in its middle', async () => {
  const box = sandbox();
  const command = `run ${box.bot('slow', nap(2))} random --games 100000 --workers 1`;
  const playing = box.start(command);
  await until(() => playing.output.stderr.includes('Run 1'));
  const other = new Sqlite(box.path('results/arena.db'), { timeout: 60_000 }).exec('BEGIN IMMEDIATE');
  for (const { child, output } of [playing, box.start(command)].toReversed()) {
    await until(() => output.stderr.includes('Waiting for another process'));
    child.kill('SIGTERM');
    await until(() => child.exitCode !== null);
    expect(child.exitCode).toBe(130);
  }
  other.close();
});

test('the library leaves a run that it refuses as it was, and passes on the error of a hook', async () => {
  const box = sandbox();
  const db = box.path('results/arena.db');
  await box.ok('sprt greedy random');
  const before = await box.json('runs');
  await expect(resume({ db, run: 1, games: 2, memory: 99 })).rejects.toThrow('new total');
  expect(await box.json('runs')).toEqual(before);
  const onProgress = ({ games }: { games: number }) => {
    if (games > 0) throw new Error('mine');
  };
  await expect(runTournament({ db, bots: ['random', 'random'], games: 1e9, workers: 1, onProgress })).rejects.toThrow(
    'mine',
  );
  expect((await box.json('runs')).runs[1].status).toBe('stopped');
});

test("a run's lock never has two holders", async () => {
  const box = sandbox();
  box.write('x.db', '');
  box.write(
    'hold.mts',
    `import { mkdirSync, rmdirSync } from 'node:fs';
     import { lockRun } from '${new URL('../../src/store/lock.ts', import.meta.url).href}';
     for (let held = 0; held < 150; ) {
       let unlock;
       try { unlock = lockRun({ name: 'x.db' }, 1); } catch (error) { if (/already being played/.test(error.message)) continue; throw error; }
       mkdirSync('alone'); ${nap(1)} rmdirSync('alone');
       unlock();
       held++;
     }`,
  );
  const holders = [1, 2, 3].map(
    () => box.spawn(process.execPath, ['--import', import.meta.resolve('tsx'), 'hold.mts']).finished,
  );
  expect((await Promise.all(holders)).map(({ status, stderr }) => [status, stderr])).toEqual(
    holders.map(() => [0, '']),
  );
});

test('numbers are read alike in all flags, and an error names the flag that was typed', async () => {
  const box = sandbox();
  await box.ok('run greedy leveled:strength=1_0 --games 1e1');
  expect(await box.records('--limit 4e0 --offset 8 --run 1.0')).toHaveLength(2);
  for (const command of ['run greedy random', 'ratings --game duel']) {
    expect(await box.refused(`${command} --size 3x3`)).toContain('--size does not apply to Triangle Duel');
    expect(await box.refused(`${command} --players 5`)).toContain('--players: ');
  }
});
