// The checkouts that stay in a repository's git folder, for the bots that read files while they play.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { cached } from '../../base/maps.ts';
import { checkOut, type Checkout } from './checkout.ts';
import { commitOf, git, gitIfAny } from './git.ts';

const KEPT = 'triangle-arena';
/** Lists the commit's files, since the tree also holds what is built there. A checkout without it is not trusted. */
const FILE_LIST = 'files.json';

const listOf = ({ tree }: Checkout): string => join(dirname(tree), FILE_LIST);

/** Gives it a `.git` like a linked worktree's. A program that looks for its repository's top would otherwise find today's. */
function markTop({ root, tree, commit }: Checkout): void {
  const gitFolder = join(tree, '.git');
  const shared = resolve(root, git(root, ['rev-parse', '--git-common-dir']));
  mkdirSync(gitFolder, { recursive: true });
  writeFileSync(join(gitFolder, 'HEAD'), commit);
  writeFileSync(join(gitFolder, 'commondir'), relative(gitFolder, shared));
  git(root, ['read-tree', commit], { GIT_INDEX_FILE: join(gitFolder, 'index') });
}

/** The folder appears whole or not at all, whichever process makes it. */
export function keepCheckout(root: string, commit: string): Checkout {
  const folder = resolve(root, git(root, ['rev-parse', '--git-dir']), KEPT, commit);
  const checkout = { root, commit, tree: join(folder, 'tree') };
  if (existsSync(listOf(checkout))) return checkout;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    const drafted = { root, commit, tree: join(draft, 'tree') };
    writeFileSync(join(draft, FILE_LIST), JSON.stringify(checkOut(drafted)));
    markTop(drafted);
    if (!existsSync(listOf(checkout))) rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(listOf(checkout))) throw error;
  }
  return checkout;
}

/** Has the checkout written anew at its next use. */
export function distrustCheckout(checkout: Checkout): void {
  rmSync(listOf(checkout), { force: true });
}

export function filesOfCheckout(checkout: Checkout): string[] {
  return (JSON.parse(readFileSync(listOf(checkout), 'utf8')) as string[]).map((file) => join(checkout.tree, file));
}

/** The git folders of a linked worktree and of a submodule lie elsewhere, and name their working tree. */
function rootOfGitFolder(gitFolder: string): string {
  const link = join(gitFolder, 'gitdir');
  if (existsSync(link)) return dirname(resolve(gitFolder, readFileSync(link, 'utf8').trim()));
  return resolve(gitFolder, gitIfAny(gitFolder, ['config', '--file', 'config', 'core.worktree']) ?? '..');
}

const known = new Map<string, Checkout>();

/** The kept checkout that a path lies in. It need not exist. */
export function keptCheckoutAt(path: string): Checkout | undefined {
  const steps = path.split(sep);
  const at = steps.findLastIndex(
    (step, index) => step === KEPT && /^[\da-f]{40,}$/.test(steps[index + 1]) && steps[index + 2] === 'tree',
  );
  if (at < 0) return undefined;
  const tree = steps.slice(0, at + 3).join(sep);
  const gitFolder = steps.slice(0, at).join(sep);
  return cached(known, tree, () => ({ root: rootOfGitFolder(gitFolder), tree, commit: steps[at + 1] }));
}

/** Makes the kept checkout that a path lies in, where the repository has its commit: on a queue's worker, say. */
export function restoreCheckout(path: string): void {
  const kept = keptCheckoutAt(path);
  if (kept && existsSync(kept.root) && !existsSync(listOf(kept)))
    keepCheckout(kept.root, commitOf(kept.root, kept.commit));
}
