// The files in schema-1/ were written by the first release, commit 34e17a9. Its database holds four interrupted runs (a
// round robin with a book, a Swiss, a test and a tuning) and a finished one of Trigony 8x8. The records are its own
// export of that database, and of run 1 after it had resumed it.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { readGames, readRatings } from '../../src/library/index.ts';
import { importRecords } from '../../src/store/import.ts';
import { sandbox } from '../support/arena.ts';

const unpacked = (name: string) => gunzipSync(readFileSync(new URL(`schema-1/${name}.gz`, import.meta.url)));
const linesOf = (records: Iterable<unknown>) => Array.from(records, (record) => `${JSON.stringify(record)}\n`).join('');

function released() {
  const box = sandbox();
  box.write('results/arena.db', unpacked('arena.db'));
  return { box, db: box.path('results/arena.db') };
}

/** What the moves alone decide, so that a migration and an import must agree on it. */
async function ratingsIn(db: string) {
  return (await readRatings({ db })).map(({ games, openings, differentGames, ratings }) => [
    [games, openings, differentGames],
    ratings.map(({ bot, elo, low, high }) => [bot, elo, low, high]),
  ]);
}

test('a database of the first release opens whole', () => {
  expect(linesOf(readGames({ db: released().db }))).toBe(unpacked('stored.jsonl').toString());
});

test('its round robin ends with the games that it would have had, rated as if they were played today', async () => {
  const { box, db } = released();
  await box.ok('resume 1');
  expect(linesOf(readGames({ db, runs: [1] }))).toBe(unpacked('run-1-resumed.jsonl').toString());
  await importRecords(box.path(box.write('all.jsonl', linesOf(readGames({ db })))), box.path('imported.db'));
  expect(await ratingsIn(db)).toEqual(await ratingsIn(box.path('imported.db')));
});

test('its other runs resume', async () => {
  const { box } = released();
  const [swiss, tested, tuning] = await Promise.all([2, 3, 4].map((run) => box.json(`resume ${run}`)));
  expect([swiss.games, tested.verdict, tuning.path.at(-1).games]).toEqual([128, 'pass', 60]);
});

test('a release that still has the file open cannot add outcomes of the old form', async () => {
  const { db } = released();
  const old = new Sqlite(db);
  const { data } = old.prepare('SELECT data FROM outcomes WHERE run = 1').get() as { data: Buffer };
  await readRatings({ db });
  expect(() => old.prepare('UPDATE outcomes SET data = ? WHERE run = 1').run(data)).toThrow('newer version');
  expect(() => old.prepare('INSERT INTO outcomes VALUES (1, 18, 83, 18, ?)').run(data)).toThrow('newer version');
  old.close();
});
