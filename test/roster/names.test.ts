// Every name that the arena prints means one bot, and works wherever a bot is named.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Sandbox, sandbox } from '../support/arena.ts';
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
