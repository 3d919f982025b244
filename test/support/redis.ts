import { existsSync, rmSync } from 'node:fs';
import { Redis } from 'ioredis';
import { expect, onTestFinished } from 'vitest';
import { freePort } from '../../scripts/lib/arena.ts';
import { nap, sandbox, until, type Sandbox, type Started } from './arena.ts';

export const REDIS = {
  names: ['redis-server', 'valkey-server'],
  variable: 'ARENA_REDIS',
  installLine: 'sudo apt-get install redis-server',
};

export const SECRET = 'a-secret-for-tests';
export const PASSWORD = 'hunter2-hunter2';

export const says = ({ output }: Started, text: string) => until(() => output.stderr.includes(text), text);

/** Starts a server on loopback that keeps nothing on disk, and ends with the sandbox. */
export async function startRedis(box: Sandbox, program: string, settings: readonly string[]): Promise<Started> {
  const server = box.spawn(program, ['--bind', '127.0.0.1', '--save', '', ...settings]);
  await until(() => server.output.stdout.includes('Ready to accept'), 'the Redis server');
  return server;
}

/** A server, a coordinator's folder and a workers' folder that holds nothing. */
export async function startCluster(program: string) {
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
      const create = `if (rng.int(100) === 0 && existsSync('hold')) { writeFileSync('held', String(process.ppid)); while (existsSync('hold')) ${nap(10)} }`;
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
