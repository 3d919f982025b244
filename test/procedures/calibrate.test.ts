import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/arena.ts';
import { dial, gate, programDial, stoppedAndResumed, STRENGTH, withoutTimes } from './dial.ts';

const stepsOf = ({ levels }: any): number[] => levels.slice(1).map(({ step }: any) => step.elo);

describe('arena calibrate', () => {
  test('spaces levels evenly although strength is far from linear, and writes the ladder', async () => {
    const box = sandbox();
    const bot = dial(box, 'steep', STRENGTH, '1 - params.strength ** 5');
    const result = await box.json(`calibrate --skip-probe ${bot} --levels 6 --games 600 --min-step 100 --seed 1`);
    expect(result.verdict).toBe('pass');
    expect(Math.max(...stepsOf(result)) / Math.min(...stepsOf(result))).toBeLessThan(1.6);
    expect(result.levels[1].value).toBeGreaterThan(0.6);
    const file = JSON.parse(readFileSync(box.path('results/ladder.json'), 'utf8'));
    expect(file).toMatchObject({ game: 'duel', param: 'strength', seed: 1, levels: result.levels });

    // The check has its own openings, and is the only step that the ratings count.
    const { runs } = await box.json('runs');
    expect(new Set(runs.map(({ seed }: any) => seed)).size).toBe(runs.length);
    expect((await box.json('ratings')).pools[0].games).toBe(5 * 600);
  });

  test('meets given gaps, and says when they are out of reach', async () => {
    const box = sandbox();
    const bot = dial(box, 'plain', STRENGTH, '1 - params.strength');
    const [small, large] = stepsOf(
      await box.json(`calibrate --skip-probe ${bot} --gaps 100,300 --games 1000 --seed 1`),
    );
    expect(Math.abs(small - 100)).toBeLessThan(50);
    expect(Math.abs(large - 300)).toBeLessThan(70);
    const short = await box.json(`calibrate --skip-probe ${bot} --gaps 300 --levels 20 --games 100 --seed 1`, 1);
    expect(short.notices[0]).toMatch(/out of reach: .* holds [4-7] of the 20 levels/);
  });

  test('notices a parameter that does nothing, works backwards, peaks or is too coarse', async () => {
    const box = sandbox();
    const calibrate = (slip: string, flags = '', params = STRENGTH) =>
      box.run(
        `calibrate --skip-probe ${dial(box, 'odd', params, slip)} --levels 4 --games 200 --seed 1 --json${flags}`,
      );
    expect(await calibrate('0.5')).toMatchObject({ status: 1, stderr: expect.stringContaining('show no difference') });
    expect(await calibrate('params.strength')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--from 1 --to 0'),
    });
    expect(existsSync(box.path('results/ladder.json'))).toBe(false);
    expect((await calibrate('params.strength', ' --from 1 --to 0')).status).toBe(0);

    const peaked = JSON.parse((await calibrate('Math.abs(1 - 2 * params.strength)')).stdout);
    expect(peaked.notices[0]).toContain('does not rise all the way');
    expect(peaked.levels.at(-1).value).toBeCloseTo(0.5, 0.8);

    const coarse = await calibrate('1 - params.depth / 2', '', 'depth: { default: 1, min: 0, max: 2, integer: true }');
    expect(coarse).toMatchObject({ status: 1, stderr: expect.stringContaining('too coarse for 4 levels') });
  });

  test('finds the setting for a target score, or says that there is none', async () => {
    const box = sandbox();
    const bot = dial(box, 'plain', STRENGTH, '1 - params.strength');
    const { setting } = await box.json(`calibrate ${bot} --target 40% --against ${bot}:strength=0.6 --seed 1`);
    const { pools } = await box.json(`run ${setting.spec} ${bot}:strength=0.6 --games 4000 --seed 9`);
    expect(Math.abs(pools[0].ratings[1].score - 0.4)).toBeLessThan(0.04);
    expect(setting.value).toBeLessThan(0.6);

    const missed = await box.json(`calibrate ${bot} --to 0.3 --target 0.4 --against greedy --games 100 --seed 1`, 1);
    expect(missed.notices.join()).toContain('out of reach');
  });

  test('checks the order of given bots', async () => {
    const box = sandbox();
    const bot = dial(box, 'plain', STRENGTH, '1 - params.strength');
    const flags = '--players 4 --games 100 --seed 1';
    expect((await box.json(`calibrate --skip-probe --check ${bot}:strength=0/0.5/1 ${flags}`)).levels).toHaveLength(3);
    expect(await box.ok(`calibrate --skip-probe --check greedy random ${flags}`, 1)).toMatch(/not above\s0/);
    expect(await box.ok(`calibrate --skip-probe --check random random ${flags}`, 3)).toContain('not surely above');
    const uneven = await box.json(
      `calibrate --skip-probe --check ${bot}:strength=0/0.1/0.2/1 --games 1000 --seed 1`,
      1,
    );
    expect(uneven.notices).toEqual([expect.stringMatching(/level 3 to 4 .* over twice the median/)]);
  });

  test('calibrates a program', async () => {
    const box = sandbox();
    const result = await box.json(
      `calibrate --skip-probe ${programDial(box)} --game trigony --size 2x2 --levels 3 --games 40 --passes 1 --seed 1`,
    );
    // The last passes cost most, so the middle level lies well above half the skill.
    const [weakest, middle, strongest] = result.levels;
    expect([weakest.value, middle.value > 0.6 && middle.value < 0.9, strongest.value]).toEqual([0, true, 1]);
    expect(Math.abs(middle.step.elo - strongest.step.elo)).toBeLessThan(120);
  });

  test('gives one result on any number of workers, and after Ctrl-C and kill -9', async () => {
    const box = sandbox();
    const command = `calibrate --skip-probe ${dial(box, 'gated', STRENGTH, '1 - params.strength', gate(300))} --levels 3 --games 100 --top-games 50 --seed 3`;
    const whole = await box.json(`${command} --workers 3`);
    expect(whole.levels.map(({ step }: any) => step?.games)).toEqual([undefined, 100, 50]);
    expect(
      withoutTimes(await stoppedAndResumed(box, command, /gated:strength=0.125 +gated:strength=0 [^]*not finished/)),
    ).toEqual(withoutTimes(whole));
  });

  test('refuses what cannot be calibrated, before it plays', async () => {
    const box = sandbox();
    const bot = dial(box, 'two', 'a: { default: 1, min: 0 }, b: { default: 1, min: 0, max: 1 }', '0');
    for (const [args, message] of [
      ['random', 'nothing to calibrate'],
      [bot, 'Say with --param'],
      [`${bot} --param a`, '--to is needed'],
      [`${bot} --param b --to 2`, 'from 0 to 1'],
      [`${bot} --target 40%`, 'go together'],
      [`${bot} --gaps 100,200 --levels 5`, 'make 3 levels'],
      [`${bot} --param b --out two.ts/ladder.json`, 'Cannot write'],
    ]) {
      expect(await box.refused(`calibrate ${args}`)).toContain(message);
    }
    expect(existsSync(box.path('results'))).toBe(false);
  });
});
