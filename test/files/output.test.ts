import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { writeFiles, writeOutput } from '../../src/files/output.ts';
import { CLI, sandbox, until, type Sandbox } from '../support/arena.ts';

const inShell = (box: Sandbox, script: string) => box.spawn('sh', ['-c', script, 'sh', process.execPath, CLI]).finished;

test('a write that fails leaves every earlier file, and no draft or new folder', async () => {
  const box = sandbox();
  for (const name of ['a', 'b']) box.write(name, 'yesterday');
  function* cut() {
    yield 'today';
    throw new Error('cut');
  }
  const outputs = [
    ['a', 'today'],
    ['new/c', 'today'],
    ['b', cut()],
  ] as const;
  await expect(writeFiles(outputs.map(([name, content]) => [box.path(name), content]))).rejects.toThrow('cut');
  expect([box.read('a'), box.read('b'), readdirSync(box.folder)]).toEqual(['yesterday', 'yesterday', ['a', 'b']]);
});

test('links, permissions, pipes and long names stay what they are', async () => {
  const box = sandbox();
  const long = 'n'.repeat(255);
  chmodSync(box.path(box.write('real/private', 'yesterday')), 0o600);
  symlinkSync('real/private', box.path('link'));
  symlinkSync('real/new', box.path('dangling'));
  execFileSync('mkfifo', [box.path('pipe')]);
  const piped = readFile(box.path('pipe'), 'utf8');
  for (const name of ['link', 'dangling', 'pipe', long]) await writeOutput(box.path(name), name);
  expect([...['real/private', 'real/new', long].map((name) => box.read(name)), await piped]).toEqual([
    'link',
    'dangling',
    long,
    'pipe',
  ]);
  expect([statSync(box.path('link')).mode & 0o777, lstatSync(box.path('pipe')).isFIFO()]).toEqual([0o600, true]);
  symlinkSync('loop', box.path('loop'));
  await expect(writeOutput(box.path('loop'), '')).rejects.toThrow(/Cannot write ".*loop"/);
});

test('a full disk cuts no export, bundle or report, and /dev/stdout is appended to', async () => {
  const box = sandbox();
  await box.ok('run random greedy --games 2000 --seed 1');
  const files = ['games.jsonl', 'games.csv.gz', 'opponents.js', 'opponents.d.ts', 'site/index.html', 'p.npz'];
  for (const name of files) box.write(`out/${name}`, 'yesterday');
  const commands = [
    'export --out out/games.jsonl',
    'export --out out/games.csv.gz',
    'export --positions --out out/p.npz',
    'bundle level3 --out out/opponents.js',
    'report --out out/site',
  ];
  // The limit on a file's size counts in 512 bytes, and leaves room for SQLite's shared memory.
  const { stderr } = await inShell(box, ['ulimit -f 80', ...commands.map((each) => `"$@" ${each}`)].join('\n'));
  expect(stderr.match(/EFBIG/g), stderr).toHaveLength(commands.length);
  expect(files.map((name) => box.read(`out/${name}`))).toEqual(files.map(() => 'yesterday'));
  expect(readdirSync(box.path('out'), { recursive: true, encoding: 'utf8' }).toSorted()).toEqual(
    [...files, 'site'].toSorted(),
  );

  await inShell(box, '"$@" export --limit 1 --out /dev/stdout >> out/games.jsonl');
  expect(box.read('out/games.jsonl')).toMatch(/^yesterday\{.*\}\n$/);
});

test.for(['p.jsonl', 'p.npz'])('Ctrl-C leaves the earlier %s, and no draft', async (name) => {
  const box = sandbox();
  await box.ok('run random random --games 5000');
  box.write(`out/${name}`, 'yesterday');
  const { child, finished } = box.start(`export --positions --symmetries --out out/${name}`);
  await until(() => readdirSync(box.path('out'), { recursive: true }).length > 2, 'a draft');
  child.kill('SIGINT');
  expect([(await finished).status, readdirSync(box.path('out')), box.read(`out/${name}`)]).toEqual([
    130,
    [name],
    'yesterday',
  ]);
});

test('no error of regress leaves an earlier pass', async () => {
  const box = sandbox();
  box.write('regress.yaml', 'kind: health\nbot: random');
  box.write('broken.yaml', 'kind: [');
  const files = ['out/summary.md', 'ci.xml', 'out/failure-1-1.html'];
  for (const mistake of ['broken.yaml', '--bot nobody.ts', '--db out', '--seed x', '--sed 1', '--seed 1 --seed 2']) {
    for (const name of files) box.write(name, 'Pass');
    await box.refused(`regress ${mistake} --out out --junit=ci.xml`);
    expect(
      files.filter((name) => existsSync(box.path(name))),
      mistake,
    ).toEqual([]);
  }
  box.write('results/regress/summary.md', 'Pass');
  await box.ok('regress --help');
  expect(box.read('results/regress/summary.md')).toBe('Pass');
});

test("users' text is text in a Markdown heading", async () => {
  const box = sandbox();
  const title = '<b>[x](y) *z*';
  await box.ok('new mine --as game');
  box.write('mine.ts', box.read('mine.ts').replace(/name: 'mine',/, `$& title: '${title}',`));
  box.write('C# ##', 'kind: health\nbot: random');
  const headingOf = async (args: string[]) =>
    new MarkdownIt({ html: true }).render(await box.ok([...args, '--output', 'markdown'])).split('\n')[0];
  expect(await headingOf('run random greedy --game mine.ts --games 2'.split(' '))).toContain('<h2>&lt;b&gt;[x](y) *z*');
  expect(await headingOf(['regress', 'C# ##'])).toBe('<h1>C# ##</h1>');
});
