import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../scripts/lib/arena.ts';
import { addressOf } from '../../src/tournament/queue/address.ts';
import { connect } from '../../src/tournament/queue/connection.ts';
import { download, upload } from '../../src/tournament/queue/pieces.ts';
import { KEYS } from '../../src/tournament/queue/protocol.ts';
import { sandbox, until } from '../support/arena.ts';
import { describeWith } from '../support/programs.ts';
import { startProxy } from '../support/proxy.ts';
import { PASSWORD, REDIS, says, SECRET, startCluster, startRedis } from '../support/redis.ts';

describeWith(REDIS, 'a queue on a poor network or a strict server', (program) => {
  const GATED_RUN = 'run ./gated.ts random --games 300 --seed 2 --watchdog 100000';

  async function connectTo(...args: Parameters<typeof connect>) {
    const client = await connect(...args);
    onTestFinished(() => client.disconnect());
    return client;
  }

  test('a run outlasts a full server, a read-only one and connections that die silently', async () => {
    const { box, away, url, redis, gatedBot, held, release, expectSameAsLocal } = await startCluster(program);
    const proxy = await startProxy(url);
    box.env.ARENA_WAITS = away.env.ARENA_WAITS = 'silence=1000&lock=1000&outage=90000';
    gatedBot();
    const coordinator = box.start(`${GATED_RUN} --queue ${proxy.url}`);
    const worker = away.start(`worker --queue ${proxy.url} --workers 1`);
    await held();
    const refuses = (code: string) => until(async () => (await redis.info('errorstats')).includes(code), code);
    await redis.config('SET', 'maxmemory', 1);
    await says(worker, 'aiting for');
    await redis.replicaof('127.0.0.1', await freePort());
    await redis.config('SET', 'maxmemory', 0);
    await refuses('READONLY');
    await redis.replicaof('NO', 'ONE');
    // Both ends are back once the offer is renewed and the worker has greeted.
    await redis.config('RESETSTAT');
    await until(async () => /_set:calls=[1-9]/.test(await redis.info('commandstats')), 'the offer');
    await until(async () => /_rpush:calls=[1-9]/.test(await redis.info('commandstats')), 'a greeting');
    proxy.dropSilently();
    release();
    expect(await coordinator.finished).toMatchObject({ status: 0 });
    await expectSameAsLocal(GATED_RUN);
    expect(worker.child.exitCode).toBe(null);
  });

  test('a coordinator names a refusal that does not pass, and a worker that waits can be stopped', async () => {
    const { box, url, redis, startWorker } = await startCluster(program);
    // The worker will try to clear this coordinator away.
    await redis.sadd(KEYS.offers, `c${randomUUID()}`);
    await redis.config('SET', 'min-replicas-to-write', 1);
    const worker = startWorker();
    box.env.ARENA_WAITS = 'outage=1000';
    expect(await box.run(`run random random --queue ${url}`)).toMatchObject({
      status: 4,
      stderr: expect.stringContaining('refused work for 1 s: NOREPLICAS'),
    });
    await says(worker, 'refuses work for now: NOREPLICAS');
    worker.child.kill('SIGTERM');
    expect((await worker.finished).status).toBe(130);
  });

  test('passing refusals are waited out, and others are not', async () => {
    const { url, redis } = await startCluster(program);
    const heard = new Set<string>();
    const client = await connectTo(addressOf(url), { onTemporaryRefusal: (reply) => heard.add(reply) });
    const refusedUntilOpen = (reply: string) =>
      client.eval("return redis.call('get', 'open') or redis.error_reply(ARGV[1])", 0, reply);
    await expect(refusedUntilOpen('BUSYKEY no')).rejects.toThrow('BUSYKEY');
    const replies = ['LOADING', 'BUSY', 'MASTERDOWN', 'MISCONF', 'TRYAGAIN', 'ERR in script: -OOM'];
    const answers = Promise.all(replies.map((code) => refusedUntilOpen(`${code} no`)));
    await until(() => heard.size === replies.length, 'every refusal');
    await redis.set('open', 'yes');
    expect(await answers).toEqual(replies.map(() => 'yes'));
  });

  test('a user without INFO and with "%" in its password plays, and a refusal that lasts ends the worker', async () => {
    const { box, away, url, redis } = await startCluster(program);
    await redis.acl('SETUSER', 'narrow', 'on', '>50%off', '~arena:*', '+@all', '-@dangerous');
    const bare = url.replace(`:${PASSWORD}`, 'narrow:50%off');
    const message = await box.refused(`worker --queue ${bare}`);
    expect([message, message.includes('off')]).toEqual([expect.stringContaining('Write it as %25'), false]);
    expect(await box.refused('worker --queue redis://narrow:50#off@127.0.0.1')).toContain('Percent-encode');

    const flag = `--queue ${bare.replace('%', '%25')}`;
    const worker = away.start(`worker ${flag} --workers 1`);
    await says(worker, 'is ready');
    expect((await box.json(`run random random --games 4 ${flag}`)).games).toBe(4);
    // Only BullMQ uses this command, when it looks for a job.
    await redis.acl('SETUSER', 'narrow', '-rpoplpush');
    box.start(`run random random ${flag}`);
    expect(await worker.finished).toMatchObject({
      status: 4,
      stderr: expect.stringMatching(/The queue at \S+ failed: .*(can't run|no permissions).*\n$/),
    });
  });

  test('other commands pass a large value on a slow link', async () => {
    const { url, redis } = await startCluster(program);
    const client = await connectTo(addressOf((await startProxy(url, 4e6)).url));
    const bytes = Buffer.alloc(2 ** 20, 'a bot');
    const key = KEYS.code('large');
    async function heartbeatsDuring(transfer: Promise<unknown>) {
      const end = transfer.then(() => 'end');
      let count = 0;
      while ((await Promise.race([end, client.ping()])) !== 'end') count++;
      return count;
    }
    expect(await heartbeatsDuring(upload(client, key, bytes, 100_000))).toBeGreaterThan(5);
    const fetched = download(client, key);
    expect(await heartbeatsDuring(fetched)).toBeGreaterThan(5);
    expect([(await fetched).equals(bytes), await redis.keys('*')]).toEqual([true, [key]]);
  });

  test('a server that may evict keys gets a warning', async () => {
    const { url, redis } = await startCluster(program);
    await redis.config('SET', 'maxmemory-policy', 'allkeys-lru');
    const warnings: string[] = [];
    await connectTo(addressOf(url), { onWarning: (warning) => warnings.push(warning) });
    expect(warnings).toEqual([expect.stringContaining('allkeys-lru')]);
  });

  test('a cluster is refused before a run is created', async () => {
    const box = sandbox();
    box.env.ARENA_QUEUE_SECRET = SECRET;
    const port = await freePort();
    await startRedis(
      box,
      program,
      `--port ${port} --cluster-enabled yes --cluster-port ${await freePort()}`.split(' '),
    );
    for (const command of ['run greedy random', 'worker']) {
      expect(await box.run(`${command} --queue redis://127.0.0.1:${port}`)).toMatchObject({
        status: 4,
        stderr: expect.stringContaining('it is in cluster mode'),
      });
    }
    expect(existsSync(box.path('results'))).toBe(false);
  });
});

test('rediss:// names the server that it wants', async () => {
  const names: string[] = [];
  const gateway = createServer({
    SNICallback: (name, answer) => {
      names.push(name);
      answer(new Error('No such server.'));
    },
  }).listen(0, '127.0.0.1');
  await once(gateway, 'listening');
  onTestFinished(() => void gateway.close());
  const { port } = gateway.address() as AddressInfo;
  for (const host of ['localhost', '127.0.0.1']) {
    await expect(connect(addressOf(`rediss://${host}:${port}`))).rejects.toThrow('Cannot use the queue');
  }
  expect(names).toEqual(['localhost']);
});
