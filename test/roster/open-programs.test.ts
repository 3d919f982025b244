// What a program is made of, what is built for it, and what it gets at a revision.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { sandbox, type Sandbox } from '../support/arena.ts';
import { hashOf, shellProgram } from '../support/bots.ts';
import { commitAll, git } from '../support/git.ts';

const logOf = async (box: Sandbox, spec: string) => (await box.json(['think', spec])).log.trim();
const isDirty = async (box: Sandbox, spec: string) => {
  await box.ok(['run', spec, 'random', '--games', '2']);
  const db = new Sqlite(box.path('results/arena.db'));
  const dirty = db.prepare('SELECT dirty FROM origins ORDER BY seen DESC').pluck().get();
  db.close();
  return dirty === 1;
};

/** A repository in the sandbox's own folder, with a submodule at `path` that holds `files`. */
function addSubmodule(box: Sandbox, path: string, files: Record<string, string>) {
  const upstream = sandbox();
  for (const [file, text] of Object.entries(files)) upstream.write(file, text);
  commitAll(upstream.folder);
  box.write('.gitignore', 'results\n*.out');
  git(box.folder, 'init');
  git(box.folder, 'submodule', 'add', upstream.folder, path);
}

describe("a program's hash", () => {
  test('covers what git tracks in its folder and its submodules, and what its sources name', async () => {
    const box = sandbox();
    shellProgram(box, { file: 'bot/bot.sh', top: '# cat ../common/book.txt' });
    const bot = box.write('bot/bot.yaml', 'command: sh bot.sh');
    const parts = ['bot/weights.json', 'bot/.hidden', 'bot/nets/inner.bin', 'common/book.txt'];
    addSubmodule(box, 'bot/nets', { 'inner.bin': '1' });
    for (const file of [...parts, 'common/other.txt']) box.write(file, '1');
    commitAll(box.folder);
    const hashes = new Set([await hashOf(box, bot)]);
    for (const file of [...parts, 'common/other.txt']) hashes.add((box.write(file, '2'), await hashOf(box, bot)));
    expect(hashes.size).toBe(1 + parts.length);
  });

  test("leaves out the arena's own files, though they are committed beside it", async () => {
    const box = sandbox();
    shellProgram(box);
    const bot = box.write('bot.yaml', 'command: sh bot.sh');
    commitAll(box.folder);
    const first = await hashOf(box, bot);
    box.bot('module');
    box.write('regress.yaml', 'bot: bot.yaml\nkind: golden\nfile: golden.jsonl\ngames: 2');
    box.write('ladder.json', JSON.stringify({ levels: [{ spec: 'bot.yaml', hash: first }] }));
    await box.ok('regress --update');
    await box.ok('replay 1 --out game.html');
    await box.ok('export --out games.csv');
    await box.ok('report');
    expect(await hashOf(box, bot)).toBe(first);
    commitAll(box.folder);
    expect(await hashOf(box, bot)).toBe(first);
  });

  test.for([
    ['bot.py', 'import os, engine as e', '__init__.py'],
    ['bot.py', 'from engine.search import best', '__init__.py'],
    ['bot.js', "import best from '@own/engine/search.js';", 'package.json'],
  ])('covers the tracked package of %s: %s', async ([source, line, mark]) => {
    const box = sandbox();
    shellProgram(box, { file: 'bot/bot.sh' });
    box.write(`bot/${source}`, line);
    box.write(`src/engine/${mark}`, '{"name":"@own/engine"}');
    box.write(`src/other/${mark}`, '{"name":"other"}');
    const bot = box.write('bot/bot.yaml', 'command: sh bot.sh');
    const hashWith = (file: string) => (box.write(file, ''), commitAll(box.folder), hashOf(box, bot));
    const first = await hashWith('src/engine/a.bin');
    expect(await hashWith('src/other/b.bin')).toBe(first);
    expect(await hashWith('src/engine/b.bin')).not.toBe(first);
  });

  test('covers a file that a parameter names', async () => {
    const box = sandbox();
    shellProgram(box);
    box.write('bot.yaml', 'command: sh bot.sh\nparams: { net: { default: none } }');
    const hashWith = (text: string) => (box.write('a.bin', text), hashOf(box, 'bot.yaml:net=a.bin'));
    expect(await hashWith('1')).not.toBe(await hashWith('2'));
  });
});

test('what is left out of a folder is left out above the working folder too', async () => {
  const box = sandbox();
  shellProgram(box, { file: 'bot/bot.sh' });
  box.write('bot/bot.yaml', 'command: sh bot.sh\nfiles: [../lib]');
  for (const file of ['lib/a.py', 'lib/__pycache__/a.pyc']) box.write(file, '');
  expect((await box.json('check bot/bot.yaml --game duel')).files).toEqual(['../lib/a.py', 'bot.sh']);
  const club = sandbox();
  for (const file of ['one', 'one.test', 'vite.config']) club.bot(file);
  const { bots } = await box.json(['bots', `../${club.folder.split('/').at(-1)}/*.ts`]);
  expect(bots.map(({ name }) => name)).toEqual(['one']);
});

describe('a build', () => {
  function writeMade(box: Sandbox, source: string) {
    shellProgram(box, { file: 'bot/body.sh' });
    box.write('bot/Makefile', `made.out:\n\techo "echo $$(cat ${source}) >&2" | cat - body.sh > made.out\n`);
    return box.write('bot/bot.yaml', 'build: make\ncommand: sh made.out');
  }

  test('runs again after a submodule elsewhere in the repository is bumped', async () => {
    const box = sandbox();
    addSubmodule(box, 'vendor', { 'word.txt': 'old' });
    const bot = writeMade(box, '../vendor/*.txt');
    commitAll(box.folder);
    expect(await logOf(box, bot)).toBe('old');
    const first = await hashOf(box, bot);
    box.write('vendor/word.txt', 'new');
    commitAll(box.path('vendor'));
    commitAll(box.folder);
    expect([await logOf(box, bot), await logOf(box, `${bot}@HEAD~1`)]).toEqual(['new', 'old']);
    expect(await hashOf(box, bot)).not.toBe(first);
  });

  test.for(['word.dat', '../data/word.dat'])('makes a new version after an edit to %s, outside git', async (file) => {
    const box = sandbox();
    const bot = writeMade(box, file);
    const versionWith = async (word: string) => {
      box.write(`bot/${file}`, word);
      expect(await logOf(box, bot)).toBe(word);
      return hashOf(box, bot);
    };
    expect(await versionWith('old')).not.toBe(await versionWith('new'));
  });

  test('that a git hook starts leaves the pending commit alone, and so does the program', async () => {
    const box = sandbox();
    const meddle = 'git init -q $$.out && git -C $$.out read-tree --empty';
    shellProgram(box, { top: meddle });
    box.write('bot.yaml', `build: ${meddle}\ncommand: sh bot.sh`);
    commitAll(box.folder);
    const index = readFileSync(box.path('.git/index'));
    Object.assign(box.env, { GIT_INDEX_FILE: box.path('.git/index'), GIT_DIR: box.path('.git') });
    await box.ok('run bot.yaml bot.yaml@HEAD --games 2');
    expect(readFileSync(box.path('.git/index')).equals(index)).toBe(true);
  });
});

describe('an edited bot is not stored as its commit', () => {
  const EDITS: Record<string, (box: Sandbox) => void> = {
    'inside a submodule': (box) => box.write('lib/value.ts', 'export default 2;'),
    'under GIT_LITERAL_PATHSPECS': (box) => {
      box.env.GIT_LITERAL_PATHSPECS = '1';
      box.write('one.ts', 'export default 3;');
    },
    'where git was told not to look': (box) => {
      git(box.folder, 'update-index', '--assume-unchanged', 'one.ts');
      box.write('one.ts', 'export default 3;');
    },
    'through a link that leads elsewhere now': (box) => {
      rmSync(box.path('link.ts'));
      symlinkSync('two.ts', box.path('link.ts'));
    },
  };

  test.for(Object.entries(EDITS))('%s', async ([, edit]) => {
    const box = sandbox();
    addSubmodule(box, 'lib', { 'value.ts': 'export default 1;' });
    for (const name of ['one', 'two']) box.write(`${name}.ts`, `export default '${name}';`);
    symlinkSync('one.ts', box.path('link.ts'));
    const bot = box.bot('bot', 'log(a, b);', { top: "import a from './lib/value.ts'; import b from './link.ts';" });
    box.write('notes.md', 'old');
    commitAll(box.folder);
    box.write('notes.md', 'new');
    expect(await isDirty(box, bot)).toBe(false);
    edit(box);
    expect(await isDirty(box, bot)).toBe(true);
  });
});

describe("a bot at a revision never gets today's files", () => {
  const ANSWER =
    'for line in sys.stdin:\n    print(json.dumps({"move": json.loads(line)["legal"][0], "note": engine.WORD}), flush=True)\n';
  const finder = (folder: string) =>
    `import sys, importlib.util as u; sys.meta_path.append(type('F', (), {'find_spec': staticmethod(lambda name, *_, u=u: u.spec_from_file_location(name, '${folder}/engine/__init__.py') if name == 'engine' else None)}))`;

  test.for([
    ['an editable install that adds a path', (folder: string) => folder],
    ['an editable install with a finder', finder],
    ['an inherited PYTHONPATH', undefined],
  ] as const)('through %s', async ([, line]) => {
    const box = sandbox();
    box.write('.gitignore', 'venv\n__pycache__');
    execFileSync('python3', ['-m', 'venv', '--without-pip', box.path('venv')]);
    const python = box.path('venv/bin/python');
    const packages = execFileSync(python, ['-c', 'import site; print(site.getsitepackages()[0])']).toString().trim();
    if (line) box.write(`${packages.slice(box.folder.length)}/engine.pth`, `${line(box.path('src'))}\n`);
    else box.env.PYTHONPATH = box.path('src');
    box.write('bot/bot.py', `import json, sys, engine\n${ANSWER}`);
    box.write('bot/bot.yaml', `command: ${line === finder ? python : '../venv/bin/python'} bot.py`);
    box.write('src/engine/__init__.py', 'from .words import WORD');
    box.write('src/engine/words.py', 'WORD = "old"');
    commitAll(box.folder);
    box.write('src/engine/words.py', 'WORD = "today"');
    await box.ok('run bot/bot.yaml bot/bot.yaml@HEAD --games 2 --notes --opening-plies 0');
    const [{ notes }] = await box.records();
    expect([notes![0].note, notes![1].note]).toEqual(['today', 'old']);
  });

  test('through the top of its repository, as git or a search for .git finds it', async () => {
    const box = sandbox();
    const top = `cat "$(git rev-parse --show-toplevel)/word" >&2; until [ -d .git ]; do cd ..; done; cat word >&2`;
    shellProgram(box, { file: 'bot/bot.sh', top });
    box.write('bot/bot.yaml', 'command: sh bot.sh');
    box.write('word', 'old\n');
    commitAll(box.folder);
    box.write('word', 'today\n');
    expect(await logOf(box, 'bot/bot.yaml@HEAD')).toBe('old\nold');
  });

  test('through a workspace package that has moved, or that it did not have', async () => {
    const box = sandbox();
    box.write('.gitignore', 'node_modules');
    box.write(
      'bot/bot.cjs',
      "console.error(require('own')); process.stdin.on('data', () => console.log('{\"move\":\"a1-a4\"}'));",
    );
    box.write('bot/bot.yaml', 'command: node bot.cjs');
    const module = box.bot('module', 'log(own);', { top: "import own from 'own';" });
    commitAll(box.folder);
    box.write('packages/old/package.json', '{"name":"own"}');
    box.write('packages/old/index.js', 'module.exports = "old";');
    commitAll(box.folder);
    renameSync(box.path('packages/old'), box.path('packages/new'));
    box.write('packages/new/index.js', 'module.exports = "today";');
    mkdirSync(box.path('node_modules'));
    symlinkSync('../packages/new', box.path('node_modules/own'));
    expect([await logOf(box, 'bot/bot.yaml@HEAD'), await logOf(box, `${module}@HEAD`)]).toEqual(['old', 'old']);
    expect(await box.refused(`bots ${module}@HEAD~1`)).toContain('Could not resolve "own"');
    expect((await box.run('think bot/bot.yaml@HEAD~1')).stdout).not.toContain('today');
  });

  test('through a full path in its code', async () => {
    const box = sandbox();
    box.write('word.json', '1');
    const module = box.bot('module', 'log(word);', { top: `import word from '${box.path('word.json')}';` });
    shellProgram(box, { top: `cat ${box.path('word.json')} >&2` });
    box.write('bot.yaml', 'command: sh bot.sh');
    commitAll(box.folder);
    for (const bot of [module, 'bot.yaml']) expect(await box.refused(`bots ${bot}@HEAD`)).toContain("which is today's");
  });

  test('nor a git-lfs pointer in place of its weights', async () => {
    const box = sandbox();
    box.write('net.bin', `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 5\n`);
    shellProgram(box);
    const bots = [
      box.bot('imports', 'log(net);', { top: "import net from './net.bin';" }),
      box.bot('reads', '', { top: "import fs from 'node:fs'; JSON.parse(fs.readFileSync('net.bin', 'utf8'));" }),
      box.write('bot.yaml', 'command: sh bot.sh'),
    ];
    commitAll(box.folder);
    box.write('net.bin', '[1,2]');
    for (const bot of bots) expect(await box.refused(`bots ${bot}@HEAD`)).toContain('"net.bin" is a git-lfs pointer');
  });
});

test('resume restores a kept checkout in a linked worktree', async () => {
  const [main, box] = [sandbox(), sandbox()];
  shellProgram(main);
  main.write('bot.yaml', 'command: sh bot.sh');
  commitAll(main.folder);
  git(main.folder, 'worktree', 'add', box.path('linked'));
  await box.ok('run linked/bot.yaml@HEAD random --games 2');
  rmSync(main.path('.git/worktrees/linked/triangle-arena'), { recursive: true });
  await box.ok('resume --games 4');
  expect(await box.records()).toHaveLength(4);
});

test("a commit's subject is read whatever encoding git is set to print", async () => {
  const box = sandbox();
  const bot = box.bot('bot');
  commitAll(box.folder, 'Größe ändern');
  git(box.folder, 'config', 'i18n.logOutputEncoding', 'ISO-8859-1');
  await box.ok(`run ${bot}@HEAD random --games 2`);
  expect(await box.ok('bots --json')).toContain('Größe ändern');
});
