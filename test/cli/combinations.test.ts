import { expect, test } from 'vitest';
import { describePool, resolvePool } from '../../src/games/index.ts';
import { runTournament } from '../../src/library/playing.ts';
import { poolsFrom } from '../../src/options/pool.ts';
import { combinedSettingsFrom } from '../../src/options/settings.ts';
import { rateResults } from '../../src/stats/results.ts';
import { widened } from '../../src/stats/scale.ts';
import { ratingDetails } from '../../src/text/ratings-details.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';

test('lists give every combination once, and a size only to the games that have one', () => {
  const options = { game: 'duel/Trigony', players: [2, 4, 2], size: ['3x3/ 4X4', '3×3'], rule: { Lone: [1] } };
  expect(poolsFrom(options).map(describePool)).toEqual([
    'Triangle Duel, 2 players',
    'Triangle Duel, 4 players',
    'Trigony 3x3, 2 players, lone=1',
    'Trigony 4x4, 2 players, lone=1',
    'Trigony 3x3, 4 players, lone=1',
    'Trigony 4x4, 4 players, lone=1',
  ]);
  expect(poolsFrom({ game: ['examples/connect-four.ts', 'duel', 'DUEL'] })).toHaveLength(2);
  expect(new Set(combinedSettingsFrom(options).map(({ seed }) => seed)).size).toBe(1);
});

test.each([
  [{ players: [] }, '--players has an empty list'],
  [{ players: [2, 5] }, 'takes players from 2 to 4, not 5'],
  [{ size: '3x3/5x5' }, 'does not apply to Triangle Duel'],
  [{ game: 'trigony', size: '3x3/' }, 'must be WIDTHxHEIGHT'],
  [{ game: 'duel/trigony', rule: { lome: [0, 1] } }, 'rule "lome"'],
  [{ players: [2, 3], rule: { players: 2 } }, 'sets players to 2, and --players to 2/3'],
  [{ game: 'trigony', players: [2, 3, 4], rule: { width: [3, 4, 5, 6, 7], height: [3, 4, 5, 6, 7] } }, 'limit is 64'],
  [{ game: 'trigony', size: '5x5/2x2', openingPlies: 20 }, 'Trigony 2x2, 2 players: --opening-plies'],
])('%j is refused', (options, message) => {
  expect(() => combinedSettingsFrom(options)).toThrow(message);
});

test('a command that takes one set of rules says so', async () => {
  const box = sandbox();
  box.write('a.yaml', 'game: trigony\nrule: { lone: [0, 1] }');
  for (const [command, option] of [
    ['sprt greedy random --players 2/3', '--players'],
    ['sprt --counts 1,2,3,4,5 --players 2 --players 3', '--players'],
    ['think greedy --game duel/trigony', '--game'],
    ['sprt greedy random --config a.yaml', 'a.yaml:2:7: --rule'],
    ['solve --game trigony --size 2x2,2x3', '--size'],
  ]) {
    expect(await box.refused(command)).toContain(`${option} has several values, but only run`);
  }
});

/** Greedy with random ties, but it passes on boards of one width. */
const fussy = (box: Sandbox, name: string, width: number) =>
  box.bot(
    name,
    `if (state.rules.width === ${width}) return state.parseMove('pass');
     return rng.shuffle(state.legalMoves()).reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));`,
  );

test('a suite fails at the combination that is hurt, and shares its false alarms among them', async () => {
  const box = sandbox();
  const [bot, baseline] = [fussy(box, 'bot', 4), fussy(box, 'old', 0)];
  box.write(
    'regress.yaml',
    `{ bot: ${bot}, game: trigony, size: [3x3, 4x4], checks: [
       { kind: strength, baseline: ${baseline}, margin: 200 },
       { kind: health, size: 2x2, players: 2/3, rule: { lone: [1] }, games: 2 },
       { kind: golden, file: golden.jsonl, games: 2 } ] }`,
  );
  await box.ok('regress --only golden --update --db golden.db');
  expect(box.read('golden-4x4.jsonl')).toContain('"width":4');
  const { checks } = await box.json('regress', 1);
  expect(checks.map(({ name, verdict }) => `${name} ${verdict}`)).toEqual([
    'strength (3x3) pass',
    'strength (4x4) fail',
    'health (2 players) pass',
    'health (3 players) pass',
    'golden (3x3) pass',
    'golden (4x4) pass',
  ]);
  expect(checks[3].rules).toEqual({ players: 3, width: 2, height: 2, lone: 1 });
  expect((await box.json(`runs --run ${checks[1].run}`)).runs[0].sprt.beta).toBe(0.005);
});

test('flags win over a suite where its games have the rule, but not over recorded moves', async () => {
  const box = sandbox();
  box.write(
    'regress.yaml',
    `{ bot: greedy, checks: [
       { kind: health, name: a, games: 2 }, { kind: health, name: b, game: trigony, games: 2 },
       { kind: positions, positions: [{ moves: a1-a4 a1-d4, accept: a2-d2 }] } ] }`,
  );
  const { checks } = await box.json('regress --players 3 --size 2x2/3x3');
  expect(checks.map(({ name, rules }) => `${name} ${rules.players}`)).toEqual([
    'a 3',
    'b (2x2) 3',
    'b (3x3) 3',
    'positions 2',
  ]);
  expect(await box.refused('regress --rule lome=0/1')).toContain('--rule applies to none of the checks');
  expect(await box.refused('regress --only positions --players 3')).toContain('their own rules only');
  expect(await box.refused('regress --players 2/5')).toMatch(/^[^:]*:? ?--players: Triangle Duel takes/);
  for (const [keys, message] of [
    ['players: [2, many]', /1:\d+: players.1: expected a number/],
    ['players: 2/3, checks: [{ name: a }, { name: a (2 players), players: 2 }]', /named "a \(2 players\)" like/],
    ['players: []', /1:\d+: players has an empty list/],
    ['game: trigony, size: 5x5/2x2, opening-plies: 20', /1:\d+: opening-plies .* That is with 2x2/],
  ] as const) {
    box.write('regress.yaml', `{ kind: health, bot: greedy, ${keys} }`);
    expect(await box.refused('regress')).toMatch(message);
  }
});

test('an interval is widened so that all combinations together hold their level', () => {
  const lead = { elo: 10, low: -9.6, high: 29.6 };
  expect(widened(lead)).toEqual(lead);
  expect(widened(lead, 5).high).toBeCloseTo(10 + 25.76, 1);
});

test('a run rates every combination, names a change of order, and can be extended', async () => {
  const box = sandbox();
  const bots = `${fussy(box, 'a', 4)} ${fussy(box, 'b', 3)} --game trigony --size 3x3/4x4 --players 2/3 --seed 1`;
  await box.ok(`run ${bots} --games 8`);
  expect(await box.refused('resume --games 4')).toContain('run 2 already has 8');
  const extended = await box.json('resume --games 40');
  const whole = await box.json(`run ${bots} --games 40 --db whole.db`);
  const figures = ({ pools }) => pools.map(({ ratings }) => ratings.map(({ bot, elo, low }) => [bot, elo, low]));
  expect(figures(extended)).toEqual(figures(whole));
  expect(whole).toMatchObject({ run: 1, games: 164, plannedGames: 164, ending: 'finished', firstGame: 1 });
  expect(whole.orderChanges).toEqual([{ bot: 'a', opponent: 'b', ahead: [0, 2], behind: [1, 3] }]);
  const text = await box.ok('resume --anchor a=0');
  expect(text).toMatch(/^Bot +3x3, 2 players +4x4, 2 players +3x3, 3 players +4x4, 3 players$/m);
  expect(text).toContain('a is surely above b in (3x3, 2 players), (3x3, 3 players),');
  await box.ok('report --out site');
  expect(box.read('site/run-1.html')).toMatch(/a is surely above b[^]*Score by seat/);
});

test('a config file and the library take lists, and several games', async () => {
  const box = sandbox();
  box.write('a.yaml', 'bots: [greedy, random]\ngame: [duel, trigony]\nsize: 2x2\nrule: { lone: [0, 1] }\ngames: 2');
  const { pools } = await box.json('run --config a.yaml --workers 1');
  expect(pools.map(describePool)).toEqual([
    'Triangle Duel, 2 players',
    'Trigony 2x2, 2 players',
    'Trigony 2x2, 2 players, lone=1',
  ]);
  const options = {
    bots: ['level1', 'level2'],
    players: [2, 3],
    precision: 900,
    games: 999,
    seed: 1,
    workers: 1,
    db: box.path('b.db'),
  };
  expect(await runTournament(options)).toMatchObject({ pools: [{}, {}], precision: { isReached: true } });
});

test('a bot that fails under one set of rules stops the run there, and it goes on with --keep-going', async () => {
  const box = sandbox();
  const bot = box.bot('bot', 'if (state.rules.players === 3) throw new Error("ouch");');
  const stopped = await box.json(`run ${bot} random --players 2/3/4 --games 60`, 1);
  expect(stopped).toMatchObject({ run: 1, ending: 'forfeits', pools: [{}, {}] });
  expect(await box.json('resume --keep-going')).toMatchObject({ games: 180, pools: [{}, {}, {}] });
});

test("the details give each bot's score by seat", () => {
  const results = [
    { seats: ['a', 'b', 'c'], scores: [3, 2, 1] },
    { seats: ['b', 'a', 'c'], scores: [2, 1, 1] },
  ];
  const pool = rateResults(resolvePool('duel', { players: 3 }), results);
  const scores = Object.fromEntries(pool.ratings.map(({ bot, scoreBySeat }) => [bot, scoreBySeat]));
  expect(scores).toEqual({ a: [1, 0.25, null], b: [1, 0.5, null], c: [null, null, 0.125] });
  expect(ratingDetails(pool, 'table').at(-1)).toMatch(/^a +100.0% +25.0% +-$/m);
});

test('a ladder brings its own levels to each set of rules', async () => {
  const box = sandbox();
  const poolOf = (players) => ({
    game: 'duel',
    rules: { players },
    levels: [{ name: 'easy', spec: `mcts:playouts=${players}` }],
  });
  box.write('ladder.json', JSON.stringify({ pools: [2, 3].map(poolOf) }));
  const { pools } = await box.json('run ladder.json random --players 2/3 --games 2');
  expect(pools.map(({ ratings }) => ratings.find(({ bot }) => bot === 'easy').params.playouts)).toEqual([2, 3]);
});
