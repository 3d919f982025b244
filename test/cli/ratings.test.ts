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
