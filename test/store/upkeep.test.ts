// Ratings of the latest versions, runs, delete, merge and import.
import { copyFileSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { MAX_LINKING_BOTS } from '../../src/store/focus.ts';
import { CLI, nap, sandbox, until, type Sandbox } from '../support/arena.ts';
import { skilledBot } from '../support/bots.ts';

const ratingsOf = async (box: Sandbox, flags = '') => (await box.json(`ratings ${flags}`.trim())).pools[0];
const idless = async (box: Sandbox, flags = '') =>
  (await box.records(flags)).map((record) => ({ ...record, id: 0, run: 0 }));
const lines = (records: unknown[]) => records.map((record) => JSON.stringify(record)).join('\n');

function valueOf(box: Sandbox, query: string) {
  const db = new Sqlite(box.path('results/arena.db'));
  const value = db.prepare(query).pluck().get();
  db.close();
  return value;
}

describe('ratings', () => {
  test('--latest lists the version that was last played from its file, and still counts the others', async () => {
    const box = sandbox();
    for (const [skill, rival] of [
      [0.4, 'random'],
      [0.8, 'greedy'],
      [0.4, 'greedy'],
    ] as const) {
      await box.ok(`run ${skilledBot(box, 'mine', skill)} ${rival} --games 40 --seed 1`);
    }
    const [all, latest] = [
      await ratingsOf(box, '--anchor random=0'),
      await ratingsOf(box, '--latest --anchor random=0'),
    ];
    const { hash } = (await box.records('--run 1'))[0].bots[0];
    const figures = (pool: any) => pool.ratings.map(({ hash, elo, low, high }: any) => [hash, elo, low, high]);
    expect(latest.ratings.map(({ bot }: any) => bot)).toEqual(['greedy', 'mine', 'random']);
    expect([latest.games, latest.ratings[1].hash]).toEqual([120, hash]);
    expect(figures(all)).toEqual(expect.arrayContaining(figures(latest)));
  });

  test('--latest lists the newest version of each file, where two declare the same name', async () => {
    const box = sandbox();
    const play = async (file: string, mark: number) => {
      box.bot('mine', `state.randomMove(rng, ${mark});`);
      await box.ok(`run ${box.write(file, box.read('mine.ts'))} random --games 2`);
      return (await box.records()).at(-2)!.bots[0].hash;
    };
    const [, ...newest] = [await play('a.ts', 1), await play('b.ts', 2), await play('a.ts', 3)];
    const listed = (await ratingsOf(box, '--latest')).ratings.filter(({ bot }: any) => bot !== 'random');
    expect(listed.map(({ hash }: any) => hash).toSorted()).toEqual(newest.toSorted());
  });

  test("--exclude leaves a bot's games out", async () => {
    const box = sandbox();
    await box.ok('run level1 level2 level3 random --games 120 --seed 1');
    box.write('rest.jsonl', lines((await box.records()).filter(({ seats }) => !seats.includes('random'))));
    await box.ok('import rest.jsonl --db rest.db');
    const figures = (pool: any) => [pool.games, pool.ratings.map(({ bot, elo, high }: any) => [bot, elo, high])];
    expect(figures(await ratingsOf(box, '--exclude random'))).toEqual(figures(await ratingsOf(box, '--db rest.db')));
    expect(await box.refused('ratings --exclude randon')).toContain('Did you mean "random"?');
  });

  test('of the latest, the list of bots and the report work past 2,000 versions', async () => {
    const box = sandbox();
    const bots = (at: number) => [{ hash: at.toString(16).padEnd(64, 'z') }, { hash: 'base' }];
    const results = Array.from({ length: 2100 }, (_, at) => ({
      game: 'duel',
      run: at % 3,
      id: at,
      seats: ['mine', 'base'],
      bots: bots(at),
      scores: [at % 2, 0],
    }));
    await box.ok(['import', box.write('all.jsonl', lines(results))]);
    expect(await box.refused('ratings')).toContain('add --latest');
    const { ratings, unlisted } = await ratingsOf(box, '--latest');
    expect([ratings.length, unlisted]).toEqual([2, { counted: MAX_LINKING_BOTS, leftOut: 2099 - MAX_LINKING_BOTS }]);
    expect((await box.json('bots')).stored).toHaveLength(2101);
    await box.ok('report --out site');
    expect(box.read('site/index.html')).toContain('further off are left out');
  });
});

test("runs shows each test's verdict and Elo, and keeps a procedure's steps under it", async () => {
  const box = sandbox();
  const { elo } = await box.json('sprt greedy random --seed 1');
  await box.ok('calibrate --skip-probe --check random greedy --games 40');
  await box.ok('run random random --games 2');
  const db = new Sqlite(box.path('results/arena.db'));
  db.exec('UPDATE runs SET parent = 1 WHERE id = 4').close();
  for (const _ of ['computed', 'kept']) {
    expect((await box.json('runs')).runs).toMatchObject([
      { id: 1, verdict: 'pass', elo },
      { id: 4 },
      { id: 2, verdict: 'pass' },
      { id: 3 },
    ]);
  }
  expect(await box.ok('runs --output markdown')).toMatch(
    new RegExp(`pass, \\+${Math.round(elo)} Elo[^]*\\| 3 \\| step of 2 `),
  );
});

describe('delete', () => {
  const answering = (box: Sandbox, answer: string, flags: string) =>
    box.spawn('sh', ['-c', `printf '${answer}' | "$0" "$1" delete ${flags}`, process.execPath, CLI]).finished;

  test('says what will go, asks, and gives the disk back', async () => {
    const box = sandbox();
    box.write('w.bin', Buffer.alloc(1e6));
    await box.ok(`run ${box.bot('heavy', 'w[0]++;', { top: "import w from './w.bin';" })} random --games 5000`);
    await box.ok('calibrate --skip-probe --check random greedy --games 40');
    const [no, none] = await Promise.all([answering(box, 'n\\n', '--run 1'), answering(box, '', '--run 1')]);
    expect([no.status, none.status, no.stderr, none.stderr]).toEqual([
      1,
      2,
      expect.stringContaining('5,000 games'),
      expect.stringContaining('--yes'),
    ]);
    expect(await box.refused('delete --run 3 --yes')).toContain('a step of run 2');
    const kept = await box.records('--run 2');
    expect((await answering(box, 'Y\\n', '--run 1')).stdout).toContain('Deleted 5,000 games, 1 run and 1 version');
    expect([await box.records(), statSync(box.path('results/arena.db')).size < 5e5]).toEqual([kept, true]);
    expect((await box.json('delete --run 2 --yes')).runs).toEqual([2, 3]);
    expect(valueOf(box, 'SELECT (SELECT count(*) FROM games) + (SELECT count(*) FROM bots)')).toBe(0);
  });

  test('of a bot leaves the games of the others as they were, and they can be played again', async () => {
    const box = sandbox();
    await box.ok('run level1 random greedy level2 --games 600 --seed 1');
    await box.ok('sprt greedy random');
    const [others, rated] = [
      (await box.records()).filter(({ seats }) => !seats.includes('random')),
      await ratingsOf(box, '--exclude random'),
    ];
    expect(await box.json('delete --bot random --yes')).toMatchObject({ runs: [2], shortenedRuns: [1], versions: 1 });
    // A bot's time and nodes are sums over a whole run.
    const figures = ({ games, ratings }: any) => [games, ratings.map((each: any) => ({ ...each, msPerMove: 0 }))];
    expect([await box.records(), figures(await ratingsOf(box))]).toEqual([others, figures(rated)]);
    expect(valueOf(box, "SELECT count(*) FROM results WHERE bot = 'level2'")).toBe(200);
    expect(await box.ok(`replay ${others.at(-1)!.id} --rerun`)).toContain('exactly as recorded');
    expect(await box.refused('resume 1 --games 1000')).toContain('cannot be played on');
  });

  test('refuses a run in progress', async () => {
    const box = sandbox();
    const { output } = box.start(`run ${box.bot('slow', nap(1000))} random --workers 1`);
    await until(() => output.stderr.includes('Run 1'));
    for (const flags of ['--run 1', '--bot random'])
      expect(await box.refused(`delete ${flags} --yes`)).toContain('Run 1 is being played');
  });
});

describe('merge', () => {
  test('keeps code, seeds, dates, timings and steps, and adds nothing the second time', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 4');
    box.write('w.bin', Buffer.alloc(2e5));
    await box.ok(
      `run ${box.bot('theirs', 'w[0]++;', { top: "import w from './w.bin';" })} random --games 4 --notes --db other.db`,
    );
    const { levels } = await box.json('calibrate --skip-probe --check random greedy --games 40 --db other.db');
    const before = readFileSync(box.path('other.db'));
    expect(await box.json('merge other.db')).toEqual({ games: 44, runs: [2, 3, 4], extendedRuns: [], versions: 1 });
    expect(await box.json('merge other.db')).toEqual({ games: 0, runs: [], extendedRuns: [], versions: 0 });
    expect(await idless(box, '--run 2,3')).toEqual(await idless(box, '--db other.db'));
    const listed = async (flags: string) =>
      (await box.json(`runs ${flags}`)).runs.map((run: any) => ({ ...run, id: 0, parent: 0 }));
    expect(await listed('--run 2,3')).toEqual(await listed('--db other.db'));
    expect(await ratingsOf(box, '--run 2')).toEqual(await ratingsOf(box, '--run 1 --db other.db'));
    expect([(await box.json('resume 3')).levels, readFileSync(box.path('other.db')).equals(before)]).toEqual([
      levels,
      true,
    ]);
    box.usesProcesses = true;
    await box.ok('resume 2 --games 8');
  });

  test('brings what a copy has played further, also where the two went different ways', async () => {
    const box = sandbox();
    await box.ok(
      `run ${box.bot('chancy', 'return state.legalMoves().at(Math.random() * state.legalMoves().length);')} random --games 4`,
    );
    copyFileSync(box.path('results/arena.db'), box.path('copy.db'));
    await box.ok('resume 1 --games 8 --db copy.db');
    expect(await box.json('merge copy.db')).toMatchObject({ games: 4, runs: [], extendedRuns: [1] });
    expect(await box.records()).toEqual(await box.records('--db copy.db'));
    for (const db of ['copy.db', 'results/arena.db']) await box.ok(`resume 1 --games 14 --db ${db}`);
    expect([(await box.json('merge copy.db')).games, (await box.json('merge copy.db')).games]).toEqual([6, 0]);
    expect((await ratingsOf(box)).games).toBe(20);
  });

  test('names a file that is cut short', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 4 --db other.db');
    box.write('cut.db', readFileSync(box.path('other.db')).subarray(0, 50_000));
    expect((await box.run('merge cut.db')).stderr).toContain('"cut.db" is damaged or cut short');
  });

  test('takes a database of the first release, and leaves it in its old form', async () => {
    const box = sandbox();
    const old = gunzipSync(readFileSync(new URL('schema-1/arena.db.gz', import.meta.url)));
    await box.ok(['merge', box.write('old.db', old)]);
    const stored = gunzipSync(readFileSync(new URL('schema-1/stored.jsonl.gz', import.meta.url))).toString();
    const expected = stored
      .trim()
      .split('\n')
      .map((line) => ({ ...JSON.parse(line), id: 0, run: 0 }));
    expect([await idless(box), readFileSync(box.path('old.db')).equals(old)]).toEqual([expected, true]);
    expect(await box.refused('import old.db')).toContain('arena merge');
  });
});

describe('import', () => {
  async function played() {
    const box = sandbox();
    const quitter = box.bot('quitter', 'if (state.ply > 20 && rng.int(9) === 0) throw new Error("a, \\"b\\"");');
    await box.ok([
      'run',
      `${quitter}:name==1+1`,
      'level1:limit.nodes=5',
      'greedy',
      '--players',
      '3',
      '--games',
      '30',
      '--clock',
      '10+0.1',
    ]);
    return { box, records: await idless(box) };
  }

  test("takes the arena's CSV, gzipped or as a spreadsheet saves it", async () => {
    const { box, records } = await played();
    const csv = await box.ok('export --output csv --details');
    await box.ok('export --out c.jsonl.gz');
    await box.ok('export --details --out e.tsv');
    expect(box.read('e.tsv')).toMatch(/^id\trun\t/);
    expect(await box.refused('export --out e.xlsx')).toContain('Cannot write "e.xlsx"');
    const cells = csv
      .trim()
      .split('\r\n')
      .map((row) => row.match(/"(?:[^"]|"")*"|[^,]+|(?<=,)(?=,)/g)!);
    const files = [
      box.write('a.csv.gz', gzipSync(csv)),
      box.write('b.CSV', `\ufeff${cells.map((row) => row.join(';')).join('\r\n')}\r\n;;;\r\n`),
    ];
    for (const file of [...files, 'c.jsonl.gz', 'e.tsv']) {
      await box.ok(`import ${file} --db ${file}.db`);
      expect(await idless(box, `--db ${file}.db`)).toEqual(records);
      expect((await box.json(`import ${file}`)).added).toBe(0);
    }
    expect(await box.refused(['import', box.write('d.csv', csv.replace(/\n1,/, '\nx,'))])).toContain(
      'd.csv, line 2: "id" must be a number',
    );
  });

  test('takes CSV without details, and knows it in the database that it came from', async () => {
    const { box, records } = await played();
    await box.ok('export --out plain.csv.gz');
    await box.ok('import plain.csv.gz --db x.db');
    expect((await box.json('import plain.csv.gz')).added).toBe(0);
    const results = (list: any[]) => list.map(({ seats, scores, ranks }) => [seats, scores, ranks].join()).toSorted();
    expect(results(await box.records('--db x.db'))).toEqual(results(records));
  });

  test('and export warn where plain CSV loses versions', async () => {
    const box = sandbox();
    const warningOf = async (command: string) => (await box.run(command)).stderr;
    for (const body of ['', 'rng.int(2);']) await box.ok(`run ${box.bot('mine', body)} random --games 2`);
    expect(await warningOf('export --out all.csv')).toContain('as one bot: mine.');
    expect(await warningOf('import all.csv --db a.db')).toContain('one bot over several runs: mine');
    for (const flags of ['--details', '--run 1']) {
      expect(await warningOf(`export --out safe.csv ${flags}`)).toBe('');
      expect(await warningOf('import safe.csv --db b.db')).toBe('');
    }
  });

  test('names an empty bot and an empty leading cell in CSV', async () => {
    const box = sandbox();
    const columns = 'game,bot0,bot1,score0,score1';
    for (const [text, message] of [
      [`${columns}\nduel,,b,1,0`, 'line 2: "bot0" is empty'],
      [`,${columns}\nduel,a,b,1,0`, 'empty cell at the start of the first row'],
      [`${columns}\n,duel,a,b,1,0`, 'empty cell at the start of this row'],
    ])
      expect(await box.refused(['import', box.write('x.csv', text)])).toContain(message);
    for (const delimiter of [',', '\t']) {
      const file = box.write('x.csv', `,${columns}\n,duel,a,b,1,0`.replaceAll(',', delimiter));
      expect((await box.json(['import', file, '--force'])).added).toBe(1);
    }
  });

  test('of the second half of a file without rounds adds nothing', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 20 --db source.db');
    const bare = (await box.records('--db source.db')).map(({ game, seats, moves }) => ({ game, seats, moves }));
    const added = async (records: unknown[]) =>
      (await box.json(['import', box.write('x.jsonl', lines(records))])).added;
    expect([await added(bare), await added(bare.slice(10))]).toEqual([20, 0]);
  });
});
