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

interface Repository {
  readonly root: string;
  readonly tracked: readonly string[];
  /** Those whose changes git was told not to look for. */
  readonly unwatched: readonly string[];
}

const listed = (root: string, args: readonly string[]): string[] => entriesIn(gitIfAny(root, args) ?? '');

/** The repository, and then its submodules. */
function repositoriesAt(root: string): Repository[] {
  const index = listed(root, ['ls-files', '-zv', '--stage']);
  const those = (pattern: RegExp): string[] =>
    index.filter((entry) => pattern.test(entry)).map((entry) => join(root, entry.slice(entry.indexOf('\t') + 1)));
  const submodules = those(/^. 160000/).filter((path) => existsSync(join(path, '.git')));
  return [{ root, tracked: those(/^/), unwatched: those(/^[a-zS]/) }, ...submodules.flatMap(repositoriesAt)];
}

/** Of the whole repository or checkout that the folder lies in. Outside git there are none. */
export function repositoryFiles(folder: string): RepositoryFiles {
  const kept = keptCheckoutAt(folder);
  if (kept) return { tracked: filesOfCheckout(kept), untracked: [] };
  const top = rootOf(folder);
  const all = top === undefined ? [] : repositoriesAt(top);
  return {
    tracked: all.flatMap(({ tracked }) => tracked),
    untracked: all.flatMap(({ root }) =>
      listed(root, ['ls-files', '-zo', '--exclude-standard']).map((file) => join(root, file)),
    ),
  };
}

/** The tracked files, and the files and submodules that may differ from a commit, which by default is the last. */
export function changesSince(top: string, commit?: string): { tracked: string[]; changed: string[] } {
  const all = repositoriesAt(top);
  // `git diff` would rewrite the user's index, which `status` and `diff-index` leave alone here.
  const edited = all.flatMap(({ root, unwatched }) => {
    const status = gitIfAny(root, ['status', '-z', '--no-renames', '-uno', '--ignore-submodules=dirty']);
    return status === undefined
      ? [root]
      : [...entriesIn(status).map((entry) => join(root, entry.slice(3))), ...unwatched];
  });
  const committed =
    commit === undefined ? [] : listed(top, ['diff-index', '-z', '--cached', '--name-only', commit, '--']);
  return {
    tracked: all.flatMap(({ tracked }) => tracked),
    changed: [...edited, ...committed.map((file) => join(top, file))],
  };
}
