// A bot as it was at a git revision. The commit is written out apart from the working tree, with an index of its own.
import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { didYouMean, InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import { entriesIn, git, gitIfAny, isShallow, rootOf } from './git.ts';

const PACKAGES = 'node_modules';
const SUBMODULE_MODE = '160000';
const LINK_MODE = '120000';
const KEPT = 'triangle-arena';

export interface RevisionRequest {
  readonly path: string;
  readonly revision: string;
  /** Keep the files afterwards, in the repository's .git folder. */
  readonly keepsFiles: boolean;
}

/** Where the bot's file lies as it was, among the other files of that time. */
export interface Checkout {
  readonly path: string;
  readonly commit: string;
  /** The top folders of the repository, and of this copy. */
  readonly root: string;
  readonly tree: string;
}

/** The file, and even its folder, may be gone from the working tree. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), relative(dirname(path), path));
}

function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

export function commitOf(root: string, revision: string): string {
  try {
    return git(root, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]);
  } catch {
    const names = git(root, ['for-each-ref', '--format=%(refname:short)']).split('\n');
    const hint = isShallow(root)
      ? ' The clone is shallow: fetch more history.'
      : didYouMean(revision, ['HEAD', ...names]);
    throw new InputError(`Unknown revision "${revision}" in the git repository ${root}.${hint}`);
  }
}

function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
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

/** A link into the repository leads to the commit's file, and one out of it leads where it would from there. */
function redirectLink(path: string, root: string, target: string): void {
  const link = join(target, path);
  if (!lstatSync(link).isSymbolicLink()) return;
  const goal = resolve(root, dirname(path), readlinkSync(link));
  rmSync(link);
  symlinkSync(isInside(root, goal) ? relative(join(root, dirname(path)), goal) || '.' : goal, link);
}

/** Writes a commit's files, with those of its submodules, and returns the folders that hold them. */
function writeCommit(root: string, commit: string, target: string, index: string): string[] {
  const env = { GIT_INDEX_FILE: index };
  git(root, ['read-tree', commit], env);
  git(root, ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf', 'checkout-index', '--all', `--prefix=${target}/`], env);
  copyLineEnds(root, target);
  return entriesIn(git(root, ['ls-tree', '-rtz', commit])).flatMap((line) => {
    const [, mode, type, object, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(line) as string[];
    if (mode === LINK_MODE) redirectLink(path, root, target);
    if (type === 'blob') return [];
    if (mode !== SUBMODULE_MODE || !existsSync(join(root, path, '.git'))) return [path];
    return [path, ...writeCommit(join(root, path), object, join(target, path), index).map((each) => join(path, each))];
  });
}

/** Links the installed packages. One that is itself a link into the repository, as in a workspace, gets the revision's code. */
function linkPackages(installed: string, target: string, root: string, tree: string): void {
  if (!existsSync(installed)) return;
  mkdirSync(target, { recursive: true });
  const taken = new Set(readdirSync(target));
  for (const name of readdirSync(installed)) {
    const source = join(installed, name);
    if (name.startsWith('@')) linkPackages(source, join(target, name), root, tree);
    else if (!taken.has(name) && existsSync(source)) {
      const real = realpathSync(source);
      const steps = relative(root, real).split(sep);
      const isOwn = isInside(root, real) && !steps.includes(PACKAGES);
      symlinkSync(isOwn ? relative(target, join(tree, ...steps)) : real, join(target, name), 'junction');
    }
  }
}

/** Fills `folder`: the commit goes in "tree", and packages installed above the repository go beside that. */
function checkOut(root: string, commit: string, folder: string): void {
  const tree = join(folder, 'tree');
  for (const path of ['', ...writeCommit(root, commit, tree, join(folder, 'index'))]) {
    linkPackages(join(root, path, PACKAGES), join(tree, path, PACKAGES), root, tree);
  }
  for (const above of ancestorsOf(root)) linkPackages(join(above, PACKAGES), join(folder, PACKAGES), root, tree);
}

/** The folder appears whole or not at all, whichever process makes it. */
function keptCheckout(root: string, commit: string): string {
  const folder = resolve(root, git(root, ['rev-parse', '--git-dir']), KEPT, commit);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    checkOut(root, commit, draft);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** The parts of a path that lies in a kept checkout. */
export function keptCheckoutAt(path: string): { gitFolder: string; commit: string; inside: string } | undefined {
  const steps = path.split(sep);
  const at = steps.findLastIndex(
    (step, index) => step === KEPT && /^[\da-f]{40,}$/.test(steps[index + 1]) && steps[index + 2] === 'tree',
  );
  return at < 0
    ? undefined
    : { gitFolder: steps.slice(0, at).join(sep), commit: steps[at + 1], inside: steps.slice(at + 3).join(sep) };
}

/** Makes the kept checkout that a folder lies in, where the repository has its commit: on a queue's worker, say. */
export function restoreCheckout(folder: string): void {
  const kept = keptCheckoutAt(folder);
  const root = kept && rootOf(dirname(kept.gitFolder));
  if (kept && root !== undefined) keptCheckout(root, commitOf(root, kept.commit));
}

/** Links are followed only as far as the repository. Inside it, they lead where they did at the revision. */
export function placeInRepository(path: string): { root: string; file: string } {
  const folderOf = (each: string): string => ancestorsOf(each).find(existsSync) as string;
  const root = realpathSync(rootOf(folderOf(path)) ?? git(folderOf(realPath(path)), ['rev-parse', '--show-toplevel']));
  const entrance = [path, ...ancestorsOf(path)].findLast((each) => isInside(root, realPath(each))) ?? path;
  return { root, file: join(relative(root, realPath(entrance)), relative(entrance, path)) };
}

export async function atRevision<T>(request: RevisionRequest, load: (checkout: Checkout) => Promise<T>): Promise<T> {
  const { revision, keepsFiles } = request;
  const { root, file } = placeInRepository(resolve(request.path));
  const commit = commitOf(root, revision);
  const folder = keepsFiles ? keptCheckout(root, commit) : realpathSync(mkdtempSync(join(tmpdir(), 'arena-revision-')));
  const tree = join(folder, 'tree');
  try {
    if (!keepsFiles) checkOut(root, commit, folder);
    if (!isFile(join(tree, file))) throw new InputError(`The revision "${revision}" has no file "${file}".`);
    return await load({ path: join(tree, file), commit, root, tree });
  } catch (error) {
    if (error instanceof InputError) {
      // Places are named as git names them, such as HEAD:bots/mine.ts.
      for (const place of [relative('.', tree), tree])
        error.message = error.message.replaceAll(place + sep, `${revision}:`);
    }
    throw error;
  } finally {
    if (!keepsFiles) rmSync(folder, { recursive: true, force: true });
  }
}
