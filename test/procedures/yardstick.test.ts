// A ladder keeps its strength: its yardstick, the check that uses it, and calibrate --match.
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../src/files/package.ts';
import { Sandbox, sandbox } from '../support/arena.ts';
import { commitAll } from '../support/git.ts';
import { dial, programDial, STRENGTH } from './dial.ts';

const QUICK = '--seed 1 --skip-probe';
const SUITE = 'kind: ladder\nfile: ladder.json';

async function check(box: Sandbox, status: number, keys = ''): Promise<string> {
  box.write('regress.yaml', `${SUITE}\n${keys}`);
  return (await box.json('regress', status)).checks[0].summary;
}

const forgetDatabase = (box: Sandbox) => rmSync(box.path('results'), { recursive: true });
const edit = (box: Sandbox, file: string, from: string | RegExp, to: string) => {
  expect(box.read(file)).toMatch(from);
  box.write(file, box.read(file).replace(from, to));
};

const calibrated = new Sandbox();
beforeAll(async () => {
  const bot = dial(calibrated, 'bot', STRENGTH, '1 - params.strength');
  await calibrated.ok(
    `calibrate --skip-probe ${bot} --from 0.3 --to 0.8 --names easy,hard --games 100 --passes 0 --out ladder.json ${QUICK}`,
  );
  forgetDatabase(calibrated);
});
afterAll(() => calibrated.remove());

/** A fresh checkout, without a database, in which the bot has this skill. */
function checkout(skill: string) {
  const box = sandbox();
  cpSync(calibrated.folder, box.folder, { recursive: true });
  dial(box, 'bot', STRENGTH, `1 - ${skill}`);
  return { box, yardstick: JSON.parse(box.read('ladder.json')).yardstick.file as string };
}

test("the guide's bot without its caution keeps its order, and fails the check", async () => {
  const box = sandbox();
  box.write('my-bot.ts', /```ts\n([^]*?)```/.exec(readFileSync(packagePath('docs/guide.md'), 'utf8'))![1]);
  const levels = './my-bot.ts:caution=1.291,strength=0.6/1';
  await box.ok(`calibrate --skip-probe --check ${levels} --names easy,hard --games 40 --out ladder.json ${QUICK}`);
  forgetDatabase(box);
  edit(box, 'my-bot.ts', 'gain - params.caution * bestReply', 'gain');
  expect(await check(box, 1, 'games: 40\nmargin: 200\nshrink: 100%')).toMatch(
    /^The levels have drifted.* hard is at -[3-7]\d\d Elo.*The order holds/,
  );
});

test('the check passes levels that are as strong, whatever git does to line ends, and fails stronger ones', async () => {
  const { box, yardstick } = checkout('Number(params.strength)');
  for (const file of ['ladder.json', yardstick]) box.write(file, `\ufeff${box.read(file).replaceAll('\n', '\r\n')}`);
  expect(await check(box, 0)).toContain('Each level is within 50 Elo of what it was');
  dial(box, 'bot', STRENGTH, '0.85 - params.strength');
  expect(await check(box, 1)).toMatch(/drifted.* easy is at \d+ Elo/);
});

test('once the code has changed, an edited or missing yardstick makes the check inconclusive', async () => {
  const { box, yardstick } = checkout('Number(params.strength)');
  edit(box, yardstick, 'rng.float()', '0.5');
  expect(await check(box, 3)).toMatch(/has been edited\. Restore it/);
  rmSync(box.path(yardstick));
  expect(await check(box, 3)).toContain(`"${yardstick}" is missing`);
  expect(await box.refused('calibrate ./bot.ts --match ladder.json')).toMatch(/is gone\. Its yardstick .* is missing/);
});

test('--match restores each level, puts a new one midway, and leaves the old ladder its yardstick', async () => {
  const { box, yardstick } = checkout('params.strength ** 2');
  box.write('old.json', box.read('ladder.json'));
  const command = `calibrate --skip-probe ./bot.ts --match old.json --games 100 --out ladder.json ${QUICK} --names`;
  const { levels } = await box.json(`${command} easy,fair,hard`);
  expect(levels.map(({ name }: any) => name)).toEqual(['easy', 'fair', 'hard']);
  const skills = levels.map(({ value }: any) => value ** 2);
  for (const [at, skill] of [0.3, 0.57, 0.8].entries()) expect(Math.abs(skills[at] - skill)).toBeLessThan(0.04);
  expect(levels.every(({ match }: any) => match.low >= -30 && match.high <= 30)).toBe(true);
  expect(existsSync(box.path(yardstick))).toBe(true);
  expect(await box.refused(`${command} easy,hard,expert`)).toContain('must begin and end with old levels');
  expect(await box.refused(`${command} hard,easy`)).toContain('must keep the order');
});

test('--match keeps a level that is unchanged, names one that is out of reach, and then spares the old file', async () => {
  const { box } = checkout('Math.min(params.strength, 0.5)');
  const before = box.read('ladder.json');
  const { levels, notices } = await box.json(
    `calibrate --skip-probe ./bot.ts --match ladder.json --games 20 --out ladder.json ${QUICK}`,
    1,
  );
  expect([levels[0].value, notices[0]]).toEqual([0.3, expect.stringMatching(/^Level hard is out of reach/)]);
  expect(box.read('ladder.json')).toBe(before);
});

test('--match keeps the other parameters of the old levels, unless the spec states them', async () => {
  const box = sandbox();
  const bot = dial(box, 'bot', `${STRENGTH}, style: { default: 0 }`, '1 - params.strength');
  const flags = `--game trigony --size 2x2 --games 20 ${QUICK}`;
  await box.run(`calibrate --check ${bot}:style=2,strength=0/1 --out old.json ${flags}`);
  for (const [spec, style] of [
    [bot, 2],
    [`${bot}:style=0`, 0],
  ]) {
    const { stdout } = await box.run(`calibrate ${spec} --match old.json --param strength --json ${flags}`);
    expect(JSON.parse(stdout).levels.map(({ params }: any) => params.style)).toEqual([style, style]);
  }
});

test('a released ladder passes until its code changes, and each remedy then gives it a yardstick', async () => {
  const box = sandbox();
  cpSync(packagePath('test/procedures/released-ladder'), box.folder, { recursive: true });
  expect(await check(box, 0)).toMatch(/^The order holds/);
  await box.ok(`calibrate --skip-probe --check ladder.json --games 40 --out checked.json ${QUICK}`);
  edit(box, 'bot.js', '>= params.strength', '>= Number(params.strength)');
  expect(await check(box, 3)).toMatch(/has no yardstick\. Run "arena calibrate BOT --match ladder.json/);
  const match = `calibrate --skip-probe ./bot.js --match ladder.json --games 40 --out matched.json ${QUICK}`;
  expect(await box.refused(`${match} --db empty.db`)).toContain('The database cannot supply it');
  expect((await box.json(match)).levels.map(({ value }: any) => value)).toEqual([0.2, 0.5]);
  forgetDatabase(box);
  edit(box, 'bot.js', 'Number(params.strength)', 'params.strength * 2');
  box.write('regress.yaml', 'kind: ladder\ngames: 40\nchecks: [{ file: checked.json }, { file: matched.json }]');
  for (const { summary } of (await box.json('regress', 1)).checks) expect(summary).toContain('have drifted');
});

test('a program is kept with its files, and committing the yardstick does not change it', async () => {
  const box = sandbox();
  const levels = `${programDial(box)}:skill=0/1 --game trigony --size 2x2 --games 20`;
  commitAll(box.folder);
  await box.ok(`calibrate --skip-probe --check ${levels} --out program/ladder.json ${QUICK}`);
  forgetDatabase(box);
  commitAll(box.folder);
  expect((await box.run('think program/ladder.json:level=1')).stderr).not.toContain('have changed');
  edit(box, 'program/bot.mjs', '< params.skill', '< 0');
  box.write('regress.yaml', 'kind: ladder\nfile: program/ladder.json\ngames: 20\nmargin: 300');
  expect((await box.json('regress', 1)).checks[0].summary).toMatch(/have drifted.*skill=1 is at -\d+ Elo/);
});

test('a module is kept with the files that it reads, but not if it starts other programs', async () => {
  const box = sandbox();
  const top = "import { readFileSync } from 'node:fs'; const care = Number(readFileSync('care.txt', 'utf8'));";
  box.write('care.txt', '1');
  const command = `calibrate --skip-probe --check ${dial(box, 'bot', STRENGTH, '1 - care * params.strength', { top })}:strength=0/1 --games 40 --out ladder.json ${QUICK}`;
  await box.ok(command);
  forgetDatabase(box);
  box.write('care.txt', '0.6');
  expect(await check(box, 1, 'games: 40')).toMatch(/have drifted.* bot is at -\d+ Elo/);

  dial(box, 'bot', STRENGTH, '1 - params.strength', { top: "import 'node:child_process';" });
  expect((await box.json(command)).notices).toEqual([expect.stringMatching(/no yardstick.*starts other programs/)]);
});
