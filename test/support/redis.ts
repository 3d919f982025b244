import { until, type Sandbox, type Started } from './arena.ts';

export const REDIS = {
  names: ['redis-server', 'valkey-server'],
  variable: 'ARENA_REDIS',
  installLine: 'sudo apt-get install redis-server',
};

/** Starts a server on loopback that keeps nothing on disk, and ends with the sandbox. */
export async function startRedis(box: Sandbox, program: string, settings: readonly string[]): Promise<Started> {
  const server = box.spawn(program, ['--bind', '127.0.0.1', '--save', '', ...settings]);
  await until(() => server.output.stdout.includes('Ready to accept'), 'the Redis server');
  return server;
}
