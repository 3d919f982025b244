import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as arena from '../src/library/index.ts';
import { sandbox } from './support/arena.ts';
import { stonesGame } from './support/games.ts';

// As a caller in plain JavaScript sees it.
const { readGames, readRatings, resume, runSprt, runTournament, rateResults, sprtOfCounts } = arena as any;
const bots = ['greedy', 'random'];

test('a wrong option is an InputError that names it, and nothing is written', async () => {
  const db = sandbox().path('arena.db');
  const calls: [() => unknown, string][] = [
    [() => runTournament({ db, bots, gamez: 2 }), 'Unknown option "gamez". Did you mean'],
    [() => runTournament({ db, bots, rules: { players: 3 } }), 'Did you mean "rule"?'],
    [() => runTournament({ db, bots: 'greedy random' }), 'bots: Invalid input: expected array'],
    [() => runSprt({ db }), 'bots: Invalid input'],
    [() => runSprt({ db, bots, elo1: '20' }), 'elo1: Invalid input: expected number'],
    [() => runSprt({ db, bots, moveTime: -1 }), 'moveTime must be'],
    [() => runTournament({ db, bots, players: 2, rule: { players: 3 } }), 'rule sets players to 3, and players to 2.'],
    [() => resume({ db, bots }), 'Unknown option "bots"'],
    [() => readRatings({ db, run: 1 }), 'Unknown option "run"'],
    [() => [...readGames({ db, result: 'won' })], 'result: Invalid option'],
    [() => readRatings({ db, rules: { widht: 3 } }), 'Unknown rule "widht"'],
    [() => sprtOfCounts([1, 2, 3], { elo: 5 }), 'Unknown option "elo"'],
    [
      () => rateResults(arena.resolvePool('duel'), [{ seats: bots, scores: [30, 24] }], 'gredy=0'),
      'Unknown anchor bot',
    ],
  ];
  for (const [call, message] of calls) {
    await expect(Promise.resolve().then(call)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
  }
  await expect(runTournament({ db, bots, signal: AbortSignal.abort() })).rejects.toBeInstanceOf(arena.Interrupted);
  expect(existsSync(db)).toBe(false);
});

test('reading takes the filters and the anchor as the flags state them, or in parts', async () => {
  const db = sandbox().path('arena.db');
  await runTournament({ db, bots, games: 4, workers: 1, onNews: () => {} });
  await runTournament({ db, bots, games: 6, workers: 1, game: 'trigony', size: '3x2', players: 3 });
  const filters = [{}, { players: 3 }, { size: '3x2' }, { rules: { players: 2 } }, { runs: [1], limit: 1 }];
  expect(filters.map((filter) => [...readGames({ db, ...filter })].length)).toEqual([10, 6, 6, 4, 1]);
  const anchored = await readRatings({ db, anchor: 'random=100' });
  expect(anchored[0].anchors).toEqual([{ bot: 'random', elo: 100 }]);
  expect(await readRatings({ db, anchor: anchored[0].anchors })).toEqual(anchored);
});

test('sprtOfCounts has the defaults of the command', async () => {
  const { llr, verdict } = await sandbox().json('sprt --counts 1,2,10,40,447');
  expect(sprtOfCounts([1, 2, 10, 40, 447])).toMatchObject({ llr, verdict });
});

test('a game that is a module can be loaded, and then has states', () => {
  const box = sandbox();
  const { game } = arena.loadGame(box.path(stonesGame(box)));
  expect(arena.stateAfter(arena.resolvePool(game, { heap: 9 }), ['one']).position).toEqual({
    left: 8,
    turn: 1,
    scores: [-1, 0],
  });
});

test('think, solve and analyze answer for many positions what the commands do for one', async () => {
  const box = sandbox();
  const db = box.path('results/arena.db');
  await box.ok('run greedy random --games 2 --seed 1');
  const records = await box.records();
  const positions = records.map(({ moves }) => moves.slice(0, -8).join(' '));
  const printed = (command: string[]) =>
    Promise.all(positions.map((moves) => box.json([...command, '--moves', moves])));
  const timeless = (results: any[]) => results.map((result) => ({ ...result, ms: 0, seconds: 0 }));
  expect(timeless(await arena.think({ bot: 'level5', positions, seed: 3 }))).toEqual(
    timeless(await printed(['think', 'level5', '--seed', '3'])),
  );
  expect(timeless(await arena.solve({ positions }))).toEqual(timeless(await printed(['solve'])));
  expect(await arena.analyzeMoves({ positions: [records[0].moves.slice(0, -3)] })).toEqual([
    await box.json(['analyze', '--moves', records[0].moves.slice(0, -3).join(' ')]),
  ]);
  const analyses = await Promise.all([1, 2].map((id) => box.json(`analyze ${id} --exact 8 --nodes 50`)));
  expect(await arena.analyze({ games: [1, records[1]], db, exact: 8, nodes: 50 })).toEqual(analyses);
  await expect(arena.solve({ positions: ['', 'a1-a4 a1-a4'] })).rejects.toThrow('positions.1: ply 1');
});

test('a tuning, a calibration and a suite run and resume as their commands do', async () => {
  const box = sandbox();
  const common = { db: box.path('library.db'), seed: 1, workers: 1 };
  const tuning = await arena.runTuning({ ...common, bots: ['leveled:strength=9'], games: 8, testGames: 2, nodes: 5 });
  expect(tuning.spec).toBe(
    (await box.json('tune leveled:strength=9 --games 8 --test-games 2 --nodes 5 --seed 1')).spec,
  );
  const ladder = { bots: ['random', 'greedy'], check: true, names: ['weak', 'strong'], games: 40 };
  const calibration = await arena.runCalibration({ ...common, ...ladder, out: box.path('ladder.json') });
  const suite = box.path(box.write('suite.yaml', 'kind: ladder\nfile: ladder.json\nshrink: 100%'));
  const report = await arena.runSuite({ ...common, suite, out: box.path('out') });
  expect([report.verdict, box.read('out/junit.xml')]).toEqual(['pass', expect.stringContaining('<testcase')]);
  expect(await arena.resume({ db: common.db, run: calibration.run })).toEqual({
    kind: 'calibrate',
    result: calibration,
  });
  await expect(arena.runCalibration({ bots: ['leveled'], minstep: 1 } as any)).rejects.toThrow(
    'Did you mean "minStep"?',
  );
});
