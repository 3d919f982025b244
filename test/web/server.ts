import { expect } from 'vitest';
import { until, type Sandbox } from '../support/arena.ts';

export async function serve(box: Sandbox, ...args: string[]) {
  const server = box.start(['serve', ...args, '--port', '0']);
  await until(() => server.output.stdout.endsWith('\n') || server.child.exitCode !== null, 'the server');
  expect(server.output.stdout, server.output.stderr).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  return { ...server, url: server.output.stdout.trim() };
}

/** For `open`: a served page asks for news five times a second. */
export const QUICK_UPDATES = {
  script: () => {
    const wait = setTimeout;
    Object.assign(globalThis, { setTimeout: (go: () => void, ms = 0) => wait(go, Math.min(ms, 200)) });
  },
};
