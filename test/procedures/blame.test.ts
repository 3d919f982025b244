// `history` names the commit that changed the bot, also where git's log does not show it.
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CommitLog } from '../../src/roster/git/log.ts';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { shellProgram, skilledBot } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';

const HISTORY = 'history bot.ts --games 60 --seed 1';

function commit(box: Sandbox, subject: string, write: () => unknown = () => box.write('README.md', subject)) {
  box.write('.gitignore', 'results');
  write();
  return commitAll(box.folder, subject);
}

const subjectsOf = (commits: readonly { subject: string }[]) => commits.map(({ subject }) => subject);

/** Each makes "skill" lead to one of two files that are there all along. */
const WAYS: Record<string, (box: Sandbox) => { from: string; choose: (skill: string) => unknown }> = {
  'a submodule bump': (box) => {
    const library = sandbox();
    const commits: Record<string, string> = {};
    for (const name of ['good', 'bad'])
      commits[name] = commit(library, name, () => library.write('skill.ts', box.read(`${name}.ts`)));
    git(box.folder, 'init');
    git(box.folder, 'submodule', 'add', library.folder, 'lib');
    return { from: './lib/skill.ts', choose: (name) => git(box.path('lib'), 'checkout', commits[name]) };
  },
  'a retargeted link': (box) => ({
    from: './skill.ts',
    choose(name) {
      rmSync(box.path('skill.ts'), { force: true });
      symlinkSync(`${name}.ts`, box.path('skill.ts'));
    },
  }),
  'a change of tsconfig paths': (box) => ({
    from: 'skill',
    choose: (name) =>
      box.write('tsconfig.json', JSON.stringify({ compilerOptions: { paths: { skill: [`./${name}.ts`] } } })),
  }),
};

test.for(Object.keys(WAYS))('%s is blamed, and no commit after it', async (way) => {
  const box = sandbox();
  box.write('good.ts', 'export default 1;');
  box.write('bad.ts', 'export default 0.1;');
  const { from, choose } = WAYS[way](box);
  skilledBot(box, 'bot', 'skill', 0, `import skill from '${from}';`);
  commit(box, 'Start', () => choose('good'));
  commit(box, 'Explain');
  const ruin = commit(box, 'Ruin', () => choose('bad'));
  commit(box, 'Explain more');
  commit(box, 'Explain it all');
  expect((await box.json(HISTORY)).drops).toEqual([ruin]);
  commit(box, 'Comment', () => box.write('bot.ts', `${box.read('bot.ts')}// It plays.`));
  const { drops, versions, games } = await box.json(HISTORY);
  expect([drops, subjectsOf(versions), games]).toEqual([[ruin], ['Start', 'Ruin'], 0]);
});

test("a commit that changes only what a program reads from outside its folder is blamed, and not the program's next", async () => {
  const box = sandbox();
  box.write('bot/bot.yaml', 'command: sh bot.sh');
  const program = (end: string) =>
    shellProgram(box, {
      file: 'bot/bot.sh',
      top: 'read -r mood < "../$(echo mood)s"',
      body: '[ $mood = bad ] && move=pass',
      end,
    });
  program('');
  commit(box, 'Start', () => box.write('moods', 'good\n'));
  const ruin = commit(box, 'Ruin', () => box.write('moods', 'bad\n'));
  commit(box, 'Explain');
  commit(box, 'Comment', () => program('# It plays.'));
  expect((await box.json('history bot/bot.yaml --game trigony --size 3x2 --games 40 --seed 1')).drops).toEqual([ruin]);
});

test('a range from a branch that has moved on blames no commit for what that branch gained', async () => {
  const box = sandbox();
  const fork = commit(box, 'Start', () => skilledBot(box, 'bot', 0.1));
  const gain = commit(box, 'Gain', () => skilledBot(box, 'bot', 1));
  git(box.folder, 'checkout', '-b', 'feature', fork);
  commit(box, 'Tweak', () => skilledBot(box, 'bot', 0.1, 1));
  const { drops, versions } = await box.json(`${HISTORY} --revisions ${gain}..feature`);
  expect([drops, subjectsOf(versions)]).toEqual([[], ['Start', 'Tweak']]);
});

test("a file's past goes through renames and a deletion, but into no other bot's", () => {
  const box = sandbox();
  const pastOf = (file: string) => new CommitLog(box.path(file)).commits.map((each) => `${each.subject}: ${each.file}`);
  commit(box, 'Start', () => skilledBot(box, 'first', 1));
  commit(box, 'Rename', () => git(box.folder, 'mv', 'first.ts', 'second.ts'));
  commit(box, 'Copy', () => cpSync(box.path('second.ts'), box.path('copy.ts')));
  expect(pastOf('copy.ts')).toEqual(['Copy: copy.ts']);
  commit(box, 'Take the old name', () => box.write('first.ts', 'Another bot'));
  expect(pastOf('first.ts')).toEqual(['Take the old name: first.ts']);
  commit(box, 'Lose', () => rmSync(box.path('first.ts')));
  commit(box, 'Restore', () => box.write('first.ts', 'Another bot'));
  expect(pastOf('first.ts')).toHaveLength(3);
  git(box.folder, 'checkout', '-b', 'side');
  commit(box, 'Move', () => git(box.folder, 'mv', 'second.ts', 'third.ts'));
  git(box.folder, 'checkout', '-');
  git(box.folder, 'merge', '--no-ff', '--message', 'Merge', 'side');
  expect(pastOf('third.ts').toSpliced(2, 3)).toEqual([
    'Start: first.ts',
    'Rename: second.ts',
    'Restore: second.ts',
    'Merge: third.ts',
  ]);
});
