// Every name that the arena prints means one bot, and works wherever a bot is named.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { formatName, parseName, type BotName } from '../../src/roster/names.ts';
import { Sandbox, sandbox } from '../support/arena.ts';
import { stonesGame } from '../support/games.ts';
import { commitAll, git } from '../support/git.ts';

const labelsOf = ({ pools }: any) => pools[0].ratings.map(({ bot }: any) => bot).toSorted();

test('two files with one name keep their labels, whatever their order', async () => {
  const box = sandbox();
  const [one, two] = [1, 2].map((n) => box.bot(`${n}/starter`, `log(${n});`, { fields: "...{ name: 'starter' }," }));
  await box.ok(`run ${one} ${two} --games 2`);
  await box.ok(`run ${two} ${one} --games 2`);
  const pairs = (await box.records()).flatMap(({ seats, bots }) => seats.map((label, at) => [label, bots[at].hash]));
  for (const [label, hash] of pairs) expect(label).toBe(`starter@${hash.slice(0, 8)}`);
});

const box = new Sandbox();
let [commit, stored] = ['', ''];

/** The committed version plays 4 + 2 + 6 games, and the edited one 2 + 6 + 8. */
beforeAll(async () => {
  const write = (version: number) =>
    box.bot('mine', `log(${version});`, { fields: 'params: { depth: { default: 1 } },' });
  write(1);
  commitAll(box.folder);
  commit = git(box.folder, 'rev-parse', 'HEAD').trim();
  await box.ok('run ./mine.ts random --games 4');
  stored = `mine@${(await box.json('bots ./mine.ts')).bots[0].hash.slice(0, 8)}`;
  write(2);
  await box.ok(`run ${stored} ./mine.ts --games 2`);
  await box.ok('run ./mine.ts@HEAD ./mine.ts --games 6');
  await box.ok('run ./mine.ts random --games 8');
  await box.ok('run ./mine.ts:depth=2 random --games 10 --nodes 5');
});
afterAll(() => box.remove());

test('a revision is shown by its commit, and each version keeps its commit, subject and edits', async () => {
  expect((await box.records('--run 3'))[0].seats.toSorted()).toEqual(['mine', `mine@${commit.slice(0, 8)}`]);
  const versions = (await box.json('bots')).stored.filter(({ name }: any) => name === 'mine');
  expect(versions).toMatchObject([false, true].map((dirty) => ({ commit, subject: 'Change the bot', dirty })));
  expect(await box.ok('bots')).toContain(`${commit.slice(0, 8)} and edits: Change the bot`);
});

test('a version is found in all its games, by hash, commit and revision, and a path finds what was played', async () => {
  const names = [
    stored,
    `mine@${commit.slice(0, 8)}`,
    './mine.ts@HEAD',
    `./mine.ts@${commit}`,
    './mine.ts:depth=2',
    'mine.ts',
  ];
  const counts = await Promise.all(names.map(async (name) => (await box.records(`--bot ${name}`)).length));
  expect(counts).toEqual([12, 12, 12, 12, 10, 30]);
  expect(await box.refused('games --bot ./mine.ts:depth=')).toContain('Unknown bot');
  expect(await box.refused('think mine@HEAD')).toContain('No stored version starts with "HEAD"');
});

test('each rated name works as a filter, an anchor and a spec', async () => {
  const { ratings } = (await box.json('ratings')).pools[0];
  expect(ratings).toHaveLength(5);
  for (const { bot, hash, games } of ratings) {
    expect((await box.ok(['export', '--bot', bot])).trim().split('\n'), bot).toHaveLength(games);
    const anchored = (await box.json(['ratings', '--anchor', `${bot}=1500`])).pools[0].ratings;
    expect(anchored.find((each: any) => each.bot === bot).elo).toBe(1500);
    expect((await box.json(['bots', bot])).bots[0].hash, bot).toBe(hash);
  }
});

test('a name that means several bots is refused as an anchor, with the choices', async () => {
  const { stderr, status } = await box.run('ratings --anchor ./mine.ts=0');
  expect([status, stderr]).toEqual([2, expect.stringContaining('names several bots')]);
  expect(labelsOf(await box.json('ratings')).filter((label: string) => stderr.includes(label))).toHaveLength(3);
});

test.for<[string, BotName]>([
  ['mine', { base: 'mine' }],
  ['mine@3fa9c1d2:depth=3,to=a@b#2', { base: 'mine', version: '3fa9c1d2', params: 'depth=3,to=a@b', copy: '2' }],
  ['my bot#2 [50 ms a move, 9 nodes]', { base: 'my bot', copy: '2', conditions: '50 ms a move, 9 nodes' }],
  ['mine#7+', { base: 'mine', copy: '7+' }],
  ['a: b @ []#', { base: 'a: b @ []#' }],
])('the name %s is taken apart and put together', ([text, parts]) => {
  expect({ ...parseName(text) }).toEqual(parts);
  expect(formatName(parts)).toBe(text);
});

test('a version that has only played with other parameters is entered with its defaults', async () => {
  const own = sandbox();
  await own.ok(`run ${own.bot('mine', '', { fields: 'params: { depth: { default: 1 } },' })}:depth=2 random --games 2`);
  const { hash } = (await own.records())[0].bots[0];
  await own.ok(`run MINE@${hash.slice(0, 5)} random --games 2`);
  expect((await own.records('--run 2'))[0].bots[0]).toEqual({ hash, params: { depth: 1 } });
});

const gamesByBot = async (own: Sandbox) =>
  Object.fromEntries((await own.json('ratings')).pools[0].ratings.map(({ bot, games }: any) => [bot, games]));

test.for(['copy', 'scratch'])('a second entry named %s has only its own games', async (name) => {
  const own = sandbox();
  await own.ok('run level1 greedy --games 10');
  await own.ok(`run level1 level1:name=${name} --games 4`);
  await own.ok(`run level1:name=${name} greedy --games 2`);
  expect(await gamesByBot(own)).toEqual({ level1: 14, greedy: 12, [name]: 6 });
  expect((await own.json(`delete --bot ${name} --yes`)).games).toBe(6);
  expect(await gamesByBot(own)).toEqual({ level1: 10, greedy: 10 });
});

test('of two entries with given names, neither takes over the games of their bot', async () => {
  const own = sandbox();
  await own.ok('run level1 greedy --games 10');
  await own.ok('run level1:name=a level1:name=b --games 4');
  expect(await gamesByBot(own)).toEqual({ level1: 10, greedy: 10, a: 4, b: 4 });
});

test('two spellings of one setting that meet keep their own games', async () => {
  const own = sandbox();
  const bot = own.bot('mine', '', { fields: 'params: { a: { default: 1 }, b: { default: 1 } },' });
  await own.ok(`run ${bot}:b=1 greedy --games 10`);
  await own.ok(`run ${bot}:a=1 ${bot}:b=1 --games 4`);
  expect(await gamesByBot(own)).toEqual({ 'mine:a=1': 4, 'mine:b=1': 14, greedy: 10 });
});

test('a bot that is only renamed keeps its rating, and deleting the new name spares its other games', async () => {
  const own = sandbox();
  await own.ok('run level1 greedy --games 10');
  await own.ok('run level1:name=renamed greedy --games 4');
  expect(await gamesByBot(own)).toEqual({ renamed: 14, greedy: 14 });
  expect((await own.json('delete --bot renamed --yes')).games).toBe(4);
});

test.for(['merge old.db', 'import old.jsonl --game ./old.ts'])(
  'after "%s", a bare name and a game still mean the versions that were played last',
  async (command) => {
    const own = sandbox();
    const play = async (version: number, db: string) => {
      const game = stonesGame(own, { play: `if (move === ${version + 5}) throw 0;`, file: version ? 'new' : 'old' });
      await own.ok(`run ${own.bot('mine', `log(${version});`)} random --games 2 --game ${game} --db ${db}`);
    };
    await play(0, 'old.db');
    await play(1, 'results/arena.db');
    await own.ok('export --db old.db --out old.jsonl');
    await own.ok(command);
    expect((await own.json('resume --games 4')).run).toBe(1);
    await own.ok('run mine random --games 2 --game stones');
    const [[first], [last]] = [await own.records('--run 1'), await own.records('--run 3')];
    expect([last.gameHash, last.bots]).toEqual([first.gameHash, first.bots]);
  },
);
