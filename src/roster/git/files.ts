// The files of a repository as git sees them, as full paths and through submodules.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { entriesIn, gitIfAny, rootOf } from './git.ts';
import { filesOfCheckout, keptCheckoutAt } from './kept.ts';

export interface RepositoryFiles {
  readonly tracked: readonly string[];
  /** Without the ignored ones. */
  readonly untracked: readonly string[];
}

/** Of each repository, from `root` down through its submodules: the entries that `list` gives. */
function throughSubmodules(root: string, list: (root: string, index: string[]) => string[]): string[] {
  const index = entriesIn(gitIfAny(root, ['ls-files', '-zv', '--stage']) ?? '');
  const submodules = index.filter((entry) => entry.startsWith('160000', 2)).map((entry) => join(root, pathOf(entry)));
  return [
    ...list(root, index).map((file) => join(root, file)),
    ...submodules.filter((path) => existsSync(join(path, '.git'))).flatMap((path) => throughSubmodules(path, list)),
  ];
}

const pathOf = (indexEntry: string): string => indexEntry.slice(indexEntry.indexOf('\t') + 1);

/** Of the whole repository or checkout that the folder lies in. Outside git there are none. */
export function repositoryFiles(folder: string): RepositoryFiles {
  const kept = keptCheckoutAt(folder);
  if (kept) return { tracked: filesOfCheckout(kept), untracked: [] };
  const root = rootOf(folder);
  if (root === undefined) return { tracked: [], untracked: [] };
  const others = (each: string): string[] => entriesIn(gitIfAny(each, ['ls-files', '-zo', '--exclude-standard']) ?? '');
  return {
    tracked: throughSubmodules(root, (_, index) => index.map(pathOf)),
    untracked: throughSubmodules(root, others),
  };
}

/** The tracked files and submodules that may differ from the commit, among them those that git was told not to look at. */
export function changedSince(root: string, commit: string): string[] {
  return throughSubmodules(root, (each, index) => {
    // Unlike these two, `git diff` would rewrite the index.
    const status = gitIfAny(each, [
      'status',
      '-z',
      '--no-renames',
      '--untracked-files=no',
      '--ignore-submodules=dirty',
    ]);
    const since = each === root ? gitIfAny(root, ['diff-index', '-z', '--cached', '--name-only', commit, '--']) : '';
    if (status === undefined || since === undefined) return ['.'];
    const unwatched = index.filter((entry) => /^[a-zS]/.test(entry)).map(pathOf);
    return [...entriesIn(status).map((entry) => entry.slice(3)), ...entriesIn(since), ...unwatched];
  });
}
