import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { SECRET_VARIABLE } from '../../src/base/defaults.ts';
import { freePort, start, startArena } from '../lib/arena.ts';
import { SEARCH_BOTS, SEARCH_RUN, secondsOf } from './engine.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { usageOf } from './usage.ts';

const START_MS = 1500;
const INTAKE_GAMES = 1_000_000;

export const queue: Benchmark = async ({ folder }) => {
  process.env[SECRET_VARIABLE] = randomUUID();
  const port = await freePort();
  const flag = `--queue redis://127.0.0.1:${port}`;
  const server = start(
    process.env.ARENA_REDIS ?? 'redis-server',
    ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''],
    folder,
  );
  await Promise.race([delay(START_MS), server.ended]);
  const workers = [1, 2].map(() => startArena(folder, `worker ${flag} --workers 1`));
  try {
    await delay(START_MS);
    const [local, remote] = await medians(7, [
      () => secondsOf(folder, `${SEARCH_RUN} --workers 2`),
      () => secondsOf(folder, `${SEARCH_RUN} ${flag}`),
    ]);
    const share = local / remote;
    show('two one-thread workers beside two local threads', `${rounded(100 * share)}%`, {
      text: '90%',
      isMet: share >= 0.9,
    });

    const quick = await usageOf(startArena(folder, `run random random --games ${INTAKE_GAMES} ${flag} --db quick.db`));
    show('random games through the queue, all on this machine', `${rounded(INTAKE_GAMES / quick.seconds)} games/s`);
    show(
      'the same for each second of the CPU of the coordinator',
      `${rounded(INTAKE_GAMES / quick.writerSeconds)} games`,
    );
    // Start-up is taken out by the difference between a short run and a long one.
    const [short, long] = [
      await usageOf(startArena(folder, `${SEARCH_BOTS} ${flag} --games 20 --db short.db`)),
      await usageOf(startArena(folder, `${SEARCH_BOTS} ${flag} --games 2400 --db long.db`)),
    ];
    const busy = ({ seconds, cpuSeconds }: typeof quick): number => cpuSeconds / seconds;
    show('cores that one coordinator can feed with random', rounded((workers.length - busy(quick)) / busy(quick)));
    const searchLoad = busy({
      ...long,
      seconds: long.seconds - short.seconds,
      cpuSeconds: long.cpuSeconds - short.cpuSeconds,
    });
    show('the same with search bots', rounded((workers.length - searchLoad) / searchLoad));
  } finally {
    for (const { child } of [...workers, server]) child.kill();
  }
};
