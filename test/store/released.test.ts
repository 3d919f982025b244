// The files in schema-1/ and schema-2/ were written by the releases of those schemas, commits 34e17a9 and 19f02ae.
// The records are each release's own export of its database, and of run 1 after it had resumed it.
//
// Schema 1 holds four stopped runs (a round robin with a book, a Swiss, a test and a tuning) and one of Trigony 8x8.
// Schema 2 holds, by run: 1 a stopped run with waiting games, 2 a module with a large file, its git revision and a
// program, 3 a user's game, 4 a test, 5 a calibration, 7 a tuning, 9 a named copy, 10 a suite, 12 an import with moves,
// 13 the import of week1.csv, and 14 that of grown.csv, which has two more rows.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { importRecords, readGames, readRatings } from '../../src/library/index.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

const fixture = (name: string) => readFileSync(new URL(`schema-${name}`, import.meta.url));
const unpacked = (name: string) => gunzipSync(fixture(`${name}.gz`));
const linesOf = (records: Iterable<unknown>) => Array.from(records, (record) => `${JSON.stringify(record)}\n`).join('');

function released(schema: number) {
  const box = sandbox();
  box.write('results/arena.db', unpacked(`${schema}/arena.db`));
  return { box, db: box.path('results/arena.db') };
}

/** What the moves alone decide, so that a migration and an import must agree on it. */
async function ratingsIn(db: string) {
  return (await readRatings({ db })).map(({ games, openings, differentGames, ratings }) => [
    [games, openings, differentGames],
    ratings.map(({ bot, elo, low, high }) => [bot, elo, low, high]),
  ]);
}

describe.for([1, 2])('a database of schema %i', (schema) => {
  test('opens whole, and merges whole into a new one', async () => {
    const { box, db } = released(schema);
    await box.ok('merge results/arena.db --db new.db');
    const stored = unpacked(`${schema}/stored.jsonl`).toString();
    expect(linesOf(readGames({ db }))).toBe(stored);
    expect(await readRatings({ db: box.path('new.db') })).toEqual(await readRatings({ db }));
    expect((await importRecords({ file: box.path(box.write('own.jsonl', stored)), db })).added).toBe(0);
  });

  test('resumes its stopped run to the games that it would have had, rated as if they were played today', async () => {
    const { box, db } = released(schema);
    await box.ok('resume 1');
    expect(linesOf(readGames({ db, runs: [1] }))).toBe(unpacked(`${schema}/run-1-resumed.jsonl`).toString());
    // A user's game is known only to the database that stores it.
    if (schema === 2) await box.ok('delete --run 3 --yes');
    const [file, imported] = [box.path(box.write('all.jsonl', linesOf(readGames({ db })))), box.path('imported.db')];
    await importRecords({ file, db: imported });
    expect(await ratingsIn(db)).toEqual(await ratingsIn(imported));
  });
});

test('the other runs of schema 1 resume', async () => {
  const { box } = released(1);
  const [swiss, tested, tuning] = await Promise.all([2, 3, 4].map((run) => box.json(`resume ${run}`)));
  expect([swiss.games, tested.verdict, tuning.path.at(-1).games]).toEqual([128, 'pass', 60]);
});

test.for([
  ['a migration', (box: Sandbox) => box.write('results/arena.db', unpacked('1/arena.db'))],
  ['a merge', (box: Sandbox) => box.ok(['merge', box.write('old.db', unpacked('1/arena.db'))])],
  ['an import', (box: Sandbox) => box.ok(['import', box.write('old.jsonl', unpacked('1/stored.jsonl'))])],
] as const)("a built-in bot's hash of the first release is today's bot after %s", async ([, bringIn]) => {
  const box = sandbox();
  await bringIn(box);
  const ratedBots = async () =>
    (await box.json('ratings')).pools.map(({ ratings }) => ratings.map(({ bot }) => bot).toSorted());
  const before = await ratedBots();
  await box.ok('run greedy random --games 2');
  expect(await ratedBots()).toEqual(before);
});

test("a module's hash of the first release is resolved in an import", async () => {
  const [{ box: old }, box] = [released(1), sandbox()];
  await old.ok('run clumsy random --games 2');
  const [{ hash }] = (await old.records()).at(-2)!.bots;
  box.write('stored.jsonl', unpacked('1/stored.jsonl'));
  // The same module, entered today under today's hash.
  const code = JSON.parse(
    new Sqlite(old.path('results/arena.db'))
      .prepare('SELECT code FROM bots WHERE hash = ?')
      .pluck()
      .get(hash) as string,
  );
  const { sources, sourcesContent } = JSON.parse(code.sourceMap);
  sources.forEach((file: string, at: number) => file.includes(':') || box.write(file, sourcesContent[at]));
  await box.ok(`run ./${sources.at(-1)} random --games 2`);
  expect((await box.records())[0].bots[0].hash).not.toBe(hash);
  await box.ok('import stored.jsonl');
  const { ratings } = (await box.json('ratings --game duel')).pools[0];
  expect(ratings.filter(({ bot }) => bot.startsWith('clumsy@'))).toEqual([]);
});

test('strongest keeps its ratings without the parameter that it has lost', async () => {
  const [box, away] = [sandbox(), sandbox()];
  await box.ok('run strongest random --games 2 --nodes 1 --game trigony --size 2x2');
  const old = (await box.ok('export')).replaceAll('"caution":', '"rave":300,"caution":');
  expect((await box.json(['import', box.write('old.jsonl', old)])).added).toBe(0);
  const { db } = released(2);
  const entry = (await box.records())[0].bots[0];
  const file = new Sqlite(db);
  file.prepare("INSERT INTO bots VALUES (?, 'strongest', '', '', '{}', NULL)").run(entry.hash);
  file
    .prepare('UPDATE entries SET hash = ?, params = ? WHERE run = 1 AND entry = 0')
    .run(entry.hash, JSON.stringify(JSON.parse(old.split('\n')[0]).bots[0].params));
  file.close();
  expect((await away.records(`--db ${db} --run 1`)).flatMap(({ bots }) => bots)).toContainEqual(entry);
});

test('schema 2 keeps its verdicts and its pages, and its stored bots and game play on', async () => {
  const { box } = released(2);
  const { runs } = await box.json('runs');
  expect(runs.filter(({ verdict }: any) => verdict === 'pass').map(({ id }: any) => id)).toEqual([4, 5, 10]);
  await box.ok('report --out site');
  expect((await box.json('run mine random --games 2')).games).toBe(2);
  expect((await box.json('resume 3 --games 6')).games).toBe(6);
});

test('files of results without moves that schema 2 imported add nothing, and another is refused', async () => {
  const { box } = released(2);
  for (const name of ['week1.csv', 'grown.csv'])
    expect((await box.json(['import', box.write(name, fixture(`2/${name}`))])).added).toBe(0);
  box.write('corrected.csv', box.read('week1.csv').replace('29,25', '25,29'));
  expect(await box.refused('import corrected.csv')).toContain('in runs 13, 14');
  for (const [run, other] of [
    [13, 14],
    [14, 13],
  ])
    expect(await box.refused(`import grown.csv --replace ${run}`)).toContain(`"arena delete --run ${other}"`);
  expect(await box.json('import corrected.csv --replace 13')).toMatchObject({ added: 4, replaced: { games: 4 } });
});
