import { readdirSync, readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { stateAfter } from '../../src/games/index.ts';
import { recount } from '../games/recount.ts';
import { CLI, sandbox } from '../support/arena.ts';

describe('arena run', () => {
  test('plays whole rounds with one opening each, stores every move and rates the bots', async () => {
    const box = sandbox();
    const result = await box.json('run greedy random alphabeta:depth=2 --games 59 --seed 1');
    expect(result).toMatchObject({ run: 1, games: 60, seed: 1, seconds: expect.any(Number) });
    const [{ game, rules, ratings }] = result.pools;
    expect({ game, rules }).toEqual({ game: 'duel', rules: { players: 2 } });
    expect(ratings.map(({ bot }) => bot)).toEqual(['alphabeta:depth=2', 'greedy', 'random']);
    for (const { low, elo, high, games, wins, draws, losses, forfeits, msPerMove } of ratings) {
      expect([low < elo && elo < high, games, wins + draws + losses, forfeits, msPerMove > 0]).toEqual([
        true,
        40,
        40,
        0,
        true,
      ]);
    }
    expect((await box.json('ratings')).pools).toEqual(result.pools);

    const records = await box.records();
    const openings = records.map(({ moves, openingPlies }) => moves.slice(0, openingPlies).join());
    expect(new Set(openings).size).toBe(30);
    for (const [index, record] of records.entries()) {
      expect(record).toMatchObject({
        id: index + 1,
        index,
        round: index >> 1,
        seats: records[index ^ 1].seats.toReversed(),
      });
      expect(openings[index]).toBe(openings[index ^ 1]);
      const state = stateAfter(record, record.moves);
      expect([state.isOver(), recount(state)]).toEqual([true, record.scores]);
    }
  });

  test.each([
    ['greedy random mcts:playouts=20', 30],
    ['greedy random alphabeta:depth=2 --game trigony --size 3x2 --players 5 --rule lone=1', 20],
    ['greedy random --game trigony --size 16x16 --players 8', 8],
  ])('gives the same records on one worker and on two, and a longer run starts with them: %s', async (flags, games) => {
    const box = sandbox();
    await box.ok(`run ${flags} --games ${games} --seed 7 --workers 1 --db one.db`);
    await box.ok(`run ${flags} --games ${3 * games} --seed 7 --workers 2 --db two.db`);
    const records = await box.records('--db one.db');
    expect(await box.records(`--db two.db --limit ${records.length}`)).toEqual(records);
    expect(recount(stateAfter(records[1], records[1].moves))).toEqual(records[1].scores);
  });

  test.each([
    [3, 'greedy greedy random', 9000],
    [4, 'greedy greedy random random', 9600],
    [4, 'greedy greedy random', 9360],
  ])('rates two identical bots alike at %i seats: %s', async (players, bots, games) => {
    const { pools } = await sandbox().json(`run ${bots} --players ${players} --games ${games} --seed 3`);
    const [first, second] = pools[0].ratings;
    expect([first.bot, second.bot].toSorted((a, b) => a.length - b.length)).toEqual(['greedy', 'greedy#2']);
    expect(first.elo - second.elo).toBeLessThan(20);
  });

  test('prints tables within 80 columns, with no colour in a pipe', async () => {
    const box = sandbox();
    const output = [await box.ok(`run greedy:name=${'long-name-'.repeat(9)} random --games 20 --details`)];
    for (const command of ['runs', 'games', 'bots', 'replay 1']) output.push(await box.ok(command));
    expect(output[0]).toMatch(/Elo +95% interval +Games +Wins +Draws +Losses +Margin +ms\/move/);
    expect(
      output
        .join('')
        .split('\n')
        .filter((line) => line.length > 80 || line.includes('\x1b')),
    ).toEqual([]);
  });

  test('takes paths with spaces and accents, and a module with imports and data', async () => {
    const box = sandbox();
    box.write('mes bots/données.json', '{"last": true}');
    box.write('mes bots/aide.js', 'export const pick = (list, last) => list.at(last ? -1 : 0);');
    const bot = box.write(
      'mes bots/élan vital.mjs',
      `import { pick } from './aide.js'; import data from './données.json'; import { EOL } from 'node:os';
       let ready = await Promise.resolve(false);
       export default { async setup() { ready = EOL !== ''; }, create: () => ({ choose: (state) => ready && pick(state.legalMoves(), data.last) }) };`,
    );
    const { pools } = await box.json(['run', bot, 'random', '--games', '4', '--db', 'rés ultats/ma base.db']);
    expect(pools[0].ratings).toContainEqual(expect.objectContaining({ bot: 'élan vital', games: 4, forfeits: 0 }));
  });

  test('keeps an edited bot, other parameters and other limits apart, and merges what is the same', async () => {
    const box = sandbox();
    const fields = 'params: { x: { default: 1 } },';
    await box.ok(`run ${box.bot('mine', '', { fields })} random --games 2`);
    await box.ok(`run ${box.bot('mine', '// a comment', { fields })}:x=1.0,name=mine random --games 2`);
    await box.ok('run ./mine.ts:x=2 random --games 2');
    await box.ok(`run ${box.bot('mine', 'rng.int(2);', { fields })} random --games 2`);
    await box.ok('run ./mine.ts random --games 2 --nodes 5');
    await box.ok('run ./mine.ts random --games 2 --game trigony');
    const { pools } = await box.json('ratings');
    const labels = pools[0].ratings.map(({ bot, games }) => `${bot.replace(/@\w{8}/, '@hash')}: ${games}`);
    expect(new Set(labels)).toEqual(
      new Set([
        'mine@hash: 4',
        'mine:x=2: 2',
        'mine@hash: 2',
        'random: 8',
        'mine@hash [5 nodes]: 2',
        'random [5 nodes]: 2',
      ]),
    );
    expect([pools.length, pools[0].groups.length]).toEqual([2, 2]);
    expect((await box.json('ratings --game trigony')).pools).toEqual([pools[1]]);

    const [oldest] = (await box.json('bots')).stored.filter(({ name }) => name === 'mine');
    await box.ok(`run mine@${oldest.hash.slice(0, 6)}:x=3 random --games 2`);
    expect((await box.records('--run 7'))[0].bots[0]).toEqual({ hash: oldest.hash, params: { x: 3 } });
  });

  test('a label cannot drive the terminal or a spreadsheet', async () => {
    const box = sandbox();
    const outputs = [await box.ok(['run', 'greedy:name==1+2\x1b[2J', 'random', '--games', '2'])];
    for (const command of ['runs', 'games', 'bots', 'replay 1']) outputs.push(await box.ok(command));
    expect(outputs.filter((output) => output.includes('\x1b') || !output.includes('=1+2'))).toEqual([]);
    for (const command of ['export', 'games', 'ratings'])
      expect(await box.ok(`${command} --output csv`)).toContain(",'=1+2");
  });
});

describe('reading commands', () => {
  test('replay shows the moves, running scores and the board at any ply, as text and JSON', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 2 --seed 1');
    const [, record] = await box.records();
    expect(await box.json('replay 2')).toEqual(record);
    const text = await box.ok('replay 2 --ply 10');
    expect(text).toContain(stateAfter(record, record.moves.slice(0, 10)).toText());
    expect(text).toMatch(new RegExp(`${record.moves.at(-1)} +\\+\\d +${record.scores.join('-')}`));
    expect(await box.refused('replay 2 --ply 99')).toContain(`0 to ${record.moves.length}`);
  });

  test('export into a closed pipe ends quietly', async () => {
    const box = sandbox();
    await box.ok('run random random --games 4000');
    const script = 'set -o pipefail; "$0" "$1" export | head -n 1';
    const { status, stdout, stderr } = await box.spawn('bash', ['-c', script, process.execPath, CLI]).finished;
    expect([status, JSON.parse(stdout).id, stderr]).toEqual([0, 1, '']);
  });

  test('runs gives the whole configuration', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 2 --seed 5 --nodes 9 --opening-plies 1');
    expect((await box.json('runs')).runs).toMatchObject([
      {
        id: 1,
        status: 'finished',
        seed: 5,
        games: 2,
        openingPlies: 1,
        limits: { nodes: 9 },
        bots: [{ label: 'greedy' }, {}],
      },
    ]);
  });
});

describe('bad input exits 2, names the cause and writes nothing', () => {
  test.for([
    ['run gredy random', 'Did you mean "greedy"?'],
    ['run greedy random --game trigoni', 'Did you mean "trigony"?'],
    ['run mcts:playout=5 random', 'Did you mean "playouts"?'],
    ['run mcts:playouts=-1 random', '"playouts" must be a whole number from'],
    ['run mcts:playouts random', 'key=value'],
    ['run ./goood.ts random', 'Did you mean "./good.ts"?'],
    ['run good random', 'Did you mean "good.ts"?'],
    ['run ./broken.ts random', 'broken.ts:2:11'],
    ['run ./empty.ts random', 'exports no bot'],
    ['run ./good.ts random --game trigony', 'does not play Trigony'],
    ['run greedy random --games 0', '--games must be a whole number from 1'],
    ['run greedy random --games many', 'must be a number'],
    ['run greedy random --players 5', 'players from 2 to 4, not 5'],
    ['run greedy random --game trigony --size 17x2', 'width from 1 to 16'],
    ['run greedy random --opening-plies 36', 'from 0 to 35'],
    ['run greedy random --clock 0+1', 'SECONDS+SECONDS'],
    ['run greedy random --workers 0', '--workers'],
    ['run greedy random --anchor randon=0', 'Did you mean "random"?'],
    ['run greedy random --gamez 4', 'Did you mean'],
    ['run greedy', 'never rated against itself'],
    ['rnu greedy random', 'Did you mean run?'],
    ['ratings', '"results/arena.db" does not exist'],
    ['sprt greedy random --elo0 5 --elo1 0', 'elo'],
    ['sprt greedy random --alpha 1', 'alpha'],
  ])('%s', async ([args, message]) => {
    const box = sandbox();
    box.bot('good', '', { fields: "games: ['duel']," });
    box.write('broken.ts', 'const a = 1;\nconst b = ;');
    box.write('empty.ts', 'export const a = 1;');
    expect(await box.refused(args)).toContain(message);
    expect(readdirSync(box.folder)).toEqual(['broken.ts', 'empty.ts', 'good.ts']);
  });

  test('unknown ids and filters', async () => {
    const box = sandbox();
    await box.ok('run greedy random --games 2');
    expect(await box.refused('replay 3')).toContain('no game 3. The last is 2.');
    expect(await box.refused('ratings --run 2')).toContain('no run 2. The last is 1.');
    expect(await box.refused('export --out results')).toContain('results');
    expect(await box.refused('resume 2')).toContain('no run 2');
    expect(await box.refused('games --bot greddy --json')).toContain('Did you mean "greedy"?');
    expect(await box.refused('run greedy@ffff random')).toContain('Stored: greedy@');
  });

  test('a file that is no arena database, or a newer one', async () => {
    const box = sandbox();
    box.write('text.db', 'These are notes, and not a database at all.');
    new Sqlite(box.path('other.db')).exec('CREATE TABLE t (x)').close();
    await box.ok('run greedy random --games 2 --db newer.db');
    new Sqlite(box.path('newer.db')).exec('PRAGMA user_version = 999').close();
    const snapshot = () => readdirSync(box.folder).map((name) => [name, readFileSync(box.path(name), 'hex')]);
    const before = snapshot();
    for (const command of ['run greedy random', 'ratings']) {
      expect(await box.refused(`${command} --db text.db`)).toContain('not an arena database');
      expect(await box.refused(`${command} --db other.db`)).toContain('not an arena database');
      expect(await box.refused(`${command} --db newer.db`)).toContain('newer version');
    }
    expect(snapshot()).toEqual(before);
  });
});
