// One ladder for several sets of rules, and the level that follows the person.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nextLevel } from '../../src/embed/next-level.ts';
import { resolvePool } from '../../src/games/index.ts';
import { Sandbox, sandbox } from '../support/arena.ts';
import { stonesGame } from '../support/games.ts';
import { STRENGTH } from './dial.ts';

const bundleOf = async (box: Sandbox, args: string, out = 'opponents.mjs') => {
  await box.ok(`bundle ${args} --out ${out}`);
  return import(pathToFileURL(box.path(out)).href);
};

const box = new Sandbox();
let pools: any[];
beforeAll(async () => {
  // In Trigony a slip is a pass. With more seats it takes more strength to be as careful.
  const bot = box.bot(
    'bot',
    `if (rng.float() < params.strength ** (state.rules.players - 1))
       return rng.shuffle(state.legalMoves()).reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));
     if (state.game === 'trigony') return state.parseMove('pass');`,
    { fields: `params: { ${STRENGTH} },` },
  );
  const rules = '--game duel/trigony --players 2/3 --size 3x3';
  await box.ok(`calibrate ${bot} ${rules} --levels 3 --games 200 --passes 0 --seed 1 --skip-probe --out ladder.json`);
  ({ pools } = JSON.parse(box.read('ladder.json')));
});
afterAll(() => box.remove());

test('one calibration writes a pool for each set of rules, and each command plays its setting', async () => {
  expect(pools.map(({ game, rules, levels }) => [game, rules.players, levels.length])).toEqual([
    ['duel', 2, 3],
    ['duel', 3, 3],
    ['trigony', 2, 3],
    ['trigony', 3, 3],
  ]);
  expect(pools[1].levels[1].value).toBeGreaterThan(pools[0].levels[1].value + 0.05);
  await box.ok('run ladder.json:level=2 random --players 3 --games 3 --db run.db');
  const played = (await box.records('--db run.db')).map(({ game, rules, seats, bots }) => [
    game,
    rules.width,
    bots![seats.indexOf('level-2')].params.strength,
  ]);
  expect([played[0], played.at(-1)]).toEqual([
    ['duel', undefined, pools[1].levels[1].value],
    ['trigony', 3, pools[3].levels[1].value],
  ]);
  box.write('regress.yaml', 'kind: ladder\nfile: ladder.json\ngames: 60\nshrink: 100%');
  expect((await box.json('regress')).checks.map(({ game, rules }: any) => [game, rules])).toEqual(
    pools.map(({ game, rules }) => [game, rules]),
  );
});

test('rules for which nothing was calibrated are refused, unless the nearest are asked for', async () => {
  const suite = 'kind: ladder\nfile: ladder.json\nplayers: 4\ngames: 100';
  box.write('four.yaml', suite);
  for (const [command, request] of [
    ['run ladder.json --players 4', 'ladder.json:nearest=true'],
    ['bundle ladder.json --size 5x5', '--nearest'],
    ['regress four.yaml', '"nearest: true"'],
  ]) {
    const message = await box.refused(command);
    expect([message.includes('Nothing was calibrated for'), message]).toEqual([true, expect.stringContaining(request)]);
  }
  await box.ok('run ladder.json:level=2,nearest=true random --players 4 --games 4 --db near.db');
  const [{ seats, bots }] = await box.records('--db near.db');
  expect(bots![seats.indexOf('level-2')].params.strength).toBe(pools[1].levels[1].value);
  box.write('four.yaml', `${suite}\nnearest: true`);
  expect((await box.json('regress four.yaml')).checks[0].summary).toContain('Their sizes are not checked');
});

test('a bundle picks the setting for the rules being played', async () => {
  const { bots, createPlayer, describePosition } = await bundleOf(box, 'ladder.json');
  const strengthIn = async (options: object) => (await createPlayer({ bot: 'level-2', ...options })).params.strength;
  expect(bots).toEqual(['level-1', 'level-2', 'level-3']);
  for (const { game, rules, levels } of pools)
    expect(await strengthIn({ game, rules: { players: rules.players } })).toBe(levels[1].value);
  expect(describePosition({ game: 'trigony' }).legal).toHaveLength(37);
  const four = { game: 'trigony', rules: { players: 4 } };
  await expect(strengthIn(four)).rejects.toThrow('Nothing was calibrated for Trigony 3x3, 4 players');
  expect(await strengthIn({ ...four, nearest: true })).toBe(pools[3].levels[1].value);
  const lenient = await bundleOf(box, 'ladder.json --nearest', 'lenient.mjs');
  expect((await lenient.createPlayer({ bot: 'level-2', ...four })).params.strength).toBe(pools[3].levels[1].value);
});

test("a bundle holds each of its ladder's games, and refuses a level that the search did not find", async () => {
  const own = sandbox();
  const levels = ['easy', 'hard'].map((name) => ({ name, spec: 'random' }));
  const stones = { game: 'stones', gameFile: stonesGame(own), levels: levels.slice(0, 1) };
  own.write('ladder.json', JSON.stringify({ pools: [{ game: 'duel', levels }, stones] }));
  const bundle = await bundleOf(own, 'ladder.json');
  const move = await (await bundle.createPlayer({ bot: 'easy', game: 'stones' })).chooseMove([]);
  expect(bundle.describePosition({ game: 'stones' }).legal).toContain(move);
  await expect(bundle.createPlayer({ bot: 'hard', game: 'stones' })).rejects.toThrow('found no level "hard"');
  const won = [{ bot: 'easy', score: 1 }];
  expect([bundle.nextLevel(won), bundle.nextLevel(won, { game: 'stones' })]).toEqual(['hard', 'easy']);
  own.write('ladder.json', JSON.stringify({ pools: [{ levels }, { levels: levels.toReversed() }] }));
  expect(await own.refused('bundle ladder.json')).toContain('pools.1.levels.0 is hard (random), but');
});

test("nextLevel goes by the ladder's Elo under the rules, and leaves other bots out", async () => {
  const own = sandbox();
  const poolWith = (players: number, step: number) => ({
    game: 'duel',
    rules: { players },
    levels: ['a', 'b', 'c', 'd', 'e'].map((name, at) => ({ name, spec: 'random', elo: at * step })),
  });
  own.write('ladder.json', JSON.stringify({ pools: [poolWith(2, 400), poolWith(3, 100)] }));
  const bundle = await bundleOf(own, 'ladder.json greedy');
  // Three wins in four games are a lead of 190 Elo.
  const results = Array.from({ length: 40 }, (_, at) => ({ bot: 'b', score: Number(at % 4 > 0) }));
  const three = { rules: { players: 3 } };
  expect(bundle.nextLevel([...results, { bot: 'greedy', score: 0 }], three)).toBe('d');
  expect([0.75, 0.25, 0].map((score) => bundle.nextLevel(results, { score }))).toEqual(['b', 'c', 'e']);
  expect(() => bundle.nextLevel(results, { rules: { players: 4 } })).toThrow('Nothing was calibrated');
  expect(() => bundle.nextLevel([{ bot: 'f', score: 1 }])).toThrow('Unknown bot "f"');
  expect(() => bundle.nextLevel([{ bot: 'a', score: '1' }])).toThrow('scores from 0 to 1');
  expect(() => bundle.nextLevel([], { score: 50 })).toThrow('from 0 to 1, not 50');
});

test('nextLevel starts in the middle, never answers a win with an easier level, and follows a person who learns', () => {
  const bots = Array.from({ length: 9 }, (_, at) => ({ label: `${at}` }));
  const after = (...results: [number, number][]) =>
    Number(
      nextLevel(
        bots,
        results.map(([bot, score]) => ({ bot: `${bot}`, score })),
        resolvePool('duel'),
      ),
    );
  expect(after()).toBe(4);
  for (const level of bots.keys()) {
    expect(after([level, 1])).toBeGreaterThanOrEqual(Math.min(8, level + 1));
    expect(after([level, 0])).toBeLessThanOrEqual(Math.max(0, level - 1));
  }
  const draws = (level: number, games: number) => Array<[number, number]>(games).fill([level, 0.5]);
  expect(after(...draws(1, 100_000), ...draws(5, 50))).toBe(5);
});
