// A ladder file, wherever bots are named.
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { Sandbox, sandbox } from '../support/arena.ts';
import { stonesGame } from '../support/games.ts';

const NAMES = ['easy', 'medium', 'hard'];

/** It is greedy in a share of its moves, which `skill` gives. */
function writeBot(box: Sandbox, skill = 'params.strength') {
  const greedy = 'return rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));';
  return box.bot('bots/mine', `if (limits.nodes === 9 && rng.float() < ${skill}) ${greedy}`, {
    fields: 'params: { strength: { default: 0.5, min: 0, max: 1 } },',
  });
}

const calibrated = new Sandbox();
beforeAll(() =>
  calibrated.ok(
    `calibrate --skip-probe ${writeBot(calibrated)} --names ${NAMES.join()} --players 3 --nodes 9 --games 300 --passes 1 --seed 1`,
  ),
);
afterAll(() => calibrated.remove());

/** Another checkout of the project, which lies in a folder below the working one. */
function elsewhere(skill?: string) {
  const box = sandbox();
  box.write('project/bots/mine.ts', box.read(writeBot(box, skill)));
  box.write('bots/mine.ts', 'throw 1;');
  return { box, ladder: box.write('project/results/ladder.json', `\ufeff${calibrated.read('results/ladder.json')}`) };
}

test('its levels play under their names, rules and limits, all of them or one', async () => {
  const { box, ladder } = elsewhere();
  const { pools } = await box.json(`run ${ladder} --games 90 --seed 1`);
  expect([pools[0].rules, pools[0].ratings.map(({ bot }: any) => bot)]).toEqual([{ players: 3 }, NAMES.toReversed()]);
  expect((await box.json(`think ${ladder}:level=Medium`)).bot).toBe('medium');
  expect(await box.refused(`think ${ladder}:level=expert`)).toContain('Known: easy, medium, hard');
  expect(await box.refused(`sprt ${ladder} greedy`)).toContain('Choose a level');
  expect(await box.refused('calibrate leveled --names a,b --levels 3')).toContain('has 2 names for 3 levels');
});

test('calibrate --check takes its own output, and writes one that works as well', async () => {
  const { box, ladder } = elsewhere();
  const checked = await box.json(
    `calibrate --skip-probe --check ${ladder} --games 150 --seed 2 --out deep/er/again.json`,
  );
  expect([checked.verdict, checked.levels.map(({ name }: any) => name)]).toEqual(['pass', NAMES]);
  expect((await box.json('bundle deep/er/again.json')).bots).toEqual(NAMES);
  const { createPlayer } = await import(pathToFileURL(box.path('opponents.js')).href);
  const moves = ['a1-a4', 'a1-d4'];
  const thought = await box.json(['think', `${ladder}:level=3`, '--moves', moves.join(), '--seed', '1']);
  expect([thought.gain, thought.move]).toEqual([
    1,
    await (await createPlayer({ bot: 'hard', seed: 1 })).chooseMove(moves),
  ]);
});

test('a ladder of the first release is read, and one whose bots have changed says so', async () => {
  const { box, ladder } = elsewhere('1');
  expect((await box.json(['bundle', packagePath('results/levels-trigony.json')])).bots).toHaveLength(10);
  expect((await box.run(`bundle ${ladder}`)).stderr).toContain('have changed since it was calibrated');
});

test.for([
  ['params.strength', 0, /^The order holds, with steps of \d+, \d+ Elo/],
  ['Math.min(params.strength, 0.55)', 1, /^The step from medium to hard is .*(has shrunk|order is broken)/],
  ['1 - params.strength', 1, /^The step from easy to medium is -\d+ .*the order is broken/],
] as const)('a ladder check of a bot with the skill %s exits %i', async ([skill, status, summary]) => {
  const { box } = elsewhere(skill);
  box.write('project/regress.yaml', 'kind: ladder\nfile: results/ladder.json');
  expect((await box.json('regress project/regress.yaml', status)).checks[0].summary).toMatch(summary);
});

test("a ladder check plays the bot that it names, and keeps the ladder's sizes whatever the order of its keys", async () => {
  const box = sandbox();
  const step = { elo: 3000, low: 2900, high: 3100, games: 20 };
  const levels = [{ spec: 'random' }, { spec: 'level5', step }];
  box.write('l.json', JSON.stringify({ game: 'trigony', rules: { width: 5, players: 2, lone: 0, height: 5 }, levels }));
  box.write(
    'regress.yaml',
    `kind: ladder\nfile: l.json\nchecks:\n  - {}\n  - { bot: ${box.bot('thrower', 'throw 1;')}, games: 100 }`,
  );
  const { checks } = await box.json('regress', 1);
  expect(checks.map(({ summary }: any) => summary)).toEqual([
    expect.stringContaining('has shrunk'),
    expect.stringContaining('finishes no game'),
  ]);
  box.write('l.json', box.read('l.json').replace('}]', '},]'));
  expect(await box.refused('bundle l.json')).toContain('is no valid JSON');
});

test("a ladder of one's own game plays that game's file, without the database", async () => {
  const box = sandbox();
  await box.run(
    `calibrate --skip-probe --check random alphabeta --game ${stonesGame(box)} --games 10 --nodes 20 --out out/l.json`,
  );
  await box.ok('bundle out/l.json --db other.db');
  box.write('stones.ts', `${box.read(stonesGame(box))}\nexport const edition = 2;`);
  expect((await box.run('bundle out/l.json')).stderr).toContain('the game "stones" has changed');
  stonesGame(box, { play: 'throw new Error("edited");' });
  expect(await box.refused('run out/l.json')).toContain('edited');
});

test('a strength check with an upper bound fails a bot that is too strong, and distrusts its forfeits', async () => {
  const box = sandbox();
  const quitter = box.bot('quitter', 'throw 1;', {
    create: 'if (rng.int(4) === 0) return greedy.create({ rng });',
    top: "import { greedy } from 'triangle-arena/bots';",
  });
  const checks = ['bot: random, score: 30%', 'bot: greedy', `bot: ${quitter}`].map((keys) => `  - { ${keys} }`);
  box.write('regress.yaml', `kind: strength\nopponent: random\nmax-score: 70%\nchecks:\n${checks.join('\n')}`);
  expect((await box.json('regress', 1)).checks).toMatchObject([
    { verdict: 'pass', summary: expect.stringContaining('needs 30% to 70%') },
    { verdict: 'fail', summary: expect.stringContaining('needs at most 70%') },
    { verdict: 'inconclusive', summary: expect.stringContaining('rests on forfeits') },
  ]);
});
