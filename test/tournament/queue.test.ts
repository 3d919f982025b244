import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { descendantsOf, survivorsOf } from '../../scripts/lib/processes.ts';
import { addressOf } from '../../src/tournament/queue/address.ts';
import { clearAway, connect, queueOf } from '../../src/tournament/queue/connection.ts';
import { nap, until } from '../support/arena.ts';
import { stonesGame } from '../support/games.ts';
import { describeWith } from '../support/programs.ts';
import { PASSWORD, REDIS, says, SECRET, startCluster } from '../support/redis.ts';

describeWith(REDIS, 'runs through a queue', (program) => {
  const GATED_RUN = 'run ./gated.ts greedy --games 600 --seed 2 --watchdog 100000';

  test('two workers give the records of a local run, faults included, and nothing is left or leaked', async () => {
    const { box, away, url, redis, startWorker, release, expectSameAsLocal } = await startCluster(program);
    const workers = [startWorker('one'), startWorker('two')];
    await Promise.all(workers.map((worker) => says(worker, 'is ready')));
    const fault =
      'const roll = rng.int(2500); if (roll === 0) process.exit(1); if (roll < 5) throw new Error(process.env.ARENA_QUEUE_SECRET);';
    // The run waits for both workers, or one of them might never hear of it.
    away.write('hold', '');
    const waiting = { top: "import { existsSync } from 'node:fs';", create: `while (existsSync('hold')) ${nap(10)}` };
    const command = `run ${box.bot('flaky', fault, waiting)} greedy random --players 3 --games 600 --seed 1`;
    const coordinator = box.start(`${command} --queue ${url} --watchdog 100000`);
    await Promise.all(['one', 'two'].map((name) => says(coordinator, `Worker ${name}/`)));
    release();
    const { status, stdout, stderr } = await coordinator.finished;
    expect([status, stderr]).toEqual([0, expect.stringMatching(/Worker one\/\d+ joined with 1 core/)]);
    await expectSameAsLocal(command);
    expect(new Set((await box.records()).flatMap(({ forfeits }) => forfeits.map(({ reason }) => reason)))).toEqual(
      new Set(['crash', 'error']),
    );

    await Promise.all(workers.map((worker) => says(worker, 'has gone')));
    const lasting = async () => Promise.all((await redis.keys('*')).map((key) => redis.pttl(key)));
    await until(async () => !(await lasting()).includes(-1), 'the keys without an expiry to go');
    const stored = readdirSync(box.path('results')).map((file) => readFileSync(box.path(`results/${file}`), 'latin1'));
    const everything = [stdout, stderr, ...workers.map(({ output }) => output.stderr), ...stored].join();
    expect([everything.includes(SECRET), everything.includes(PASSWORD)]).toEqual([false, false]);
  });

  test('a game that is a module travels to the workers, and its faults travel back', async () => {
    const { box, url, startWorker, expectSameAsLocal } = await startCluster(program);
    startWorker();
    const command = `run greedy random --game ${stonesGame(box)} --games 40 --seed 1`;
    await box.ok(`${command} --queue ${url}`);
    await expectSameAsLocal(command);
    const faulty = stonesGame(box, { play: "if (position.scores.join() === '-10,-10') throw new Error('rare');" });
    const single = box.bot('single', 'return 0;');
    const { status, stderr } = await box.run(
      `run ${single} ${single} --game ${faulty} --opening-plies 0 --queue ${url}`,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('The game "stones" is at fault: play threw: rare')]);
  });

  test('the coordinator and its workers may all clear its queue away at once', async () => {
    const { url, redis } = await startCluster(program);
    const clients = await Promise.all([1, 2, 3].map(() => connect(addressOf(url))));
    onTestFinished(() => clients.forEach((client) => client.disconnect()));
    for (let round = 0; round < 30; round++) {
      await queueOf('c', redis).add('batch', 'order');
      // Each starts a few round trips after the one before, so that every overlap comes up.
      await Promise.all(
        clients.map(async (client, at) => {
          for (let trip = 0; trip < at * (round % 6); trip++) await client.ping();
          await clearAway('c', queueOf('c', client), client);
        }),
      );
      expect(await redis.keys('arena:c:*')).toEqual([]);
    }
  });

  test.each(['SIGKILL', 'SIGINT'] as const)('a worker that gets %s in mid-batch loses no game', async (signal) => {
    const { box, away, url, startWorker, gatedBot, held, release, expectSameAsLocal } = await startCluster(program);
    away.env.ARENA_WAITS = 'lock=1000';
    gatedBot();
    const coordinator = box.start(`${GATED_RUN} --queue ${url}`);
    await says(coordinator, 'There are no workers');
    const first = startWorker();
    await held();
    const family = descendantsOf(first.child.pid!);
    first.child.kill(signal);
    await until(() => survivorsOf(family).length === 0, "the worker's processes to end");
    release();
    startWorker();
    expect((await coordinator.finished).status).toBe(0);
    await expectSameAsLocal(GATED_RUN);
  });

  test('a restart that empties the server loses no game', async () => {
    const { box, url, server, startServer, startWorker, gatedBot, held, release, expectSameAsLocal } =
      await startCluster(program);
    gatedBot();
    const coordinator = box.start(`${GATED_RUN} --queue ${url}`);
    const worker = startWorker();
    await held();
    server.child.kill('SIGKILL');
    await says(worker, 'Lost the server');
    release();
    await startServer();
    expect((await coordinator.finished).status).toBe(0);
    await expectSameAsLocal(GATED_RUN);
  });

  test('a coordinator that is killed resumes, and its old queue is cleared away', async () => {
    const { box, url, redis, startWorker, gatedBot, held, release, expectSameAsLocal } = await startCluster(program);
    gatedBot();
    box.env.ARENA_WAITS = 'offer=3000';
    const coordinator = box.start(`${GATED_RUN} --queue ${url}`);
    startWorker();
    await held();
    coordinator.child.kill('SIGKILL');
    await coordinator.finished;
    release();
    await box.ok(`resume --queue ${url}`);
    await expectSameAsLocal(GATED_RUN);
    await until(async () => (await redis.keys('arena:c*-*')).length === 0, 'the queues to go');
  });

  test('a sequential test stops where a local one does, and an interrupted run cancels its games', async () => {
    const { box, url, startWorker, gatedBot, held, expectSameAsLocal } = await startCluster(program);
    const worker = startWorker();
    await box.ok(`sprt greedy random --seed 1 --queue ${url}`);
    await expectSameAsLocal('sprt greedy random --seed 1');
    gatedBot();
    const coordinator = box.start(`${GATED_RUN} --queue ${url}`);
    await held();
    coordinator.child.kill('SIGINT');
    expect(await coordinator.finished).toMatchObject({
      status: 130,
      stderr: expect.stringContaining('resume 2 --queue URL\n'),
    });
    await until(() => descendantsOf(worker.child.pid!).length === 0, 'the stalled game to be cancelled');
  });

  test('a worker that lacks a program says why, and one that has it plays', async () => {
    const { box, away, url, startWorker } = await startCluster(program);
    const source = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => console.log(JSON.stringify({ move: JSON.parse(line).legal[0] })));`;
    box.write('bot.cjs', source);
    const coordinator = box.start(['run', 'exec:node bot.cjs', 'random', '--games', '10', '--queue', url]);
    await says(startWorker('bare'), 'Bot "node bot.cjs": Its files have changed or are missing');
    await says(coordinator, 'refuses the work: Bot "node bot.cjs"');
    away.write('bot.cjs', source);
    startWorker();
    expect((await coordinator.finished).status).toBe(0);
    expect((await box.records()).map(({ forfeits }) => forfeits)).toEqual(Array(10).fill([]));
  });
});
