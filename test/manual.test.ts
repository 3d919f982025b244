import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import MarkdownIt from 'markdown-it';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { REFERENCE_FILE, referenceText } from '../scripts/lib/reference.ts';
import { packagePath } from '../src/files/package.ts';
import { CLI, sandbox, until, type Sandbox } from './support/arena.ts';

const PAGES = [
  'README.md',
  ...readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? [`docs/${name}`] : [])),
];
/** These install, build or test the clone that the tests run in. */
const SETS_UP = /^npm (start|test|link)\b/;

const tokensOf = (file: string) => new MarkdownIt().parse(readFileSync(file, 'utf8'), {});

/** As GitHub makes them from the headings. */
function anchorsOf(file: string) {
  const headings = tokensOf(file).filter((_, at, tokens) => tokens[at - 1]?.type === 'heading_open');
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test.for(PAGES)('the links of %s lead somewhere', (page) => {
  const file = packagePath(page);
  const broken = tokensOf(file)
    .flatMap((token) => token.children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
    .map(String)
    .filter((link) => {
      if (/^https?:/.test(link)) return false;
      const [path, anchor] = link.split('#');
      const target = path === '' ? file : resolve(dirname(file), path);
      return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
    });
  expect(broken).toEqual([]);
});

test('the reference is up to date', async () => {
  expect(readFileSync(REFERENCE_FILE, 'utf8'), 'Run "npm run reference".').toBe(await referenceText());
});

/** An empty folder, `arena` on the PATH, and a git that knows its user. */
function newcomersFolder() {
  const box = sandbox();
  box.write('.bin/arena', `#!/bin/sh\nexec ${quote([process.execPath, CLI])} "$@"\n`);
  chmodSync(box.path('.bin/arena'), 0o755);
  box.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  box.env.GIT_CONFIG_GLOBAL = box.path('.gitconfig');
  box.env.PATH = [box.path('.bin'), dirname(process.execPath), process.env.PATH].join(delimiter);
  return box;
}

/** Returns what the line printed. A server is asked for its first page, and stopped as by Ctrl-C. */
async function runLine(box: Sandbox, line: string) {
  const serves = line.startsWith('arena serve');
  const { child, output, finished } = box.spawn('sh', ['-c', serves ? `exec ${line}` : line]);
  if (serves) {
    await until(() => output.stderr.includes('Ctrl-C') || child.exitCode !== null, 'the server');
    const page = await fetch(output.stdout.trim());
    if (!page.ok) throw new Error(`${line} answered with ${page.status}.`);
    child.kill('SIGINT');
  }
  const { status, stdout, stderr } = await finished;
  expect(status, `${line}\n${stdout}${stderr}`).toBe(serves ? 130 : 0);
  return stdout;
}

/** Leaves out the time that ends a row of ratings, and the widths of the columns. */
const steady = (text: string) =>
  text
    .replaceAll(/ [\d.]+$/gm, '')
    .replaceAll(/([ -])\1+/g, '$1')
    .trim();

test.for(['README.md', 'docs/guide.md'])('%s works as it is written', async (page) => {
  const box = newcomersFolder();
  let [prose, printed] = ['', ''];
  const shown: [output: string, excerpt: string][] = [];
  for (const { type, info, content } of tokensOf(packagePath(page))) {
    if (type === 'inline') prose = content;
    if (type !== 'fence') continue;
    if (info === 'sh') {
      for (const line of content.trim().split('\n')) if (!SETS_UP.test(line)) printed = await runLine(box, line);
    } else if (info === 'text') {
      shown.push([printed, content]);
    } else {
      const [, name] = /Save \w+ as\s`(.+)`:$/.exec(prose) ?? [];
      if (name === undefined) throw new Error(`No file is named for the block after: ${prose}`);
      box.write(name, content);
    }
  }
  expect(shown).not.toEqual([]);
  for (const [output, excerpt] of shown) expect(steady(output)).toContain(steady(excerpt));
});
