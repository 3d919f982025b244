// No game counts twice, and none is lost, by whatever way it arrives.
import { copyFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { importRecords } from '../../src/library/index.ts';
import { Sandbox, sandbox } from '../support/arena.ts';

const lines = (records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n');
const countOf = async (box: Sandbox, flags = '') => (await box.records(flags)).length;

/** The file's bytes would not do, since a write that is taken back may leave traces in a free page. */
function rowsIn(path: string) {
  const db = new Sqlite(path, { readonly: true });
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all() as string[];
  const rows = tables.map((table) => JSON.stringify(db.prepare(`SELECT * FROM ${table}`).all()));
  db.close();
  return rows;
}

describe('games with moves', () => {
  const source = new Sandbox();
  let total = 0;

  beforeAll(async () => {
    const mine = source.bot('mine', 'rng.int(2);', {
      fields: 'params: { x: { default: 5, min: 0, max: 10, integer: true } },',
    });
    await source.ok('run level1 greedy --games 10 --seed 1');
    await source.ok('run level1 level1:name=copy greedy greedy --games 24 --seed 2');
    await source.ok('sprt greedy random --seed 1 --max-games 12', 3);
    await source.ok('calibrate --check random greedy --games 20 --seed 1 --skip-probe');
    await source.run(`tune ${mine} --games 12 --test-games 4 --seed 1`);
    total = await countOf(source);
  });
  afterAll(() => source.remove());

  function copy() {
    const box = sandbox();
    copyFileSync(source.path('results/arena.db'), box.path('source.db'));
    return box;
  }

  test.for([
    '--out x.jsonl --bot level1 --opponent greedy',
    '--out x.jsonl --bot greedy#2',
    '--out x.jsonl --run 6 --offset 3',
    '--out x.csv --bot copy',
  ])('export %s counts once, whether it meets its database by an import or by a merge', async (flags) => {
    const box = copy();
    const file = flags.split(' ')[1];
    await box.ok(`export ${flags} --db source.db`);
    const before = rowsIn(box.path('source.db'));
    expect(await box.json(`import ${file} --db source.db`)).toMatchObject({ added: 0, runs: [] });
    expect(rowsIn(box.path('source.db'))).toEqual(before);

    const { added } = await box.json(`import ${file}`);
    expect((await box.json('merge results/arena.db --db source.db')).games).toBe(0);
    expect((await box.json('merge source.db')).games).toBe(total - added);
    for (const command of ['merge source.db', 'merge results/arena.db --db source.db'])
      expect(await box.json(command)).toMatchObject({ games: 0, runs: [] });
    expect(await countOf(box)).toBe(total);
  });

  test('a file of only seats and moves is known in both directions too', async () => {
    const box = copy();
    const bare = (await source.records('--run 1')).map(({ game, seats, moves }) => ({ game, seats, moves }));
    await box.ok(['import', box.write('bare.jsonl', lines(bare.toReversed()))]);
    expect((await box.json('import bare.jsonl --db source.db')).added).toBe(0);
    expect((await box.json('merge source.db')).games).toBe(total - 10);
  });

  test('what is left of a test after an import has no verdict, and the other runs arrive whole', async () => {
    const box = copy();
    await box.ok('export --run 3 --bot greedy --result win --limit 5 --out wins.jsonl --db source.db');
    await box.ok('import wins.jsonl');
    await box.ok('merge source.db');
    const { runs } = await box.json('runs');
    expect(runs.slice(0, 5).map(({ kind }: any) => kind)).toEqual(['import', 'run', 'run', 'import', 'calibrate']);
    expect(runs[3]).not.toHaveProperty('verdict');
  });

  test('equal games of another version, other limits or another run are other games', async () => {
    const box = copy();
    const records = await source.records('--run 1');
    const changes = [{ bots: [{ hash: 'a' }, { hash: 'b' }] }, { limits: { nodes: 5 } }];
    for (const change of changes) {
      box.write('x.jsonl', lines(records.map((record) => ({ ...record, ...change }))));
      expect((await box.json('import x.jsonl --db source.db')).added).toBe(10);
    }
    await box.ok('run level1 greedy --games 10 --seed 1');
    expect((await box.json('merge results/arena.db --db source.db')).games).toBe(10);
  });
});

describe('results without moves', () => {
  const results = (wins: string, more = {}) =>
    Array.from(wins, (win, at) => ({
      id: at + 1,
      run: 1,
      game: 'duel',
      seats: ['a', 'b'],
      scores: win === 'a' ? [1, 0] : [0, 1],
      ...more,
    }));
  const fileOf = (box: Sandbox, ...parts: unknown[][]) => box.write('x.jsonl', lines(parts.flat()));
  const add = async (box: Sandbox, wins: string, flags = '') =>
    (await box.json(`import ${fileOf(box, results(wins))} ${flags}`.trim())).added;
  const winsIn = async (box: Sandbox) =>
    (await box.records()).map(({ seats, ranks }) => seats[ranks.indexOf(1)]).join('');

  test('are rated and marked, and the same file or its export adds nothing', async () => {
    const box = sandbox();
    expect([await add(box, 'aabaaaba'), await add(box, 'aabaaaba')]).toEqual([8, 0]);
    box.write('saved.jsonl.gz', gzipSync(box.read('x.jsonl').replaceAll('\n', '\r\n')));
    await box.ok('export --bot a --result win --out wins.csv');
    for (const file of ['saved.jsonl.gz', 'wins.csv']) expect((await box.json(['import', file])).added).toBe(0);
    const [pool] = (await box.json('ratings')).pools;
    expect([pool.uncheckedGames, pool.differentGames, pool.ratings[0]]).toMatchObject([8, 8, { wins: 6, losses: 2 }]);
    expect(await box.ok('ratings')).toContain('Unchecked: 8 games');
    expect((await box.records())[0]).toMatchObject({ unchecked: true, moves: [], ranks: [1, 2] });
    for (const command of ['replay 1', 'analyze 1']) expect(await box.refused(command)).toContain('without its moves');
  });

  test('of another file are refused for the same players, and --force adds every one', async () => {
    const box = sandbox();
    await add(box, 'aabaaaba');
    const withoutIds = (wins: string) => results(wins, { id: undefined });
    for (const other of [
      results('aabaaabb'),
      results('aabaaababb'),
      withoutIds('aaba'),
      results('a', { seats: ['a', 'c'] }),
    ])
      expect(await box.refused(['import', fileOf(box, other)])).toMatch(/in run 1,.*--force.*--replace/s);
    expect(await add(box, 'aabbbbaa', '--force')).toBe(8);
    expect(await winsIn(box)).toBe('aabaaabaaabbbbaa');
    for (const more of [{ seats: ['c', 'd'] }, { game: 'trigony' }])
      expect((await box.json(['import', fileOf(box, results('ab', more))])).added).toBe(2);
  });

  test('--replace puts a file in place of one import, all or nothing', async () => {
    const box = sandbox();
    await add(box, 'aaaa');
    await add(box, 'bbbb', '--force');
    await box.ok('run greedy random --games 2 --db played.db');
    for (const [command, message] of [
      [`import ${box.write('bad.jsonl', `${lines(results('ab'))}\n{`)} --replace 1`, 'line 3'],
      [`import ${box.write('empty.jsonl', '')} --replace 1`, 'holds the games of 0 runs'],
      ['import x.jsonl --replace 3', 'There is no run 3'],
      ['import x.jsonl --replace 1 --db played.db', 'only an imported run'],
      [`import ${fileOf(box, results('ab'), results('ba', { run: 2 }))} --replace 1`, 'in run 2,'],
    ])
      expect(await box.refused(command)).toContain(message);
    expect(await winsIn(box)).toBe('aaaabbbb');
    const [file, db] = [box.path(fileOf(box, results('aab'))), box.path('results/arena.db')];
    expect(await importRecords({ file, db, replace: 1 })).toMatchObject({
      added: 3,
      replaced: { runs: [1], games: 4 },
    });
    expect(await winsIn(box)).toBe('bbbbaab');
  });

  test('--replace takes all runs of that import', async () => {
    const box = sandbox();
    const both = (wins: string) => fileOf(box, results('aa'), results(wins, { game: 'trigony' }));
    expect((await box.json(['import', both('aa')])).runs).toEqual([1, 2]);
    expect(await box.refused(`import ${fileOf(box, results('b'))} --replace 1`)).toContain('made runs 1, 2');
    await box.ok(`import ${both('ab')} --replace 1`);
    expect(await winsIn(box)).toBe('aaab');
  });

  test('of two merged databases share no openings, and one file in both counts once', async () => {
    const box = sandbox();
    await add(box, 'aabaaaba');
    await add(box, 'aabaaaba', '--db same.db');
    await add(box, 'aabbbbaa', '--db other.db');
    const merged = async (db: string) => (await box.json(['merge', db])).games;
    expect([await merged('same.db'), await merged('other.db'), await merged('other.db')]).toEqual([0, 8, 0]);
    expect((await box.json('ratings')).pools[0]).toMatchObject({ games: 16, openings: 16, differentGames: 16 });
  });
});
