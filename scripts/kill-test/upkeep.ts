// Kills `merge` and `delete` at random moments. The database must then be as it was before, or as it is after.
import { createHash } from 'node:crypto';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Rng } from '../../src/games/rng.ts';
import { withDatabase } from '../../src/store/database.ts';
import { arena, startArena } from '../lib/arena.ts';

const COMMANDS = ['merge other.db', 'delete --run 1 --yes', 'delete --bot greedy --yes'];

/** A hash of every row of every table. Throws if the database is damaged. */
function contentOf(path: string): string {
  return withDatabase(path, (db) => {
    if (db.pragma('integrity_check', { simple: true }) !== 'ok') throw new Error('The database is damaged.');
    const hash = createHash('sha256');
    for (const table of db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name").pluck().all()) {
      for (const row of db
        .prepare<[], unknown[]>(`SELECT * FROM ${table as string}`)
        .raw()
        .iterate())
        for (const cell of row) hash.update(Buffer.isBuffer(cell) ? cell : JSON.stringify(cell));
    }
    return hash.digest('hex');
  });
}

export async function killUpkeep(folder: string, kills: number, rng: Rng): Promise<boolean> {
  for (const db of ['start', 'start', 'other'])
    await arena(folder, `run greedy random random --games 30000 --seed ${rng.int(1e6)} --db ${db}.db`);
  const path = join(folder, 'upkeep.db');
  const reset = (): void => {
    for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
    copyFileSync(join(folder, 'start.db'), path);
  };
  let isWhole = true;
  for (const command of COMMANDS) {
    reset();
    const states = new Map([[contentOf(path), 'before']]);
    const { seconds } = await arena(folder, `${command} --db upkeep.db`);
    states.set(contentOf(path), 'after');
    const counts: Record<string, number> = { before: 0, after: 0, neither: 0 };
    for (let kill = 0; kill < kills; kill++) {
      reset();
      const { child, ended } = startArena(folder, `${command} --db upkeep.db`);
      await delay(1000 * seconds * rng.float());
      child.kill('SIGKILL');
      await ended;
      counts[states.get(contentOf(path)) ?? 'neither']++;
    }
    console.log(
      `${command}: ${counts.before} kills left it as before, ${counts.after} as after, ${counts.neither} as neither.`,
    );
    isWhole &&= counts.neither === 0;
  }
  return isWhole;
}
