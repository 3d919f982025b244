import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import type { PlayedGames } from '../../src/match/played.ts';
import { bundleModule } from '../../src/roster/bundle.ts';
import { builtinPath } from '../../src/roster/builtins.ts';
import { queueOf } from '../../src/tournament/queue/connection.ts';
import { KEYS, Sealer, VERSIONS, type Message } from '../../src/tournament/queue/protocol.ts';
import { ThreadExecutor } from '../../src/tournament/threads/executor.ts';
import { sandbox, until, type Started } from '../support/arena.ts';
import { descendantsOf, survivorsOf } from '../../scripts/lib/processes.ts';
import { describeWith } from '../support/programs.ts';
import { freePort } from '../../scripts/lib/arena.ts';
import { REDIS, startRedis } from '../support/redis.ts';

const SECRET = 'a-secret-for-tests';
const PASSWORD = 'hunter2-hunter2';

const says = ({ output }: Started, text: string) => until(() => output.stderr.includes(text), text);

describeWith(REDIS, 'runs through a queue', (program) => {
  /** A server, a coordinator's folder and a workers' folder that holds nothing. */
  async function cluster() {
    const [box, away] = [sandbox(), sandbox()];
    box.env.ARENA_QUEUE_SECRET = away.env.ARENA_QUEUE_SECRET = SECRET;
    const port = await freePort();
    const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
    const startServer = () => startRedis(box, program, ['--port', `${port}`, '--requirepass', PASSWORD]);
    const server = await startServer();
    const redis = new Redis(url, { maxRetriesPerRequest: null }).on('error', () => {});
    onTestFinished(() => redis.disconnect());
    return {
      box,
      away,
      url,
      server,
      redis,
      startServer,
      startWorker: (name = 'w') => away.start(`worker --queue ${url} --workers 1 --name ${name}`),
      /** Stalls in some games while the workers' folder has the file "hold", and says so in "held". */
      gatedBot: () => {
        away.write('hold', '');
        const top = "import { existsSync, writeFileSync } from 'node:fs';";
        const create = `if (rng.int(100) === 0 && existsSync('hold')) { writeFileSync('held', String(process.ppid)); while (existsSync('hold')); }`;
        return box.bot('gated', '', { top, create });
      },
      held: () => until(() => existsSync(away.path('held')) && away.read('held') !== '', 'a stalled game'),
      release: () => rmSync(away.path('hold')),
      expectSameAsLocal: async (command: string) => {
        await box.run(`${command} --db local.db`);
        expect(await box.records()).toEqual(await box.records('--db local.db'));
      },
    };
  }

  const GATED_RUN = 'run ./gated.ts greedy --games 600 --seed 2 --watchdog 100000';

  test('two workers give the records of a local run, faults included, and nothing is left or leaked', async () => {
    const { box, url, redis, startWorker, expectSameAsLocal } = await cluster();
    const workers = [startWorker('one'), startWorker('two')];
    await Promise.all(workers.map((worker) => says(worker, 'is ready')));
    const fault =
      'const roll = rng.int(2500); if (roll === 0) process.exit(1); if (roll < 5) throw new Error(process.env.ARENA_QUEUE_SECRET);';
    const command = `run ${box.bot('flaky', fault)} greedy random --players 3 --games 600 --seed 1`;
    const { status, stdout, stderr } = await box.run(`${command} --queue ${url}`);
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

  test.each(['SIGKILL', 'SIGINT'] as const)('a worker that gets %s in mid-batch loses no game', async (signal) => {
    const { box, url, startWorker, gatedBot, held, release, expectSameAsLocal } = await cluster();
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
    const { box, url, server, startServer, startWorker, gatedBot, held, release, expectSameAsLocal } = await cluster();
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
    const { box, url, redis, startWorker, gatedBot, held, release, expectSameAsLocal } = await cluster();
    gatedBot();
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
    const { box, url, startWorker, gatedBot, held, expectSameAsLocal } = await cluster();
    const worker = startWorker();
    await box.ok(`sprt greedy random --seed 1 --queue ${url}`);
    await expectSameAsLocal('sprt greedy random --seed 1');
    gatedBot();
    const coordinator = box.start(`${GATED_RUN} --queue ${url}`);
    await held();
    coordinator.child.kill('SIGINT');
    expect((await coordinator.finished).status).toBe(130);
    await until(() => descendantsOf(worker.child.pid!).length === 0, 'the stalled game to be cancelled');
  });

  test('a worker that lacks a program says why, and one that has it plays', async () => {
    const { box, away, url, startWorker } = await cluster();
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

  test('a worker refuses another secret, other versions and an unsigned job', async () => {
    const { box, url, redis, startWorker } = await cluster();
    const worker = startWorker();
    box.env.ARENA_QUEUE_SECRET = 'another';
    const coordinator = box.start(`run greedy random --queue ${url}`);
    await says(worker, "Refused a coordinator's work: It is not signed");
    await says(coordinator, 'Refused a message that is not signed');
    await says(coordinator, 'Run 1');
    expect(await box.records()).toEqual([]);

    const offer = async (versions: typeof VERSIONS) => {
      const id = `c${randomUUID()}`;
      await redis.set(
        KEYS.offer(id),
        new Sealer(SECRET).seal('offer', id, { versions, epoch: 0, memoryMb: 100, watchdogMs: 1000 }),
      );
      await redis.sadd(KEYS.offers, id);
      return id;
    };
    await offer({ ...VERSIONS, protocol: 99 });
    await says(worker, 'The coordinator has protocol version 99, and the worker 1');
    await offer({ ...VERSIONS, rules: 99 });
    await says(worker, 'The coordinator has rules version 99');
    await queueOf(await offer(VERSIONS), redis).add('batch', Buffer.alloc(80).toString('base64'));
    await says(worker, 'A batch was dropped: It is not signed');
  });

  test('the coordinator replays each record, and a batch that comes twice changes nothing', async () => {
    const { box, url, redis, expectSameAsLocal } = await cluster();
    const command = 'run random random --games 40 --seed 1';
    const coordinator = box.start(`${command} --queue ${url}`);
    await until(async () => (await redis.scard(KEYS.offers)) > 0, 'the offer');
    const [id] = await redis.smembers(KEYS.offers);
    const sealer = new Sealer(SECRET);
    const send = (message: Message) => redis.rpush(KEYS.messages(id), sealer.seal('message', id, message));
    const code = { kind: 'module', sdkVersion: 1, ...(await bundleModule(builtinPath('random'))) } as const;
    const threads = new ThreadExecutor(1, { memoryMb: 500, watchdogMs: 60_000 });
    const spoilers = [
      (part: PlayedGames) => part.moves.fill(part.moves[0], 9, 10),
      (part: PlayedGames) => part.moves.reverse(),
    ];
    const careless = new Worker<string>(
      id,
      async ({ data }) => {
        const order = sealer.open('order', id, Buffer.from(data, 'base64'))!;
        const parts = await threads.play(order.batch, () => code);
        parts[0].outcomes.fill(7);
        const copies = spoilers.shift()?.(parts[0]) ? 1 : 2;
        for (let copy = 0; copy < copies; copy++)
          await send({ type: 'played', worker: 'careless', id: order.id, parts });
      },
      { connection: redis, prefix: KEYS.queuePrefix },
    ).on('error', () => {});
    const { status, stderr } = await coordinator.finished;
    await Promise.all([careless.close(true), threads.close()]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/wrong record: game 0: ply 9: .* is not legal[^]*not the round's opening/),
    ]);
    await expectSameAsLocal(command);
  });

  test('rediss:// works', async () => {
    const box = sandbox();
    const subject = ['-subj', '/CN=127.0.0.1', '-addext', 'subjectAltName=IP:127.0.0.1'];
    await box.spawn('openssl', [
      ...'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem'.split(' '),
      ...subject,
    ]).finished;
    const port = await freePort();
    await startRedis(
      box,
      program,
      `--port 0 --tls-port ${port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no`.split(' '),
    );
    box.env.ARENA_QUEUE_SECRET = SECRET;
    const flag = `--queue rediss://127.0.0.1:${port}`;
    expect(await box.run(`worker ${flag}`)).toMatchObject({ status: 4, stderr: expect.stringMatching(/self.signed/) });
    box.env.NODE_EXTRA_CA_CERTS = box.path('cert.pem');
    box.start(`worker ${flag} --workers 1`);
    expect((await box.json(`run greedy random --games 20 ${flag}`)).games).toBe(20);
  });

  test('a server that refuses, is not there or stays away exits 4 without showing the password', async () => {
    const { box, url, server } = await cluster();
    for (const wrong of [url.replace(PASSWORD, `${PASSWORD}x`), url.replace(/\d+$/, `${await freePort()}`)]) {
      const { status, stderr } = await box.run(`run greedy random --queue ${wrong}`);
      expect([status, stderr, stderr.includes(PASSWORD)]).toEqual([
        4,
        expect.stringContaining('Cannot use the queue at redis://127'),
        false,
      ]);
    }
    expect(await box.refused(`run greedy random --queu=${url}`)).not.toContain(PASSWORD);
    expect(await box.refused('run greedy random --queue localhost')).toContain('must be redis://');
    expect(existsSync(box.path('results'))).toBe(false);

    const coordinator = box.start(`run greedy random --queue ${url}`);
    await says(coordinator, 'Run 1');
    server.child.kill('SIGKILL');
    expect(await coordinator.finished).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/no answer for 15 s[^]*resume 1/),
    });
    box.env.ARENA_QUEUE_SECRET = '';
    expect(await box.refused(`worker --queue ${url}`)).toContain('Set ARENA_QUEUE_SECRET');
  });
});
