import { symlinkSync, unlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox, until, type Sandbox } from '../support/arena.ts';
import { shellProgram, skilledBot } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';

const gamesBy = ({ pools }: any) => Object.fromEntries(pools[0].ratings.map(({ bot, games }: any) => [bot, games]));

function writeClub(box: Sandbox) {
  skilledBot(box, 'club/ann', 0.9);
  skilledBot(box, 'club/bob', 'skill', 0, "import skill from './skill.ts';");
  box.write('club/skill.ts', 'export default 0.6;');
  skilledBot(box, 'club/cy/cy', 0.3);
  box.write('club/regress.yaml', 'kind: health');
  box.write('club/package.json', '{}');
}

test('a league lists every broken file, and gives games only to new and changed bots', async () => {
  const box = sandbox();
  writeClub(box);
  shellProgram(box, { file: 'club/dee/bot.sh' });
  box.write('club/dee/bot.yaml', 'name: dee\ncommand: sh bot.sh');
  box.write('club/typo.ts', 'export default {');
  box.write('club/empty.js', '');
  symlinkSync('nowhere.ts', box.path('club/link.ts'));
  box.bot('club/thrower', 'throw new Error("oops");');
  const command = 'league club --games 40 --seed 1';
  const first = await box.json(command);
  expect(first.broken).toEqual([
    { file: 'club/empty.js', problem: expect.stringContaining('exports no bot') },
    { file: 'club/link.ts', problem: expect.stringContaining('link.ts') },
    { file: 'club/thrower.ts', problem: expect.stringMatching(/finishes no game.*oops/) },
    { file: 'club/typo.ts', problem: expect.stringContaining('does not compile') },
  ]);
  expect(Object.keys(gamesBy(first)).toSorted()).toEqual(['ann', 'bob', 'cy', 'dee']);
  expect(Math.min(...Object.values<number>(gamesBy(first)))).toBeGreaterThanOrEqual(40);
  for (const file of ['empty.js', 'link.ts', 'thrower.ts', 'typo.ts']) unlinkSync(box.path(`club/${file}`));
  expect(await box.json(command)).toMatchObject({ games: 0, pools: first.pools, broken: [] });

  box.write('club/skill.ts', 'export default 1;');
  const second = await box.json(command);
  const fresh = await box.records(`--run ${second.run}`);
  expect([fresh.length, fresh.every(({ seats }) => seats.includes('bob'))]).toEqual([gamesBy(second).bob, true]);
  expect(gamesBy(second).bob).toBeGreaterThanOrEqual(40);
  expect(gamesBy(await box.json('ratings --latest'))).toEqual(gamesBy(second));
  expect(Object.keys(gamesBy(await box.json('ratings')))).toHaveLength(5);
});

test('--watch goes on as files change, and serve shows it', async () => {
  const box = sandbox();
  writeClub(box);
  const { child, output, finished } = box.start('league club --games 20 --players 4 --workers 1 --watch --json');
  const server = box.start('serve --port 0');
  const passes = (count: number) => until(() => output.stderr.split('Watching').length > count, 'the league');
  await passes(1);
  box.write('club/<i>.ts', 'export default {');
  box.write('outside.ts', 'export default ;');
  skilledBot(box, 'club/eve', 'skill', 0, "import skill from '../outside.ts';");
  await passes(2);
  box.write('outside.ts', 'export default 1;');
  await passes(3);
  const results = output.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(results.map((each) => [each.games > 0, each.broken.length, each.pools[0].ratings.length])).toEqual([
    [true, 0, 3],
    [false, 2, 3],
    [true, 1, 4],
  ]);
  await until(() => server.output.stdout.includes('http'));
  const page = await (await fetch(server.output.stdout.trim())).text();
  expect(page).toMatch(/League of club[^]*eve[^]*Broken files[^]*club\/&lt;i>\.ts/);
  child.kill('SIGINT');
  expect((await finished).status).toBe(130);
});

test('--watch notices whatever a hash covers', async () => {
  const box = sandbox();
  const configure = (file: string) =>
    box.write('tsconfig.json', JSON.stringify({ compilerOptions: { paths: { skill: [file] } } }));
  configure(box.write('one.ts', 'export default 1;'));
  box.write('far/weights', '1');
  const top = "import skill from 'skill'; import fs from 'node:fs'; const weight = +fs.readFileSync('far/weights');";
  skilledBot(box, 'club/ann', 'skill * weight', 0, top);
  shellProgram(box, { file: 'club/dee/bot.sh' });
  box.write('club/dee/bot.yaml', 'name: dee\ncommand: sh bot.sh');
  commitAll(box.folder);
  const { output } = box.start('league club --games 2 --workers 1 --watch --json');
  const changes = [
    () => box.write('far/weights', '0'),
    () => configure(box.write('zero.ts', 'export default 0;')),
    () => git(box.folder, 'add', box.write('club/dee/table.dat', '1')),
    () => {},
  ];
  for (const [passes, change] of changes.entries()) {
    await until(() => output.stderr.split('Watching').length > passes + 1, `pass ${passes + 1}`);
    change();
  }
  expect(
    output.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).games > 0),
  ).toEqual([true, true, true, true]);
});

test('folders and globs are specs in run and check', async () => {
  const box = sandbox();
  writeClub(box);
  expect(Object.keys(gamesBy(await box.json('run club --games 6'))).toSorted()).toEqual(['ann', 'bob', 'cy']);
  expect(Object.keys(gamesBy(await box.json('run club/*.ts random --games 6'))).toSorted()).toEqual([
    'ann',
    'bob',
    'random',
  ]);
  for (const name of ['x', 'y']) box.write(`club/${name}.ts`, 'export default {');
  expect(await box.refused('run club')).toMatch(/club\/x\.ts: It does not compile[^]*club\/y\.ts: It does not compile/);
  const { reports } = await box.json('check club/[ax]*.ts --game duel', 1);
  expect(reports.map(({ bot, passed }: any) => [bot, passed])).toEqual([
    ['ann', true],
    ['club/x.ts', false],
  ]);
});
