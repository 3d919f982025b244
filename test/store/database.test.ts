import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resultOf } from '../../src/match/record.ts';
import { openDatabase } from '../../src/store/database.ts';
import { readRecord } from '../../src/store/records.ts';
import { MIGRATIONS } from '../../src/store/schema.ts';
import { sandbox } from '../support/arena.ts';

test('a migration keeps the games, and one that fails changes nothing', async () => {
  const box = sandbox();
  await box.ok('run greedy random --games 2 --db a.db');
  const [record] = await box.records('--db a.db');
  const addColumn = 'ALTER TABLE games ADD COLUMN later TEXT';
  expect(() => openDatabase(box.path('a.db'), 'open', [...MIGRATIONS, addColumn, 'NOT SQL'])).toThrow('syntax error');
  const before = readFileSync(box.path('a.db'));
  const copy = openDatabase(box.path('a.db'), 'readonly', [...MIGRATIONS, addColumn]);
  expect(copy.prepare('SELECT later FROM games').all()).toHaveLength(2);
  copy.close();
  expect(readFileSync(box.path('a.db')).equals(before)).toBe(true);

  const db = openDatabase(box.path('a.db'), 'open', [...MIGRATIONS, addColumn]);
  expect(db.pragma('user_version', { simple: true })).toBe(MIGRATIONS.length + 1);
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(readRecord(db, 1)).toEqual(record);
  db.close();
});

test('the results view has a row for each seat of each game', async () => {
  const box = sandbox();
  const flaky = box.bot('flaky', 'if (rng.int(40) === 0) return -1;');
  await box.ok(`run ${flaky} random --players 3 --games 90 --seed 1 --db a.db`);
  const expected = (await box.records('--db a.db')).flatMap(({ id, round, game, seats, scores, ranks, forfeits }) =>
    seats.map((bot, seat) => {
      const forfeit = forfeits.find((each) => each.seat === seat)?.reason ?? null;
      return {
        id,
        round,
        game,
        seat,
        bot,
        score: scores[seat],
        rank: ranks[seat],
        result: resultOf(ranks, seat),
        forfeit,
      };
    }),
  );
  const db = openDatabase(box.path('a.db'), 'readonly');
  expect(db.prepare('SELECT * FROM results ORDER BY id, seat').all()).toMatchObject(expected);
  expect(new Set(expected.flatMap(({ result, forfeit }) => [result, forfeit]))).toEqual(
    new Set(['win', 'draw', 'loss', 'illegal', null]),
  );
  db.close();
});

test('a run that was stored before its game gained a rule is rated with those that have the default', async () => {
  const box = sandbox();
  for (const seed of [1, 2])
    await box.ok(`run greedy random --game trigony --size 2x2 --games 2 --seed ${seed} --db a.db`);
  const db = openDatabase(box.path('a.db'), 'open');
  db.exec("UPDATE runs SET config = json_remove(config, '$.rules.lone') WHERE id = 1");
  db.close();
  expect((await box.json('ratings --rule lone=0 --db a.db')).pools).toMatchObject([{ games: 4 }]);
});
