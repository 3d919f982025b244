import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { Worker } from 'bullmq';
import { expect, test } from 'vitest';
import { freePort } from '../../scripts/lib/arena.ts';
import type { PlayedGames } from '../../src/match/played.ts';
import { builtinPath } from '../../src/roster/builtins.ts';
import { bundleModule } from '../../src/roster/bundle.ts';
import { LocalExecutor } from '../../src/running/local-executor.ts';
import { queueOf } from '../../src/tournament/queue/connection.ts';
import { KEYS, Sealer, VERSIONS, type Message } from '../../src/tournament/queue/protocol.ts';
import { sandbox, until } from '../support/arena.ts';
import { describeWith } from '../support/programs.ts';
import { PASSWORD, REDIS, says, SECRET, startCluster, startRedis } from '../support/redis.ts';

describeWith(REDIS, "a queue's secrets, signatures and checks", (program) => {
  test('a worker refuses another secret, other versions and an unsigned job', async () => {
    const { box, url, redis, startWorker } = await startCluster(program);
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
    await says(worker, `The coordinator has protocol version 99, and the worker ${VERSIONS.protocol}`);
    await offer({ ...VERSIONS, rules: 99 });
    await says(worker, 'The coordinator has rules version 99');
    await queueOf(await offer(VERSIONS), redis).add('batch', Buffer.alloc(80).toString('base64'));
    await says(worker, 'A batch was dropped: It is not signed');
  });

  test('the coordinator replays each record, and a batch that comes twice changes nothing', async () => {
    const { box, url, redis, expectSameAsLocal } = await startCluster(program);
    const command = 'run random random --games 40 --seed 1';
    const coordinator = box.start(`${command} --queue ${url}`);
    await until(async () => (await redis.scard(KEYS.offers)) > 0, 'the offer');
    const [id] = await redis.smembers(KEYS.offers);
    const sealer = new Sealer(SECRET);
    const send = (message: Message) => redis.rpush(KEYS.messages(id), sealer.seal('message', id, message));
    const code = { kind: 'module', sdkVersion: 1, ...(await bundleModule(builtinPath('random'))) } as const;
    const executor = new LocalExecutor(1, { memoryMb: 500, watchdogMs: 60_000 });
    const spoilers = [
      (part: PlayedGames) => part.moves.fill(part.moves[0], 9, 10),
      (part: PlayedGames) => part.moves.reverse(),
    ];
    const careless = new Worker<string>(
      id,
      async ({ data }) => {
        const order = sealer.open('order', id, Buffer.from(data, 'base64'))!;
        const parts = await executor.play(order.batch, () => code);
        parts[0].outcomes.fill(7);
        const copies = spoilers.shift()?.(parts[0]) ? 1 : 2;
        for (let copy = 0; copy < copies; copy++)
          await send({ type: 'played', worker: 'careless', id: order.id, parts });
      },
      { connection: redis, prefix: KEYS.queuePrefix },
    ).on('error', () => {});
    const { status, stderr } = await coordinator.finished;
    await Promise.all([careless.close(true), executor.close()]);
    expect([status, stderr]).toEqual([
      0,
      expect.stringMatching(/wrong record: game 0: ply 9: .* is not legal[^]*not the round's opening/),
    ]);
    await expectSameAsLocal(command);
  });

  test('rediss:// works', async () => {
    const box = sandbox();
    // Node reads its certificates when it starts.
    box.usesProcesses = true;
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
    const { box, url, server } = await startCluster(program);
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

    box.env.ARENA_WAITS = 'outage=3000';
    const coordinator = box.start(`run greedy random --queue ${url}`);
    await says(coordinator, 'Run 1');
    server.child.kill('SIGKILL');
    expect(await coordinator.finished).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/no answer for 3 s[^]*resume 1/),
    });
    box.env.ARENA_QUEUE_SECRET = '';
    expect(await box.refused(`worker --queue ${url}`)).toContain('Set ARENA_QUEUE_SECRET');
  });
});
