import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { commitAll, git } from '../support/git.ts';

const BOT = 'repo/my bots/deep/teller';

/** A bot that tells, in its note, the version of everything that it imports. */
function writeTeller(box: Sandbox, version: number) {
  box.write('repo/my bots/lib.ts', `export default ${version};`);
  box.write('repo/data/weights.json', `[${version}]`);
  box.write('repo/data/code.wasm', Uint8Array.of(0, 255, 13, 10, version));
  box.write('repo/packages/own/index.js', `export default ${version};`);
  return box.bot(BOT, 'report({ note: [lib, weights, bytes.join(""), own, installed, above].join(" ") });', {
    top: `import lib from '../lib.ts'; import weights from '../../data/weights.json'; import bytes from '../../data/code.wasm';
          import own from '@team/own'; import installed from 'installed'; import above from 'above';`,
  });
}

async function noteOf(box: Sandbox, spec: string) {
  return (await box.json(['think', spec])).note;
}

describe('a bot at a git revision', () => {
  test('has the imports, data and workspace packages of that time, and leaves the working tree alone', async () => {
    const box = sandbox();
    const repo = box.path('repo');
    box.write('repo/.gitignore', 'node_modules');
    box.write('repo/node_modules/installed/index.js', 'export default "installed";');
    box.write('node_modules/above/index.js', 'export default "above";');
    mkdirSync(box.path('repo/node_modules/@team'));
    symlinkSync('../../packages/own', box.path('repo/node_modules/@team/own'));
    const bot = writeTeller(box, 1);
    commitAll(repo);
    git(repo, 'tag', 'release/1');
    writeTeller(box, 2);
    commitAll(repo);

    await box.ok(['run', bot, `${bot}@HEAD`, '--games', '2']);
    const [{ bots }] = await box.records();
    expect(bots[1].hash).toBe(bots[0].hash);

    writeTeller(box, 3);
    mkdirSync(box.path('scratch'));
    box.env.TMPDIR = box.path('scratch');
    const state = () => [git(repo, '--no-optional-locks', 'status', '--short'), readFileSync(`${repo}/.git/index`)];
    const before = state();
    expect(await noteOf(box, bot)).toBe('3 3 025513103 3 installed above');
    expect(await noteOf(box, `${bot}@HEAD`)).toBe('2 2 025513102 2 installed above');
    expect(state()).toEqual(before);
    expect(readdirSync(box.path('scratch'))).toEqual([]);

    rmSync(box.path('repo/my bots'), { recursive: true });
    expect(await noteOf(box, `${bot}@release/1:name=old`)).toBe('1 1 025513101 1 installed above');
  });

  test('has its submodules as they were', async () => {
    const box = sandbox();
    box.write('shared/value.ts', 'export default "old";');
    commitAll(box.path('shared'));
    const bot = box.bot('repo/bot', 'report({ note: value });', { top: 'import value from "./shared/value.ts";' });
    git(box.path('repo'), 'init');
    git(box.path('repo'), 'submodule', 'add', box.path('shared'));
    commitAll(box.path('repo'));
    box.write('repo/shared/value.ts', 'export default "new";');
    expect(await noteOf(box, `${bot}@HEAD`)).toBe('old');
  });

  test('can be a program with a manifest, whose run can be extended later', async () => {
    const box = sandbox();
    const program = (note: string) =>
      box.write(
        'bot.cjs',
        `require('readline').createInterface({ input: process.stdin }).on('line', (line) =>
           console.log(JSON.stringify({ move: JSON.parse(line).legal[0], note: '${note}' })));`,
      );
    program('old');
    box.write('bot.yaml', 'command: node bot.cjs');
    commitAll(box.folder);
    program('new');
    await box.ok('run ./bot.yaml@HEAD random --games 2 --notes');
    await box.ok('resume --games 4');
    const notes = (await box.records()).at(-1)?.notes?.flatMap(({ note }) => note ?? []);
    expect(new Set(notes)).toEqual(new Set(['old']));
  });

  test('is refused with the cause', async () => {
    const box = sandbox();
    box.env.GIT_CEILING_DIRECTORIES = box.path('..');
    const bot = box.bot('bot', '', { top: 'import "./untracked.ts";' });
    expect(await box.refused(`think ${bot}@HEAD`)).toContain('git:');
    commitAll(box.folder);
    box.write('untracked.ts', '');
    expect(await box.refused(`think ${bot}@HAED`)).toMatch(/Unknown revision "HAED".*Did you mean "HEAD"/);
    expect(await box.refused(`think ${bot}@--all`)).toContain('Unknown revision');
    expect(await box.refused('think ./untracked.ts@HEAD')).toContain('has no file "untracked.ts"');
    expect(await box.refused(`think ${bot}@HEAD`)).toMatch(/^HEAD:bot\.ts:2:\d+: Could not resolve/m);
  });
});
