import { existsSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { resultOf, type GameRecord } from '../../src/match/record.ts';
import { Sandbox, sandbox } from '../support/arena.ts';

const source = new Sandbox();
let all: GameRecord[];

beforeAll(async () => {
  const flaky = source.bot('flaky', 'if (rng.int(150) === 0) throw new Error("now and then");');
  await source.ok(`run ${flaky} random greedy --games 300 --seed 1`);
  await source.ok(`run ${flaky} random random greedy --games 120 --players 3 --seed 2 --notes`);
  await source.ok('run random random --games 60 --game trigony --size 1x1 --seed 3 --nodes 10');
  await source.ok(`run ${flaky} random greedy --games 30 --seed 1`);
  all = await source.records();
});
afterAll(() => source.remove());

describe('arena games', () => {
  const margin = ({ scores }: GameRecord, seat: number) => scores[seat] - Math.max(...scores.toSpliced(seat, 1));
  const forBot = (bot: string, passes: (record: GameRecord, seat: number) => boolean) => (record: GameRecord) =>
    record.seats.some((label, seat) => label === bot && passes(record, seat));

  test.for<[string, (record: GameRecord) => boolean]>([
    ['--run 2,4', ({ run }) => run === 2 || run === 4],
    ['--players 3', ({ rules }) => rules.players === 3],
    ['--size 1x1', ({ game }) => game === 'trigony'],
    ['--bot flaky --opponent greedy', forBot('flaky', ({ seats }) => seats.includes('greedy'))],
    ['--bot random --result loss', forBot('random', ({ ranks }, seat) => ranks[seat] > 1)],
    ['--bot flaky --result win', forBot('flaky', ({ ranks }, seat) => resultOf(ranks, seat) === 'win')],
    ['--result draw', ({ ranks }) => resultOf(ranks, ranks.indexOf(1)) === 'draw'],
    ['--forfeit', ({ forfeits }) => forfeits.length > 0],
    ['--bot flaky --forfeit error', ({ forfeits }) => forfeits.length > 0],
    ['--min-margin 34', (record) => margin(record, record.ranks.indexOf(1)) >= 34],
    [
      '--bot flaky --min-margin -4 --max-margin -1',
      forBot('flaky', (record, seat) => [-4, -3, -2, -1].includes(margin(record, seat))),
    ],
  ])('%s', async ([flags, passes]) => {
    const { games } = await source.json(`games ${flags}`);
    expect(games).toEqual(all.filter(passes));
    expect(games.length).toBeGreaterThan(0);
  });

  test('pages, and finds the biggest upsets', async () => {
    expect((await source.json('games --offset 298 --limit 4')).games).toEqual(all.slice(298, 302));
    const [{ ratings }] = (await source.json('ratings --run 2')).pools;
    const eloOf = (label: string) => ratings.find(({ bot }) => bot === label).elo;
    const gaps = all
      .filter(({ run, ranks }) => run === 2 && resultOf(ranks, ranks.indexOf(1)) === 'win')
      .map(({ seats, ranks }) => Math.max(...seats.map(eloOf)) - eloOf(seats[ranks.indexOf(1)]));
    const { games } = await source.json('games --run 2 --upsets --limit 3');
    expect(games.map(({ upset }) => upset)).toEqual(
      gaps
        .toSorted((a, b) => b - a)
        .slice(0, 3)
        .map((gap) => expect.closeTo(gap, 1)),
    );
  });
});

test('CSV has a row for each game, and columns for the largest table', async () => {
  const lines = (await source.ok('export --output csv')).split('\r\n');
  expect(lines.pop()).toBe('');
  const { seats, scores, ranks, moves } = all[1];
  expect(lines).toHaveLength(all.length + 1);
  expect(lines[0]).toContain('bot2,score2,rank2,forfeit2,openingPlies,moves');
  expect(lines[2]).toContain(`2,1,1,0,duel,players=2,,${seats[0]},${scores[0]},${ranks[0]},`);
  expect(lines[2].endsWith(`,,,,4,${moves.join(' ')}`)).toBe(true);
});

test.for(['runs', 'ratings'])('%s ends each line of CSV with CRLF, the last one too', async (command) => {
  expect(await source.ok(`${command} --output csv`)).toMatch(/^(?:.+\r\n){2,}$/);
});

describe('arena import', () => {
  const minimal = {
    game: 'trigony',
    rules: { width: 1, height: 1 },
    seats: ['ann', 'bob'],
    moves: ['a1n', 'a1w', 'a1s', 'a1e'],
  };
  const line = (changes = {}) => JSON.stringify({ ...minimal, ...changes });
  const withoutEffort = ({ pools }) =>
    pools.map((pool) => ({
      ...pool,
      ratings: pool.ratings.map((rating) => ({ ...rating, msPerMove: null, nodesPerMove: null })),
    }));

  test('an export gives the same records and ratings in a new database, and adds nothing a second time', async () => {
    const box = sandbox();
    await source.ok(['export', '--out', box.path('all.jsonl')]);
    expect(await box.json('import all.jsonl')).toEqual({ records: 510, added: 510, skipped: 0, runs: [1, 2, 3, 4] });
    expect(await box.records()).toEqual(all);
    expect(withoutEffort(await box.json('ratings'))).toEqual(withoutEffort(await source.json('ratings')));
    expect(await box.json('import all.jsonl')).toEqual({ records: 510, added: 0, skipped: 510, runs: [] });
    expect((await box.json('runs')).runs).toHaveLength(4);
    expect((await source.json(['import', box.path('all.jsonl')])).added).toBe(0);
    expect(await box.refused('resume 1')).toContain('imported');
  });

  test("a tuning's trials stay out of the ratings in the new database too", async () => {
    const box = sandbox();
    const bot = box.bot('mine', 'rng.int(params.x);', { fields: 'params: { x: { default: 5, min: 0, max: 10 } },' });
    await box.run(`tune ${bot} --games 40 --seed 1`);
    await box.ok('export --out all.jsonl');
    await box.ok('import all.jsonl --db new.db');
    expect(await box.records('--db new.db')).toEqual(await box.records());
    expect(withoutEffort(await box.json('ratings --db new.db'))).toEqual(withoutEffort(await box.json('ratings')));
  });

  test('refuses more bots than a run takes', async () => {
    const box = sandbox();
    const lines = Array.from({ length: 501 }, (_, game) => line({ seats: [`a${game}`, `b${game}`] }));
    expect(await box.refused(`import ${box.write('g.jsonl', lines.join('\n'))}`)).toContain('at most 1000 bots');
  });

  test('a longer, shuffled export adds only the new games', async () => {
    const box = sandbox();
    const lines = all.slice(0, 100).map((record) => JSON.stringify(record));
    await box.ok(`import ${box.write('short.jsonl', lines.slice(0, 40).join('\n'))}`);
    expect((await box.json(`import ${box.write('long.jsonl', lines.toReversed().join('\n'))}`)).added).toBe(60);
    expect((await box.records()).map(({ moves }) => moves)).toEqual(all.slice(0, 100).map(({ moves }) => moves));
  });

  test('works out the rest from game, seats and moves, however the file was saved', async () => {
    const box = sandbox();
    box.write(
      'g.jsonl',
      `\ufeff${line({ game: 'Trigony', moves: ['A1N', 'a1w ', 'a1s', 'a1e'] })}\r\n\r\n  ${line()}\r${line()}`,
    );
    expect((await box.json('import g.jsonl')).added).toBe(3);
    const rules = { players: 2, width: 1, height: 1, lone: 0 };
    expect(await box.records()).toMatchObject(
      [0, 1, 2].map((round) => ({ ...minimal, rules, round, scores: [4, 4], ranks: [1, 1] })),
    );
  });

  test.for([
    [line({ moves: ['a1n', 'a1s'] }), 'line 3: ply 1: "a1s" is not legal here'],
    [line({ moves: ['a1n', 'b7n'] }), 'line 3: ply 1: "b7n" is no move'],
    [line({ moves: ['a1n'] }), 'line 3: ply 1: the moves end, but the game is not over'],
    [line({ moves: [...minimal.moves, 'pass'] }), 'line 3: ply 4: "pass" comes after the end'],
    [line({ scores: [4, 5] }), 'line 3: The stated scores are 4, 5, but the moves give 4, 4'],
    [line({ ranks: [1, 2] }), 'line 3: The stated ranks'],
    [line({ forfeits: [{ seat: 0, ply: 1, reason: 'crash' }] }), 'line 3: ply 1: seat 0 cannot forfeit here'],
    [line({ rules: { players: 3 } }), 'line 3: "seats" names 2 bots'],
    [line({ seats: undefined }), 'line 3: "seats"'],
    [line({ game: 'chess' }), 'line 3: Unknown game'],
    [line().slice(0, -5), 'line 3: Each line must be one JSON record'],
    ['x'.repeat(9 * 2 ** 20), 'line 3: The line is longer than 8 MB'],
  ])('refuses the whole file for bad line %#', async ([bad, message]) => {
    const box = sandbox();
    expect(await box.refused(`import ${box.write('g.jsonl', `${line()}\n\n${bad}\n`)}`)).toContain(message);
    expect(existsSync(box.path('results'))).toBe(false);
  });
});
