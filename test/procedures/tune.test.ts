import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { sandbox } from '../support/arena.ts';
import { dial, gate, programDial, stoppedAndResumed, STRENGTH, withoutTimes } from './dial.ts';

const MIS_SET = packagePath('examples/mis-set.ts');

describe('arena tune', () => {
  test('recovers a real, a whole and a log-scaled optimum with its defaults, and plots the paths', async () => {
    const box = sandbox();
    const result = await box.json(['tune', MIS_SET, '--seed', '1']);
    const { aim, steps, scale } = result.params;
    expect(Math.abs(aim - 0.3)).toBeLessThan(0.06);
    expect([11, 12, 13]).toContain(steps);
    expect(Math.abs(Math.log10(scale / 100))).toBeLessThan(0.25);
    expect(result).toMatchObject({ improved: true, test: { verdict: 'pass' } });
    expect(result.path[0]).toEqual({ games: 0, values: [0.9, 1, 2] });
    expect(result.path.at(-1).games).toBe(4000);

    const { runs } = await box.json('runs');
    expect(runs.map(({ kind, status }: any) => `${kind} ${status}`)).toEqual(['tune finished', 'sprt finished']);
    expect(runs[1].seed).not.toBe(runs[0].seed);
    await box.ok(['run', result.spec, 'greedy', '--games', '2']);
    expect((await box.records('--run 3'))[0].bots[0].params).toEqual(result.params);

    await box.ok('report --run 1 --out site');
    const page = readFileSync(box.path('site/run-1.html'), 'utf8');
    for (const name of ['aim', 'steps', 'scale']) expect(page).toContain(`The path of ${name} game by game`);
  });

  test('tunes only the named parameters, from the values in the spec, with three seats', async () => {
    const result = await sandbox().json([
      'tune',
      `${MIS_SET}:steps=12,scale=90,aim=1`,
      ...'--params aim --players 3 --games 900 --seed 2'.split(' '),
    ]);
    expect(result.tuned).toMatchObject([{ name: 'aim', start: 1 }]);
    expect(result.params).toEqual({ aim: expect.closeTo(0.3, 0.5), steps: 12, scale: 90 });
    expect(result.spec).toBe(`${MIS_SET}:aim=${result.params.aim},scale=90,steps=12`);
  });

  test('says so when it finds no gain', async () => {
    const box = sandbox();
    const bot = dial(box, 'flat', 'idle: { default: 3 }', '0.5');
    expect(await box.ok(`tune ${bot} --games 400 --seed 1`)).toContain('No gain found');
  });

  test('tunes a program', async () => {
    const box = sandbox();
    const result = await box.json(`tune ${programDial(box)} --game trigony --size 2x2 --games 200 --seed 1`);
    expect(result.params.skill).toBeGreaterThan(0.7);
    expect(result.improved).toBe(true);
  });

  test('gives one result on any number of workers, and after Ctrl-C and kill -9', async () => {
    const box = sandbox();
    const command = `tune ${dial(box, 'gated', STRENGTH, '1 - params.strength', gate(100))}:strength=0.2 --games 600 --seed 3`;
    const whole = await box.json(`${command} --workers 3`);
    expect(withoutTimes(await stoppedAndResumed(box, command, /not finished[^]*gated.ts:strength=0\.\d+/))).toEqual(
      withoutTimes(whole),
    );
    expect(await box.records('--db stopped.db')).toEqual(await box.records());
  });

  test('stops at a bot that only forfeits', async () => {
    const box = sandbox();
    const bot = box.bot('broken', 'throw new Error("no idea");', { fields: `params: { ${STRENGTH} },` });
    const { status, stdout, stderr } = await box.run(`tune ${bot} --json`);
    expect([status, JSON.parse(stdout).games]).toEqual([1, 20]);
    expect(stderr).toContain('no idea');
  });

  test('refuses what cannot be tuned', async () => {
    const box = sandbox();
    const wordy = box.bot('wordy', '', { fields: `params: { style: { default: 'bold' }, ${STRENGTH} },` });
    expect(await box.refused('tune random')).toContain('nothing to tune');
    expect(await box.refused(`tune ${wordy} --params strenght`)).toContain('Did you mean "strength"?');
    expect(await box.refused(`tune ${wordy} --params style`)).toContain('only a range of numbers');
    expect(await box.refused(`tune ${wordy} --rate 0`)).toContain('--rate must be above 0');
  });
});

test.for([2, 3])('a bot that forfeits in one of %i seats of every game stops its tuning', async (seats) => {
  const box = sandbox();
  const fields = 'params: { care: { default: 0.5, min: 0, max: 1 } },';
  const bot = box.bot('bot', `if (seat === ${seats - 1}) throw 1;`, { fields });
  const result = await box.json(`tune ${bot} --players ${seats} --games 120 --test-games 24 --seed 1`, 1);
  expect(result).toMatchObject({ games: seats * Math.ceil(20 / seats), stoppedBy: { reason: 'error' } });
});
