// Stops one run at many random moments and in every way, and compares it with a run that was left alone.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Rng } from '../../src/games/rng.ts';
import { withDatabase } from '../../src/store/database.ts';
import { listRuns } from '../../src/store/runs.ts';
import { arena, start, startArena, type Running } from '../lib/arena.ts';
import { descendantsOf, hostsOf, survivorsOf } from '../lib/processes.ts';

/** Far more than is played between the kills, so that each one hits a run in progress. */
const ENDLESS = 1_000_000_002;

function kill(pids: readonly number[]): void {
  for (const { pid } of survivorsOf(pids.map((each) => ({ pid: each })))) process.kill(pid, 'SIGKILL');
}

const WAYS: Record<string, (running: Running, rng: Rng) => void | Promise<void>> = {
  'Ctrl-C': ({ child }) => void child.kill('SIGINT'),
  'kill -9 of the supervisor': ({ child }) => void child.kill('SIGKILL'),
  'kill -9 of every process': ({ pid }) => kill([...hostsOf(pid).map((host) => host.pid), pid]),
  'kill -9 of a worker, then of the supervisor': async ({ pid, child }, rng) => {
    kill(rng.shuffle(hostsOf(pid).map((host) => host.pid)).slice(0, 1));
    await delay(rng.int(600));
    child.kill('SIGKILL');
  },
};

/** The games stored so far; undefined before there is a run. Throws if the database is damaged. */
async function storedGames(folder: string): Promise<number | undefined> {
  const path = join(folder, 'killed.db');
  if (!existsSync(path) || (await startArena(folder, 'runs --db killed.db').ended).stderr.includes('is empty'))
    return undefined;
  return withDatabase(path, (db) => {
    if (db.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('The database is damaged.');
    return listRuns(db)[0]?.played;
  });
}

export async function killRuns(folder: string, kills: number, rng: Rng): Promise<boolean> {
  const run = `run greedy random alphabeta:depth=1 random --players 3 --seed ${rng.int(1e6)}`;
  let games: number | undefined;
  let slowestStopMs = 0;
  for (let attempt = 1; attempt <= kills; attempt++) {
    const running = startArena(
      folder,
      `${games === undefined ? `${run} --games ${ENDLESS}` : 'resume'} --db killed.db`,
    );
    // Most kills come after the line that announces the run; the others hit its start-up.
    if (rng.int(5) > 0) await once(running.child.stderr!, 'readable');
    await delay(rng.int(700));
    const way = rng.pick(Object.keys(WAYS));
    const family = descendantsOf(running.pid);
    await WAYS[way](running, rng);
    const stopMs = performance.now();
    const { status, stderr } = await running.ended;
    if (status !== null && status !== 130) throw new Error(`It ended by itself with status ${status}: ${stderr}`);
    if (way === 'Ctrl-C') slowestStopMs = Math.max(slowestStopMs, performance.now() - stopMs);
    games = await storedGames(folder);
    for (let waited = 0; survivorsOf(family).length > 0; waited += await delay(100, 100)) {
      if (waited > 5000) throw new Error(`${way} left a process behind.`);
    }
    console.log(`${attempt}: ${way}, ${games ?? 0} games stored`);
  }

  const total = (games ?? 0) + 3000;
  await arena(folder, `${games === undefined ? run : 'resume'} --games ${total} --db killed.db`);
  await arena(folder, `${run} --games ${total} --db whole.db`);
  await Promise.all(['killed', 'whole'].map((name) => arena(folder, `export --db ${name}.db --out ${name}.jsonl`)));
  const { status } = await start('cmp', ['killed.jsonl', 'whole.jsonl'], folder).ended;
  console.log(`The slowest stop after Ctrl-C took ${Math.round(slowestStopMs)} ms.`);
  console.log(
    `After ${kills} kills the records ${status === 0 ? 'equal' : 'DIFFER FROM'} those of an uninterrupted run.`,
  );
  return status === 0;
}
