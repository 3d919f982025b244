// A bot as it was at a git revision. The commit is written out apart from the working tree, with an index of its own.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { didYouMean, InputError } from '../base/errors.ts';
import { isFile } from '../files/files.ts';

const PACKAGES = 'node_modules';
const SUBMODULE_MODE = '160000';

export interface RevisionRequest {
  readonly path: string;
  readonly revision: string;
  /** Keep the files afterwards, in the repository's .git folder. */
  readonly keepsFiles: boolean;
}

/** A git hook sets these for its own repository and folder. */
const HOOK_VARIABLES = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

function git(folder: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): string {
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, '-c', 'core.splitIndex=false', ...args], {
    encoding: 'utf8',
    env: { ...process.env, ...HOOK_VARIABLES, ...env },
    maxBuffer: Infinity,
  });
  if (error) throw new InputError(`A revision needs git, which does not start: ${error.message}.`);
  if (status !== 0) throw new InputError(`git: ${stderr.trim().replace(/^fatal: /, '')}`);
  return stdout.replace(/\n$/, '');
}

/** The file, and even its folder, may be gone from the working tree. */
function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), relative(dirname(path), path));
}

function ancestorsOf(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...ancestorsOf(dirname(path))];
}

function commitOf(root: string, revision: string): string {
  try {
    return git(root, ['rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`]);
  } catch {
    const names = git(root, ['for-each-ref', '--format=%(refname:short)']).split('\n');
    const isShallow = git(root, ['rev-parse', '--is-shallow-repository']) === 'true';
    const hint = isShallow ? ' The clone is shallow: fetch more history.' : didYouMean(revision, ['HEAD', ...names]);
    throw new InputError(`Unknown revision "${revision}" in the git repository ${root}.${hint}`);
  }
}

/** Writes a commit's files, with those of its submodules, and returns the folders that hold them. */
function writeCommit(root: string, commit: string, target: string, index: string): string[] {
  const env = { GIT_INDEX_FILE: index };
  git(root, ['read-tree', commit], env);
  git(root, ['checkout-index', '--all', `--prefix=${target}/`], env);
  const folders = git(root, ['ls-tree', '-rdz', commit]).split('\0').slice(0, -1);
  return folders.flatMap((line) => {
    const [, mode, object, path] = /^(\d+) \w+ (\w+)\t(.*)$/s.exec(line) as string[];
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
      const isOwn = steps[0] !== '..' && !isAbsolute(steps.join(sep)) && !steps.includes(PACKAGES);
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
  const folder = resolve(root, git(root, ['rev-parse', '--git-dir']), 'triangle-arena', commit);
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

/** Calls `load` with the place where the file lies as it was at the revision, among the other files of that time. */
export async function atRevision<T>(request: RevisionRequest, load: (path: string) => Promise<T>): Promise<T> {
  const { revision, keepsFiles } = request;
  const path = realPath(resolve(request.path));
  const root = realpathSync(git(ancestorsOf(path).find(existsSync) as string, ['rev-parse', '--show-toplevel']));
  const commit = commitOf(root, revision);
  const folder = keepsFiles ? keptCheckout(root, commit) : realpathSync(mkdtempSync(join(tmpdir(), 'arena-revision-')));
  const tree = join(folder, 'tree');
  try {
    if (!keepsFiles) checkOut(root, commit, folder);
    const file = relative(root, path);
    if (!isFile(join(tree, file))) throw new InputError(`The revision "${revision}" has no file "${file}".`);
    return await load(join(tree, file));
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
