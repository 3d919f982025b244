// In a test, a seat draws the same random numbers in every game of its round.
import { expect, test } from 'vitest';
import { coverageOf, slipCosting, testOf } from '../../scripts/simulate/cancelling.ts';
import { DEFAULT_SPRT } from '../../src/base/defaults.ts';
import { Rng } from '../../src/games/rng.ts';
import { sprtOfCounts } from '../../src/stats/sprt.ts';
import { sandbox } from '../support/arena.ts';
import { shellProgram, skilledBot } from '../support/bots.ts';
import { commitAll } from '../support/git.ts';

const gamesOf = (records: { moves: readonly string[] }[]) => new Set(records.map(({ moves }) => moves.join())).size;

test.for([2, 3])(
  'two equal bots with random ties play one game a round at %i seats, but not in a run',
  async (seats) => {
    const box = sandbox();
    const bots = `${skilledBot(box, 'a', 1, 1)} ${skilledBot(box, 'b', 1, 2)} --players ${seats} --seed 1`;
    expect(await box.json(`sprt ${bots} --max-games ${2 * seats}`, 3)).toMatchObject({ identicalRounds: 2 });
    await box.ok(`resume --games ${3 * seats}`, 3);
    await box.ok(`run ${bots} --games ${3 * seats}`);
    expect([gamesOf(await box.records('--run 1')), gamesOf(await box.records('--run 2'))]).toEqual([3, 3 * seats]);
    expect(await box.ok('replay 2 --rerun')).toContain('exactly as recorded');
  },
);

test('a program gets the same seeds in both games of a round', async () => {
  const box = sandbox();
  const bot = shellProgram(box, { body: 'seed=${line#*\\"seed\\":}; echo "${seed%%,*}" >> seeds.txt' });
  await box.ok(['sprt', bot, bot, '--max-games', '2'], 3);
  const seeds = box.read('seeds.txt').trim().split('\n');
  const [first, second] = [seeds.slice(0, seeds.length / 2), seeds.slice(seeds.length / 2)];
  expect([second, new Set(first).size]).toEqual([first, first.length]);
});

test('a tuning of a parameter that does nothing stays where it began', async () => {
  const box = sandbox();
  const bot = box.bot('bot', '', { fields: 'params: { idle: { default: 0.5, min: 0, max: 1 } },' });
  expect(await box.json(`tune ${bot} --games 20 --seed 1`)).toMatchObject({ params: { idle: 0.5 }, test: null });
});

test('a refactoring passes as the same moves, but only after enough games, and is no change in a history', async () => {
  const box = sandbox();
  for (const mark of [1, 2]) {
    skilledBot(box, 'bot', 1, mark);
    commitAll(box.folder);
  }
  const suite = 'bot: ./bot.ts\nkind: strength\nrevision: HEAD~1';
  const [check] = (await box.json(['regress', box.write('a.yaml', suite)])).checks;
  expect(check.summary).toMatch(/^It plays the same moves as bot@\w+ in 7\d games\.$/);
  const [hasty] = (await box.json(['regress', box.write('b.yaml', `${suite}\ngames: 20`)])).checks;
  expect(hasty.summary).toBe(check.summary);
  const history = await box.json('history ./bot.ts --games 100 --seed 1');
  expect(history).toMatchObject({ drops: [], undecided: [], games: 100, versions: [{}, { change: { elo: 0 } }] });
});

test('a rare slip that costs the margin passes less often than alpha allows', () => {
  const [settings, rng] = [{ elo0: -100, elo1: 0, alpha: 0.05, beta: 0.01, model: 'logistic' } as const, new Rng(1)];
  const verdicts = Array.from({ length: 600 }, () => testOf(slipCosting(100, 2), settings, rng).verdict);
  expect(verdicts.filter((verdict) => verdict === 'pass').length).toBeLessThanOrEqual(30);
  expect(verdicts).not.toContain('inconclusive');
});

test('a gain among rounds that mostly cancel passes in far fewer games than its counts alone would need', () => {
  const settings = { ...DEFAULT_SPRT };
  const { verdict, counts } = testOf({ seats: 2, differs: 0.1, wins: 0.95 }, settings, new Rng(1));
  expect(verdict).toBe('pass');
  expect(sprtOfCounts(counts, settings).llr).toBeLessThan(2.4);
});

test.for([2, 4])('at %i seats, the interval holds a slip that has not shown yet', (seats) => {
  expect(coverageOf(slipCosting(8, seats), 100, 300, new Rng(1))).toBeGreaterThan(0.95);
});
