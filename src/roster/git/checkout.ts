// Writes a commit out apart from the working tree, with an index of its own, so that nothing in it leads to today's files.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { attempt } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { entriesIn, git, gitIfAny } from './git.ts';
import { ancestorsOf, isInside, isInstalled } from './paths.ts';

const PACKAGES = 'node_modules';
const SUBMODULE_MODE = '160000';
const LINK_MODE = '120000';

export interface Checkout {
  /** The top folders of the repository, and of this copy. */
  readonly root: string;
  readonly tree: string;
  readonly commit: string;
}

/** Where git converts line ends, a file gets those that it has in the working tree, so that equal text is equal code. */
function copyLineEnds(root: string, target: string): void {
  const convertsAll = (gitIfAny(root, ['config', 'core.autocrlf']) ?? 'false') !== 'false';
  for (const entry of entriesIn(git(root, ['ls-files', '-z', '--eol']))) {
    const [, ends, attributes, path] = /^i\/lf +w\/(lf|crlf) +attr\/(.*?)\t(.*)$/s.exec(entry) ?? [];
    const isConverted = attributes?.startsWith('text') || (convertsAll && attributes?.trim() === '');
    if (!isConverted || (ends === 'lf' && !attributes.includes('crlf')) || !isFile(join(target, path))) continue;
    const text = readFileSync(join(target, path), 'latin1');
    writeFileSync(join(target, path), text.replaceAll(/\r?\n/g, ends === 'lf' ? '\n' : '\r\n'), 'latin1');
  }
}

/** Rewrites a link, so that one into the repository leads to the commit's file, and one out of it keeps its goal. */
function redirectLink(path: string, root: string, target: string): void {
  const link = join(target, path);
  if (!lstatSync(link).isSymbolicLink()) return;
  const goal = resolve(root, dirname(path), readlinkSync(link));
  rmSync(link);
  symlinkSync(isInside(root, goal) ? relative(join(root, dirname(path)), goal) || '.' : goal, link);
}

/** Writes a commit's files, with those of its submodules, and returns their paths. A submodule without a clone is listed as one path. */
function writeCommit(root: string, commit: string, target: string, index: string): string[] {
  const env = { GIT_INDEX_FILE: index };
  git(root, ['read-tree', commit], env);
  git(root, ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf', 'checkout-index', '--all', `--prefix=${target}/`], env);
  copyLineEnds(root, target);
  return entriesIn(git(root, ['ls-tree', '-rz', commit])).flatMap((line) => {
    const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) as string[];
    if (mode === LINK_MODE) redirectLink(path, root, target);
    if (mode !== SUBMODULE_MODE || !existsSync(join(root, path, '.git'))) return [path];
    return writeCommit(join(root, path), object, join(target, path), index).map((each) => join(path, each));
  });
}

export function packageNameIn(folder: string): unknown {
  return attempt(() => (JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { name?: unknown }).name);
}

/** Links what is installed. A link into the repository, as in a workspace, gets the commit's package of that name. */
function linkPackages(installed: string, target: string, checkout: Checkout, own: ReadonlyMap<unknown, string>): void {
  if (!existsSync(installed)) return;
  mkdirSync(target, { recursive: true });
  const { root, tree } = checkout;
  const taken = new Set(readdirSync(target));
  for (const name of readdirSync(installed)) {
    const [source, link] = [join(installed, name), join(target, name)];
    if (name.startsWith('@') || name === '.bin') linkPackages(source, link, checkout, own);
    if (name.startsWith('@') || name === '.bin' || taken.has(name) || !existsSync(source)) continue;
    const real = realpathSync(source);
    if (!isInside(root, real) || isInstalled(relative(root, real))) {
      symlinkSync(real, link, 'junction');
      continue;
    }
    const [packageName, samePlace] = [packageNameIn(real), join(tree, relative(root, real))];
    const then = packageNameIn(samePlace) === packageName ? samePlace : own.get(packageName);
    if (then !== undefined && existsSync(then)) symlinkSync(relative(target, then), link, 'junction');
    else {
      // Node would otherwise search on in the folders above, and find today's.
      mkdirSync(link);
      writeFileSync(join(link, 'package.json'), '{"exports":{}}');
    }
  }
}

/** Writes the commit into `tree`, and the packages installed above the repository beside that. Returns the commit's files. */
export function checkOut(checkout: Checkout): string[] {
  const { root, tree, commit } = checkout;
  const outside = dirname(tree);
  const files = writeCommit(root, commit, tree, join(outside, 'index'));
  const packages = files.filter((file) => basename(file) === 'package.json').map((file) => join(tree, dirname(file)));
  const own = new Map(packages.map((folder) => [packageNameIn(folder), folder]));
  const folders = new Set(['.', ...files.flatMap(ancestorsOf)]);
  for (const path of folders) linkPackages(join(root, path, PACKAGES), join(tree, path, PACKAGES), checkout, own);
  for (const above of ancestorsOf(root)) linkPackages(join(above, PACKAGES), join(outside, PACKAGES), checkout, own);
  return files;
}
