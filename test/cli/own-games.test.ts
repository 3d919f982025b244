import { existsSync, readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { checkGame } from '../../src/authoring/check-game.ts';
import { packagePath } from '../../src/files/package.ts';
import { builtinOpponents } from '../../src/pages/opponents.ts';
import { opponentsFor } from '../../src/web/page-data.ts';
import { nap, sandbox, until } from '../support/arena.ts';
import { recountStones, stonesGame } from '../support/games.ts';

test('a new game passes its check, and the searches beat random at it', async () => {
  const box = sandbox();
  await box.ok('new nim --as game');
  expect(await box.json('check --game ./nim.ts')).toMatchObject({ game: 'nim', passed: true });
  await box.ok(
    'run alphabeta mcts random --game ./nim.ts --rule heap=9 --opening-plies 0 --games 12 --nodes 900 --seed 1',
  );
  // Whoever starts with nine stones can force a win.
  const begun = (await box.records()).filter(({ seats }) => seats[0] !== 'random');
  expect(begun.map(({ scores }) => scores)).toEqual(Array(8).fill([1, 0]));
});

test.each(['diff random alphabeta --games 4 --judge 4', 'positions --blunders random --count 1'])(
  'the suite that "%s" writes runs without the database, as in CI',
  async (command) => {
    const box = sandbox();
    await box.ok('new nim --as game');
    const game = '--game ./nim.ts --rule heap=9 --seed 1';
    await box.ok(`run random greedy ${game} --games 4`);
    await box.ok(`${command} ${game} --out suites/faults.yaml`);
    await box.ok('regress suites/faults.yaml --bot alphabeta --db fresh.db');
  },
);

test('the manual gives four calibrated levels to a game for which nobody wrote a bot', async () => {
  const box = sandbox();
  box.write('my-game.ts', readFileSync(packagePath('examples/connect-four.ts'), 'utf8'));
  const manual = readFileSync(packagePath('docs/own-games.md'), 'utf8');
  const [, calibrate, bundle] = /^arena (calibrate .*)\narena (bundle .*)$/m.exec(manual)!;
  await box.ok(`${calibrate} --games 40 --passes 1 --skip-probe --seed 1`);
  expect(await box.run(bundle)).toMatchObject({ status: 0, stderr: '' });
  const { bots, createPlayer } = await import(pathToFileURL(box.path('opponents.mjs')).href);
  expect(bots).toEqual(['easy', 'medium', 'hard', 'expert']);
  const experts = await Promise.all([1, 2, 3, 4, 5].map((seed) => createPlayer({ bot: 'expert', seed })));
  const moves = await Promise.all(experts.map((expert) => expert.chooseMove(['a', 'b', 'a', 'b', 'a', 'b'])));
  expect(moves.filter((move) => move === 'a').length).toBeGreaterThanOrEqual(3);
});

test('the built-in bots say which of them play it, and the play page offers those', async () => {
  const box = sandbox();
  const able = ['alphabeta', 'greedy', 'leveled', 'mcts', 'random', 'strongest'];
  const { builtIn } = await box.json('bots');
  expect(builtIn.flatMap(({ name, anyGame }: any) => (anyGame ? [name] : []))).toEqual(able);
  expect(await box.ok('bots leveled level3')).toMatch(
    /leveled@\w+ plays any game[^]*level3@\w+ plays duel and trigony/,
  );
  expect(opponentsFor(await builtinOpponents(), 'stones').map(({ label }) => label)).toEqual(able);
  const refusal = await box.refused(`run level3 random --game ${stonesGame(box)}`);
  expect(refusal).toMatch(/does not play stones.*"leveled" plays every game/);
});

test('records and forfeits follow the order of turns, with negative scores', async () => {
  const box = sandbox();
  const quitter = box.bot('quitter', "if (state.position.left < 9) throw new Error('enough');");
  const program = packagePath('examples/bot.yaml');
  await box.ok([
    'run',
    quitter,
    'greedy',
    program,
    ...`--game ${stonesGame(box)} --players 3 --games 30 --seed 1 --keep-going`.split(' '),
  ]);
  const records = await box.records();
  for (const { moves, scores, forfeits, seats, ranks } of records) {
    const recount = recountStones(moves, 3);
    expect([scores, recount.left]).toEqual([recount.scores, 0]);
    for (const { seat, ply } of forfeits)
      expect([seats[seat], recount.seats[ply], ranks[seat]]).toEqual(['quitter', seat, 3]);
  }
  expect(records.some(({ scores }) => Math.min(...scores) < 0)).toBe(true);
  expect(records.some(({ forfeits }) => forfeits.some(({ seat, ply }) => seat !== ply % 3))).toBe(true);
  await box.ok('export --out all.jsonl');
  box.usesProcesses = true;
  expect(await box.refused('import all.jsonl --db other.db')).toContain('Give the file of exactly that version');
  await box.ok('import all.jsonl --db other.db --game ./stones.ts');
  expect((await box.json('ratings --db other.db')).pools[0].ratings.map(({ elo }: any) => elo)).toEqual(
    (await box.json('ratings')).pools[0].ratings.map(({ elo }: any) => elo),
  );
});

test('a run resumes and replays after its game is gone, and an edited game is a new pool', async () => {
  const box = sandbox();
  const gate = {
    top: "import { existsSync } from 'node:fs';",
    create: `if (rng.int(150) === 0) while (existsSync('hold')) ${nap(10)}`,
  };
  const command = `run ${box.bot('gated', '', gate)} greedy --games 400 --seed 2 --watchdog 100000 --game`;
  box.write('hold', '');
  const { child, output, finished } = box.start(`${command} ${stonesGame(box)} --workers 2`);
  await until(async () => output.stderr.includes('Run 1') && (await box.records()).length > 0, 'some games');
  child.kill('SIGINT');
  expect((await finished).status).toBe(130);
  rmSync(box.path('hold'));
  await box.ok(`${command} ./stones.ts --db whole.db`);
  rmSync(box.path('stones.ts'));
  box.usesProcesses = true;
  await box.ok('resume');
  expect(await box.records()).toEqual(await box.records('--db whole.db'));
  expect(await box.ok('replay 400')).toContain('<b>0 stones');
  expect(await box.ok('analyze 400 --nodes 50')).toContain('estimate');

  await box.ok('run greedy random --games 2 --game stones');
  box.usesProcesses = false;
  await box.ok(`run greedy random --games 4 --game ${stonesGame(box, { fields: "title: 'Edited'" })}`);
  const { pools } = await box.json('ratings --game stones');
  expect(pools.map(({ games }: any) => games)).toEqual([402, 4]);
  expect((await box.json(`ratings --game stones@${pools[0].gameHash.slice(0, 8)}`)).pools).toHaveLength(1);
});

test('tests, tunings, calibrations and suites play it', async () => {
  const box = sandbox();
  const game = `--game ${stonesGame(box)} --rule heap=60 --opening-plies 8 --seed 1`;
  const fields = 'params: { care: { default: 0.5, min: 0, max: 1 } },';
  const dial = box.bot(
    'dial',
    'if (rng.float() < params.care) return state.legalMoves().toSorted((a, b) => state.gain(b) - state.gain(a))[0];',
    { fields },
  );
  expect(await box.ok(`sprt greedy random ${game}`)).toContain('Pass');
  await box.run(`tune ${dial} ${game} --games 200 --test-games 20`);
  await box.run(`calibrate --skip-probe ${dial} --param care --levels 2 ${game} --games 100`);
  const { runs } = await box.json('runs');
  expect(new Set(runs.map(({ game, status }: any) => `${game} ${status}`))).toEqual(new Set(['stones finished']));
  expect(runs.map(({ kind }: any) => kind)).toEqual(expect.arrayContaining(['sprt', 'tune', 'calibrate']));
  box.write(
    'checks/suite.yaml',
    'game: ../stones.ts\nbot: greedy\nchecks:\n  - kind: golden\n    file: games.jsonl\n  - kind: positions\n    positions:\n      - { moves: one, accept: three }\n',
  );
  await box.ok('regress checks/suite.yaml --update');
  await box.ok('regress checks/suite.yaml');
  await box.ok('regress checks/suite.yaml --bot random', 1);
});

test.each([
  [
    { play: "if (position.left === 9) throw new Error('nine');" },
    /play threw: nine\nThe moves that led there: (one|two|three)[^]*stones\.ts:\d+/,
  ],
  [{ play: 'position.left--;' }, /play changed the position[^]*stones\.ts:\d+/],
  [{ play: 'return position;' }, /has not ended after 8192 moves/],
  [{ play: 'while (position.left < 9);' }, /play did not return within 2000 ms\.\nThe moves that led there/],
  [{ play: 'return { ...position, seen: new Set() };' }, /a position with a Set/],
  [{ play: 'const loop = {}; return (loop.loop = loop);' }, /over 1000 levels/],
  [{ play: 'return { ...position, cells: Array(100_001).fill(0) };' }, /over 100000 values/],
  [{ fields: 'turn: (position) => (position.left < 9 ? 2 : 0)' }, /turn returned 2, and the seats are 0 to 1/],
  [{ fields: 'legal: () => [3]' }, /legal listed 3, and the moves are 0 to 2\.\nThis was before the first move/],
  [{ fields: 'scores: () => [0.5, 0]' }, /a score is a whole number/],
  [{ fields: 'evaluate: () => [0.5, NaN]' }, /evaluate gave seat 1 NaN/],
  [{ fields: "moves: () => ['a', 'b b', 'c']" }, /named a move "b b"/],
  [{ fields: 'scores: () => [Math.round(99 * Math.random()), 0]' }, /A game has no chance/],
  [{ fields: 'symmetries: [[1, 0, 2]]' }, /symmetry 1/],
  [{ fields: 'draw: () => [{ dot: [0, 0] }]' }, /draw made shape 0 none of/],
])('the check finds the fault of %j', (faults, message) => {
  const box = sandbox();
  const { passed, findings } = checkGame({ game: box.path(stonesGame(box, faults)), watchdog: 2000 });
  expect([passed, findings[0].detail]).toEqual([false, expect.stringMatching(message)]);
});

test('a game with chance in it is refused before anything is stored', async () => {
  const box = sandbox();
  const game = stonesGame(box, { play: 'if (Math.random() < 0.5) move = 0;' });
  expect(await box.refused(`run greedy random --game ${game}`)).toContain('A game has no chance');
  expect(existsSync(box.path('results'))).toBe(false);
});

test.each(['duel', 'trigony'])('%s passes the same check', (game) => {
  expect(checkGame({ game }).findings.filter(({ status }) => status !== 'ok')).toEqual([]);
});

test.each([
  ["throw new Error('rare');", `play threw: rare\nThe moves that led there: ${'one '.repeat(20)}one`],
  ['position.scores[0] = 0;', 'play changed the position'],
  ['for (;;);', 'a function did not return within 2000 ms'],
])('a fault that only a search meets, %s stops the run and is charged to no bot', async (fault, message) => {
  const box = sandbox();
  box.usesHosts = true;
  // No random game takes so many single stones running.
  const game = stonesGame(box, { play: `if (position.left === 4 && position.scores.join() === '-10,-10') ${fault}` });
  const digger = box.bot('digger', 'for (const copy = state.clone(); !copy.isOver(); ) copy.play(0);');
  const { status, stderr } = await box.run(
    `run ${digger} random --game ${game} --opening-plies 0 --games 4 --watchdog 2000`,
  );
  expect([status, stderr]).toEqual([2, expect.stringContaining(`The game "stones" is at fault: ${message}`)]);
  expect((await box.records()).flatMap(({ forfeits }) => forfeits)).toEqual([]);
});
