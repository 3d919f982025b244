import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Rng } from '../../src/games/rng.ts';
import { Outcomes } from '../../src/match/outcomes.ts';
import { CommitLog } from '../../src/roster/git/log.ts';
import { judgeDrop, LOOKS, sureLevel } from '../../src/stats/drops.ts';
import { HeadToHead } from '../../src/stats/head-to-head.ts';
import { renderHistory } from '../../src/text/history.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { shellProgram, skilledBot } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';

function commit(box: Sandbox, subject: string, write: () => unknown) {
  box.write('.gitignore', 'results');
  write();
  return commitAll(box.folder, subject);
}

test('rates each commit that changed the bot, names the drop, and then plays only what is missing', async () => {
  const box = sandbox();
  const helped = () => skilledBot(box, 'old', 'skill', 0, "import skill from './skill.ts';");
  commit(box, 'Before the bot', () => box.write('skill.ts', 'export default 0.9;'));
  const commits = [
    commit(box, 'Start', helped),
    commit(box, 'Tweak a helper that is gone today', () => box.write('skill.ts', 'export default 0.91;')),
    commit(box, 'Explain', () => box.write('README.md', 'It plays.')),
    commit(box, 'Rename', () => git(box.folder, 'mv', 'old.ts', 'bot.ts')),
    commit(box, 'Break <b>it</b>', () => box.write('bot.ts', 'export default {')),
    commit(box, 'Mend', () => skilledBot(box, 'bot', 0.91, 1)),
    commit(box, 'Ruin', () => skilledBot(box, 'bot', 0.7)),
  ];
  const command = 'history ./bot.ts --games 100 --seed 1';
  const first = await box.json(command);
  expect(first.versions.map((each: any) => [each.commit, each.subject])).toEqual([
    [commits[0], 'Start'],
    [commits[1], 'Tweak a helper that is gone today'],
    [commits[5], 'Mend'],
    [commits[6], 'Ruin'],
  ]);
  expect(first).toMatchObject({
    drops: [commits[6]],
    undecided: [],
    skipped: [{ commit: commits[4], problem: expect.stringContaining('bot.ts:1') }],
  });
  expect(first.versions.map(({ low, high }: any) => low <= 0 && high >= 0)).toEqual([true, true, true, false]);
  expect(await box.json(command)).toMatchObject({ games: 0, versions: first.versions });

  skilledBot(box, 'bot', 1);
  const edited = await box.json(command);
  expect([edited.games, edited.versions.at(-1)]).toMatchObject([100, { commit: null, subject: 'Uncommitted edits' }]);
  const early = new CommitLog(box.path('bot.ts'), `${commits[0]}..${commits[1]}`);
  expect(early.commits.map(({ file }) => file)).toEqual(['old.ts', 'old.ts']);
  expect(await box.refused(`${command} --revisions HEAD..HEAD~2`)).toContain('write HEAD~2..HEAD');
  const text = await box.ok(`${command} --revisions ${commits[5]}..${commits[6]}`);
  expect(text).toMatch(/\|.*o.*\| Mend\n.*\|-*X-* +\| Ruin\n[^]*Strength surely fell at \w{8}: Ruin/);
  expect((await box.json('ratings --latest')).pools[0].ratings.find(({ bot }: any) => bot === 'bot').hash).toBe(
    edited.versions.at(-1).hash,
  );
});

test('a version that only forfeits is a drop, once, and hides none behind it', async () => {
  const box = sandbox();
  const writes = [
    () => skilledBot(box, 'bot', 1),
    () => box.bot('bot', 'throw 1;'),
    () => box.bot('bot', 'throw 2;'),
    () => skilledBot(box, 'bot', 0.2),
  ];
  const commits = writes.map((write) => commit(box, 'Change', write));
  expect(await box.json('history bot.ts --games 60')).toMatchObject({ drops: [commits[1], commits[3]], forfeits: 40 });
});

test('takes a program, and names a shallow clone as the cause', async () => {
  const [box, clone] = [sandbox(), sandbox()];
  box.usesHosts = true;
  box.write('bot/bot.yaml', 'command: sh bot.sh');
  const commits = ['', 'move=none'].map((body) =>
    commit(box, 'Change', () => shellProgram(box, { file: 'bot/bot.sh', body })),
  );
  expect((await box.json('history bot/bot.yaml --games 30')).drops).toEqual([commits[1]]);
  git(clone.folder, 'clone', '--depth', '1', `file://${box.folder}`, '.');
  expect(await clone.refused('history bot/bot.yaml')).toContain('The clone is shallow');
});

test('over 200 commits it samples, and narrows down to the one', async () => {
  const box = sandbox();
  git(box.folder, 'init', '--initial-branch', 'main');
  const commits = Array.from({ length: 202 }, (_, at) => {
    const text = `${box.read(skilledBot(box, 'bot', at < 101 ? 1 : 0.2, Math.floor(at / 99)))}// ${at}`;
    return `commit refs/heads/main\ncommitter T <t@example.com> 1 +0000\ndata <<.\n${at}\n.\nM 644 inline bot.ts\ndata <<.\n${text}\n.\n`;
  });
  execFileSync('git', ['fast-import', '--quiet'], { cwd: box.folder, input: commits.join('') });
  const { versions, drops, notices } = await box.json('history bot.ts --games 60 --seed 1');
  expect(versions.filter((each: any) => drops.includes(each.commit)).map(({ subject }: any) => subject)).toEqual([
    '101',
  ]);
  expect(notices[0]).toMatch(/^This is a sample: 1\d\d of the 202 commits/);
});

test.for([
  ['all different', Infinity],
  ['from six lines', 6],
] as const)(
  'among 30 equal versions, with openings %s, at most one history in twenty has a false alarm',
  ([, openings]) => {
    const [rng, z, bots] = [new Rng(1), sureLevel(29), Int32Array.of(0, 1)];
    const isFalseAlarm = () => {
      const comparison = new HeadToHead(0, 2);
      const luck = Array.from({ length: 6 }, () => (openings === 6 ? rng.float() : 0.5));
      const outcomes = new Outcomes(1, 2);
      for (let look = 0; look < LOOKS; look++) {
        for (let round = comparison.games / 2; round < 20 * 2 ** look; round++) {
          for (let game = 0; game < 2; game++) {
            outcomes.entries.set([0, 1]);
            outcomes.ranks.set(rng.float() < luck[round % 6] ? [1, 2] : [2, 1]);
            [outcomes.openings[0], outcomes.lines[0]] = [round % openings, rng.int(2 ** 30)];
            comparison.pass.addGame(outcomes, 0, bots);
          }
          comparison.pass.endRound();
        }
        const { finding, isUsedUp } = judgeDrop(comparison, z);
        if (finding !== 'doubt' || isUsedUp) return finding === 'drop';
      }
      return false;
    };
    const histories = Array.from({ length: 200 }, () => Array.from({ length: 29 }, isFalseAlarm).includes(true));
    expect(histories.filter(Boolean).length).toBeLessThanOrEqual(10);
  },
);

test("the chart's axis reaches a rating that is a bound", () => {
  const versions = [
    { commit: 'a', subject: 'Even', elo: 0, low: -50, high: 50, bound: null, change: null },
    { commit: 'b', subject: 'Unbeaten', elo: 700, low: 400, high: 2000, bound: 'lower', change: null },
  ];
  const text = renderHistory({ versions, drops: [], skipped: [], notices: [], forfeitsByBot: [] } as any, 'table');
  expect(text).toMatch(/Elo +-50 +700\n.*\nb +\| {21}-{14}>\|/);
});
