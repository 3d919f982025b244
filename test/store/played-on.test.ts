import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { randomGame } from '../web/games.ts';

async function ratedGames(box: Sandbox, flags: string) {
  const { stdout } = await box.run(`ratings --json ${flags}`);
  return JSON.parse(stdout).pools.map(({ games }) => games);
}

test('a match that was played on from a position is not rated, however it arrives', async () => {
  const box = sandbox();
  const match = (openingPlies: number) => ({
    ...randomGame('duel', ['Person', 'rival']),
    id: undefined,
    bots: undefined,
    colours: ['Ruby', 'Sapphire'],
    openingPlies,
  });
  box.write('matches.jsonl', [0, 20].map((plies) => JSON.stringify(match(plies))).join('\n'));
  expect(await box.json('import matches.jsonl')).toMatchObject({ added: 2, runs: [1, 2] });
  await box.ok('merge results/arena.db --db merged.db');
  for (const format of ['csv', 'jsonl']) {
    await box.ok(`export --out again.${format}`);
    await box.ok(`import again.${format} --db ${format}.db`);
  }
  for (const db of ['results/arena', 'merged', 'csv', 'jsonl'])
    expect(await ratedGames(box, `--db ${db}.db`), db).toEqual([1]);
  expect(await ratedGames(box, '--run 1 --run 2')).toEqual([1]);
});

test('nor is one that the last release imported', async () => {
  const box = sandbox();
  const ratedWith = async (name: string, openingPlies: number) => {
    box.write(name, gunzipSync(readFileSync(new URL('schema-2/arena.db.gz', import.meta.url))));
    const db = new Sqlite(box.path(name));
    db.exec(`UPDATE runs SET config = json_set(config, '$.colours', json('["Ruby","Sapphire"]')) WHERE id = 12`);
    db.exec(`UPDATE games SET opening_plies = ${openingPlies} WHERE run = 12`).close();
    return ratedGames(box, `--run 12 --db ${name}`);
  };
  expect([(await ratedWith('whole.db', 0)).length, (await ratedWith('on.db', 4)).length]).toEqual([1, 0]);
});
