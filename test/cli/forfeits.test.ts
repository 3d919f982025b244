// Every command that plays or judges shows the forfeits, and none passes on them.
import { describe, expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';

const GREEDY = 'return rng.shuffle(state.legalMoves()).reduce((a, b) => (state.gain(b) > state.gain(a) ? b : a));';
/** Its second line shows that the detail is whole. */
const DETAIL = /Error: no <move>\n\s*second line\n\s+at choose \(base\.ts:\d+/;

/** Greedy, but it throws in the share `broken` of its games. */
const base = (box: Sandbox) =>
  box.bot('base', `if (isBroken) throw new Error('no <move>\\nsecond line'); ${GREEDY}`, {
    fields: 'params: { broken: { default: 0.9, min: 0, max: 1 } },',
    create: 'const isBroken = rng.float() < params.broken;',
  });

describe('a sequential test', () => {
  test('that rests on forfeits is inconclusive, until they are accepted', async () => {
    const box = sandbox();
    const text = await box.ok(`sprt random ${base(box)} --seed 1`, 3);
    expect(text).toMatch(DETAIL);
    expect(text).toMatch(/\nInconclusive: .* rests on the baseline's \d+ forfeits/);
    const result = await box.json('resume', 3);
    const forfeited = (await box.records('--forfeit')).map(({ id }) => id);
    expect(result).toMatchObject({
      verdict: 'inconclusive',
      reason: 'forfeits',
      forfeits: { candidate: 0, baseline: forfeited.length },
      forfeitsByBot: [
        { bot: 'base', first: { game: forfeited[0], reason: 'error', detail: expect.stringMatching(DETAIL) } },
      ],
    });
    expect(await box.ok('resume --keep-going')).toMatch(/forfeits by base[^]*\nPass: /);
  });

  test.each([
    ['random ./base.ts:broken=1', 3, 'Inconclusive'],
    ['./base.ts:broken=1 random', 1, 'Fail'],
    ['./base.ts random', 1, 'Fail'],
    ['./base.ts:broken=0.02 random', 0, 'Pass'],
  ])('of %s exits %i, and says %s', async (bots, status, word) => {
    const box = sandbox();
    base(box);
    const text = await box.ok(`sprt ${bots} --seed 1`, status);
    expect([text.match(/^(Pass|Fail|Inconclusive):/m)?.[1], DETAIL.test(text)]).toEqual([word, true]);
  });
});

test('ratings and analysis show the first forfeit in every format', async () => {
  const box = sandbox();
  expect(await box.ok(`run random ${base(box)}:broken=0.5 --games 10 --seed 1`)).toMatch(DETAIL);
  const [{ id }] = await box.records('--forfeit');
  const commands = ['ratings', 'analyze --run 1 --exact 4', `analyze ${id} --nodes 10 --exact 4`];
  const outputs = await Promise.all(
    commands.flatMap((command) => ['markdown', 'csv'].map((format) => box.run(`${command} --output ${format}`))),
  );
  for (const { stdout, stderr } of outputs) expect(stdout + stderr).toMatch(DETAIL);
  const { ratings } = (await box.json('ratings')).pools[0];
  expect(ratings.map(({ firstForfeit }) => firstForfeit?.game ?? null).toSorted()).toEqual([id, null]);
});

test('a tuning finds no gain in forfeiting less, and a ladder no step', async () => {
  const box = sandbox();
  const [tuning, ladder, target] = await Promise.all([
    box.json(`tune ${base(box)}:broken=0.7 --games 400 --seed 1 --db tune.db`),
    box.json('calibrate --skip-probe --check ./base.ts:broken=0.7 random --games 60 --seed 1', 3),
    box.json(
      'calibrate ./base.ts --param broken --from 0.8 --to 0.1 --target 60% --against random --games 200 --seed 1 --db target.db',
      3,
    ),
  ]);
  expect(tuning).toMatchObject({ improved: false, test: { reason: 'forfeits' } });
  expect(tuning.forfeits).toBe((await box.records('--forfeit --db tune.db')).length);
  expect(await box.ok('resume --db tune.db')).toMatch(/forfeits by the trials of base[^]*No gain found: .* rests on/);
  expect([ladder.forfeits, ladder.notices]).toEqual([
    (await box.records('--forfeit')).length,
    [expect.stringContaining('rests on forfeits')],
  ]);
  expect(target.notices).toContainEqual(expect.stringContaining('rests on forfeits'));
  expect(await box.ok('resume --keep-going')).toMatch(DETAIL);
});

test('a suite passes no check on forfeits, and shows them in text, JSON, JUnit and Markdown', async () => {
  const box = sandbox();
  base(box);
  box.write(
    'regress.yaml',
    `bot: random
checks:
  - { kind: strength, baseline: ./base.ts }
  - { kind: strength, opponent: ./base.ts, score: 60% }
  - { kind: health, opponent: ./base.ts }
  - { kind: positions, bot: './base.ts:broken=1', share: 0%, positions: [{ accept: a1-a4 }] }
  - { kind: health }`,
  );
  const { checks, forfeits } = await box.json('regress', 3);
  expect(checks.map(({ verdict }) => verdict)).toEqual([
    'inconclusive',
    'inconclusive',
    'inconclusive',
    'pass',
    'pass',
  ]);
  expect(checks.map((check) => check.summary.includes('rests on forfeits'))).toEqual([true, true, true, false, false]);
  const stored = await Promise.all(checks.slice(0, 3).map(({ run }) => box.records(`--run ${run} --forfeit`)));
  expect(checks.map((check) => check.forfeits)).toEqual([...stored.map(({ length }) => length), 1, 0]);
  expect(forfeits).toBe(stored.flat().length + 1);
  expect(
    box.read('results/regress/junit.xml').match(/<system-err>[^<]*no &#60;move&#62;\n +second line/g),
  ).toHaveLength(4);
  expect(box.read('results/regress/summary.md').match(new RegExp(DETAIL, 'g'))).toHaveLength(4);
  expect(await box.ok('resume --keep-going')).toMatch(DETAIL);
});
