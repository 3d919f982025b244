import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { DOMParser } from 'linkedom';
import { describe, expect, test } from 'vitest';
import { nap, sandbox, type Sandbox } from '../support/arena.ts';
import { commitAll } from '../support/git.ts';
import { dial, gate, programDial, stoppedAndResumed, withoutTimes } from './dial.ts';

const SUITE = `
bot: ./bot.ts
checks:
  - { name: no weaker, kind: strength, baseline: ./original.ts, games: 60 }
  - { name: beats <random> & co, kind: strength, opponent: random, score: 90%, games: 100 }
  - kind: positions
    positions:
      - { moves: a1-a4 a1-d4, accept: [a2-d2] }
  - { kind: golden, file: golden.jsonl }
  - { kind: health, max-nodes: 48 }
`;

const verdictsOf = ({ checks }: any) => checks.map(({ verdict }: any) => verdict);
const read = (box: Sandbox, name: string) => readFileSync(box.path(name), 'utf8');

/** The bot is the original under another name. Both use chance, so the games of a round differ. */
async function guardedBot(parts = {}) {
  const box = sandbox();
  for (const name of ['bot', 'original']) dial(box, name, '', 'Number(state.ply > 30) / 20', parts);
  box.write('regress.yaml', SUITE);
  await box.ok('regress --only golden --update --db recording.db');
  return box;
}

describe('arena regress', () => {
  test('passes a renamed copy, and fails a weakened bot with a replay of each failure', async () => {
    const box = await guardedBot();
    const copy = await box.json('regress');
    expect(verdictsOf(copy)).toEqual(['pass', 'pass', 'pass', 'pass', 'pass']);
    expect(copy.checks[0].summary).toContain('plays the same moves');

    dial(box, 'bot', '', '0.9');
    const weak = await box.json('regress', 1);
    expect(verdictsOf(weak)).toEqual(['fail', 'fail', 'fail', 'fail', 'pass']);
    const failures = weak.checks.flatMap((check: any) => check.failures);
    expect(readdirSync(box.path('results/regress'))).toHaveLength(failures.length + 2);
    for (const { replay } of failures) expect(readFileSync(replay, 'utf8')).toMatch(/^<!doctype html>/i);

    const junit = new DOMParser().parseFromString(read(box, 'results/regress/junit.xml'), 'text/xml');
    expect(junit.querySelector('testsuite').getAttribute('failures')).toBe('4');
    expect(junit.querySelectorAll('testcase > failure')).toHaveLength(4);
    expect(read(box, 'results/regress/junit.xml')).toContain('name="beats &#60;random&#62; &#38; co"');
    expect(read(box, 'results/regress/summary.md')).toContain('[Replay 1](<failure-1-1.html>)');

    await box.ok('regress --bot ./original.ts');
    expect(readdirSync(box.path('results/regress')).toSorted()).toEqual(['junit.xml', 'summary.md']);
  });

  test('shows the first differing move of a golden game on the board, until it is recorded again', async () => {
    const box = sandbox();
    const bot = (choice: string) => box.bot('bot', `return state.legalMoves().at(${choice});`);
    box.write('regress.yaml', 'kind: golden\nbot: ./bot.ts\nfile: games/golden.jsonl\ngames: 2');
    bot('0');
    expect(await box.refused('regress')).toContain('Record them with --update');
    await box.ok('regress --update');
    await box.ok('regress --seed 5');
    const recorded = JSON.parse(read(box, 'games/golden.jsonl').split('\n')[0]).moves[10];
    bot('state.ply < 10 ? 0 : -1');
    const output = await box.ok('regress', 1);
    expect(output).toMatch(new RegExp(`game 1, ply 10: bot plays \\S+, and ${recorded} is recorded`));
    expect(output).toMatch(new RegExp(`Expected: ${recorded}\\s[^]*Played: `));
    await box.ok('regress --update');
    await box.ok('regress');
  });

  test('compares with a git revision, and is inconclusive with too few games', async () => {
    const box = sandbox();
    const suite = (more: string) =>
      box.write('ci/suite.yaml', `bot: ../bot.ts\nchecks:\n  - { kind: strength, ${more} }`);
    dial(box, 'bot', '', '0.3');
    commitAll(box.folder);
    expect(await box.json(`regress ${suite('revision: HEAD')}`)).toMatchObject({ verdict: 'pass', games: 0 });
    dial(box, 'bot', '', '0.1');
    await box.ok(`regress ${suite('revision: HEAD')}`);
    dial(box, 'bot', '', '0.4');
    await box.ok(`regress ${suite('revision: HEAD')}`, 1);
    await box.ok(`regress ${suite('revision: HEAD, games: 6')}`, 3);
    expect(read(box, 'results/regress/junit.xml')).toContain('<skipped');
    expect(await box.refused(`regress ${suite('revision: v9')}`)).toMatch(/suite\.yaml:3:\d+: .*Unknown revision "v9"/);
  });

  test('fails a bot that forfeits, hangs, overspends or hides its nodes', async () => {
    const box = sandbox();
    box.bot('thrower', 'if (state.ply > 20 && rng.int(30) === 0) throw new Error("ouch\\u0007");');
    box.bot('hanger', nap());
    box.bot('spender', 'report({ nodes: state.ply === 12 ? 101 : 100 });');
    box.write(
      'regress.yaml',
      `checks:
  - { kind: health, bot: ./thrower.ts }
  - { kind: positions, bot: ./hanger.ts, move-time: 50, positions: [{ accept: a1-a4 }] }
  - { kind: health, bot: ./spender.ts, max-nodes: 100, games: 2 }
  - { kind: health, bot: random, max-nodes: 100 }
  - { kind: health, bot: random, opponent: ./thrower.ts }`,
    );
    const result = await box.json('regress', 1);
    expect(verdictsOf(result)).toEqual(['fail', 'fail', 'fail', 'fail', 'pass']);
    const [thrower, hanger, spender, silent] = result.checks;
    expect(thrower.failures[0].message).toContain('ouch');
    expect(hanger.failures[0].message).toContain('(timeout)');
    expect(spender.failures).toMatchObject([{ message: expect.stringContaining('101 nodes at ply 12') }]);
    expect(silent.summary).toContain('reports no nodes');
    expect(read(box, 'results/regress/junit.xml')).not.toContain('\u0007');
  });

  test('checks a program, with an included check and keys in any spelling', async () => {
    const box = sandbox();
    box.write('parts/start.yaml', 'kind: positions\npositions:\n  - accept: A1N\n  - { moves: a1n, accept: pass }');
    box.write(
      'regress.yaml',
      `\ufeffBot: ${programDial(box)}:skill=1\r\ngame: Trigony\r\nsize: 2x2\r\nchecks:\r\n` +
        '  - { include: parts/start.yaml, share: 50 % }\r\n  - { Kind: Health, Opening_Plies: "0", games: 4, book: }\r\n',
    );
    expect((await box.json('regress')).checks[0].summary).toContain('1 of 2 positions');
  });

  test('gives one result on any number of workers, and after Ctrl-C and kill -9', async () => {
    const box = await guardedBot(gate(60));
    const whole = await box.json('regress --workers 3');
    expect(withoutTimes(await stoppedAndResumed(box, 'regress', /So far its[^]*Stopped: of 5 checks/))).toEqual(
      withoutTimes(whole),
    );
  });

  test('refuses a malformed suite with the line and the cause, before it plays', async () => {
    const box = sandbox();
    expect(await box.refused('regress')).toContain('"regress.yaml" does not exist');
    for (const [check, message] of [
      ['kind: helth', /4:11: Unknown kind "helth". Did you mean "health"/],
      ['{ kind: health, max-node: 5 }', /4:21: Unknown key "max-node". Did you mean "max-nodes"/],
      ['{ kind: health, margin: 5 }', /4:21: A health check has no "margin"/],
      ['{ kind: health, players: 9 }', /4:30: players: Triangle Duel takes players from 2 to 4/],
      ['{ kind: cost, max-time: 125% }', /: max-time: expected a number/],
      ['{ kind: health, games: many }', /4:28: games: expected a number/],
      ['{ kind: health, bot: greddy }', /4:26: Bot "greddy".*Did you mean "greedy"/],
      ['kind: strength', /4:11: .*exactly one of/],
      ['{ kind: strength, score: 60% }', /4:5: This check needs "opponent"/],
      ['{ kind: positions, positions: [{ moves: a1-a4, accept: a1-a4 }] }', /4:60: "a1-a4" is not legal/],
      ['include: regress.yaml', /2:1: An included file is one check/],
      ['{ kind: health', /regress\.yaml:\d+:\d+: /],
    ] as const) {
      box.write('regress.yaml', `bot: greedy\nchecks:\n  - kind: health\n  - ${check}\n`);
      expect(await box.refused('regress')).toMatch(message);
    }
    expect(existsSync(box.path('results'))).toBe(false);
  });
});
