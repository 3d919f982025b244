// What the figures of the ratings mean, on results whose right answer is known.
import { describe, expect, test } from 'vitest';
import { rateResults, readRatings, resolvePool } from '../../src/library/index.ts';
import { sandbox } from '../support/arena.ts';

/** So many games with a letter for the bot in each seat, and a digit for its score. */
type Results = [times: number, seats: string, scores: string][];

const gamesOf = (results: Results) =>
  results.flatMap(([times, seats, scores]) =>
    Array.from({ length: times }, () => ({ seats: Array.from(seats), scores: Array.from(scores, Number) })),
  );

async function imported(results: Results) {
  const box = sandbox();
  const lines = gamesOf(results).map((game) =>
    JSON.stringify({ game: 'duel', rules: { players: game.seats.length }, ...game }),
  );
  await box.ok(`import ${box.write('results.jsonl', lines.join('\n'))}`);
  return box;
}

const turned = (text: string, by: number) => text.slice(by) + text.slice(0, by);
const inEveryRotation = (results: Results): Results =>
  results.flatMap(([times, seats, scores]) =>
    Array.from(seats, (_, by): Results[0] => [times, turned(seats, by), turned(scores, by)]),
  );

test("a bot's wins, draws and losses are those against other bots", async () => {
  const box = await imported([
    [7, 'aaa', '321'],
    [3, 'aab', '221'],
    [2, 'aba', '221'],
    [1, 'baa', '321'],
  ]);
  expect((await box.json('ratings')).pools[0].ratings).toMatchObject([
    { bot: 'a', games: 6, wins: 3, draws: 2, losses: 1 },
    { bot: 'b', games: 6, wins: 1, draws: 2, losses: 3 },
  ]);
});

describe('seats', () => {
  const firstWins70: Results = [
    [630, 'ab', '10'],
    [270, 'ab', '01'],
    [70, 'ba', '10'],
    [30, 'ba', '01'],
  ];
  const rate = (results: Results) =>
    rateResults(resolvePool('duel', { players: results[0][1].length }), gamesOf(results), 'b=0');
  const near = (elo: number) => expect.closeTo(elo, 0);

  test('that one of two equal bots mostly had are not its strength', async () => {
    const box = await imported(firstWins70);
    const [pool] = (await box.json('ratings --anchor b=0')).pools;
    expect(pool.ratings[0]).toMatchObject({ bot: 'a', elo: near(0), low: near(-33), high: near(33), wins: 660 });
    expect(pool.seats[0]).toMatchObject({ elo: near(147) });
    expect(pool.pairs[0].superiority).toBeCloseTo(0.5, 1);
    expect(pool).toMatchObject({ unevenSeats: { confounded: [] }, contradictions: [] });
    expect(await box.ok('ratings')).toContain('Seat 0 is worth +147 Elo');
  });

  test('leave a gap at what an even share of them would show', () => {
    // 90% from the first seat and 60% from the second are 75%, or 191 Elo.
    const { ratings } = rate([
      [900, 'ab', '10'],
      [100, 'ab', '01'],
      [4000, 'ba', '10'],
      [6000, 'ba', '01'],
    ]);
    expect(Math.abs(ratings[0].elo - 191)).toBeLessThan(1);
  });

  test('count with four at a table, and make no cycle', () => {
    const bySeat = (times: number, seats: string): Results => [
      [6 * times, seats, '4321'],
      [2 * times, seats, '1234'],
    ];
    const pool = rate([...bySeat(100, 'abcd'), ...bySeat(10, 'badc'), ...bySeat(20, 'dcba'), ...bySeat(10, 'cadb')]);
    for (const { low, high } of pool.ratings)
      expect([low <= 0, high >= 0, high - low < 150]).toEqual([true, true, true]);
    expect(pool.seats[0].low).toBeGreaterThan(100);
    const circle = rate(
      ['ab', 'bc', 'ca'].flatMap((seats): Results => [
        [700, seats, '10'],
        [300, seats, '01'],
      ]),
    );
    expect(circle).toMatchObject({ cycles: [], contradictions: [], seats: [{ elo: near(147) }, {}] });
  });

  test('that a bot never changed are allowed for by the games of others', () => {
    const { ratings, unevenSeats } = rate([...firstWins70, [700, 'cb', '10'], [300, 'cb', '01']]);
    expect(ratings.find(({ bot }) => bot === 'c')).toMatchObject({
      elo: near(0),
      low: near(-38),
    });
    expect(unevenSeats).toEqual({ confounded: [] });
  });

  test.each<[string, Results]>([
    ['Add games with the seats changed', firstWins70.slice(0, 2)],
    ['name the winner first', [firstWins70[0], firstWins70[2]]],
    [
      'Add games with the seats changed',
      ['abc', 'acb'].flatMap((seats): Results => [
        [300, seats, '321'],
        [100, seats, '123'],
      ]),
    ],
  ])('that cannot be told from strength give no certainty: %s', async (remedy, results) => {
    const box = await imported(results);
    const [{ ratings, pairs, unevenSeats }] = (await box.json('ratings --anchor b=0')).pools;
    expect([ratings[0].bot, ratings[0].low < 0, pairs[0].superiority < 0.9]).toEqual(['a', true, true]);
    expect(unevenSeats.confounded).toContain('a');
    const text = (await box.ok('ratings')).replaceAll('\n', ' ');
    expect(text).toMatch(new RegExp(`Seat and strength cannot be told apart for a.*${remedy}`));
  });
});

test('wins in different games from the empty board keep their worth', async () => {
  const box = sandbox();
  const copy = box.bot(
    'copy',
    `const image = state.ply > 0 ? duelGeometry.symmetries[3][state.moveAt(state.ply - 1)] : -1;
     if (image >= 0 && state.isLegal(image)) return image;`,
    { top: "import { duelGeometry } from 'triangle-arena';" },
  );
  await box.ok(`run level6 ${copy} --games 80 --opening-plies 0 --seed 4`);
  await box.ok(`run level7 ${copy} --games 40 --opening-plies 0 --seed 2`);
  const [{ ratings, pairs, openings, rounds }] = (await box.json('ratings --anchor copy=0')).pools;
  expect(openings).toBeLessThan(0.7 * rounds);
  expect(ratings).toMatchObject([{ bot: 'level6', wins: 80, bound: 'lower' }, { bot: 'level7', wins: 40 }, {}]);
  expect(ratings[0].low).toBeGreaterThan(300);
  expect(ratings[1].low).toBeGreaterThan(150);
  expect(pairs).toMatchObject([{ superiority: 1 }, { superiority: 1 }]);
});

test("a pair's LOS comes from its own games", async () => {
  const own = inEveryRotation([
    [15, 'ab', '10'],
    [17, 'ab', '01'],
  ]);
  const others = inEveryRotation([
    [450, 'ac', '10'],
    [50, 'ac', '01'],
    [200, 'bc', '11'],
  ]);
  const box = await imported([...own, ...others]);
  expect(await box.ok('ratings --details')).toMatch(/^a +b +64 +30\.0 +46\.9% +-0\.06 +31\.4%$/m);
});

describe('--rank-by win', () => {
  test('puts the bot with more wins above a steady second', async () => {
    const results = inEveryRotation([
      [6, 'abcd', '4321'],
      [4, 'abcd', '1432'],
    ]);
    const box = await imported(results);
    const [byPlace] = (await box.json('ratings')).pools;
    const [byWin] = (await box.json('ratings --rank-by win')).pools;
    expect(byPlace.ratings.slice(0, 2)).toMatchObject([{ bot: 'b' }, { bot: 'a' }]);
    expect(byWin.ratings).toMatchObject([{ bot: 'a', wins: 24, score: 0.7333 }, { bot: 'b', wins: 16 }, {}, {}]);
    expect(byWin.pairs.at(-1)).toMatchObject({ games: 40, points: 20, superiority: 0.5 });
    expect(await readRatings({ db: box.path('results/arena.db'), rankBy: 'win' })).toEqual([byWin]);
    const plain = rateResults(resolvePool('duel', { players: 4 }), gamesOf(results), [], { rankBy: 'win' });
    expect(plain.pairs).toEqual(byWin.pairs);
    expect(await box.refused('ratings --rank-by wins')).toContain('place, win');
  });

  test('stays with a run, for its pairing, its resumption and its page', async () => {
    const box = sandbox();
    const run = 'run greedy random random random --players 3 --format adaptive --seed 1';
    const { pools } = await box.json(`${run} --games 240 --rank-by win --db whole.db`);
    await box.ok(`${run} --games 240 --db place.db`);
    await box.ok(`${run} --games 120 --config ${box.write('win.yaml', 'rank-by: win')}`);
    expect((await box.json('resume 1 --games 240')).pools[0]).toMatchObject({ rankBy: 'win', pairs: pools[0].pairs });
    const records = await box.records();
    expect(records).toEqual(await box.records('--db whole.db'));
    expect(records).not.toEqual(await box.records('--db place.db'));
    await box.ok('report --out site');
    expect(box.read('site/run-1.html')).toContain('Ranked by win');
  });
});
