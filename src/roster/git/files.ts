// The files of a folder as git sees them.
import { join, sep } from 'node:path';
import { entriesIn, gitIfAny, rootOf } from './git.ts';
import { keptCheckoutAt } from './revision.ts';

export interface VisibleFiles {
  readonly tracked: readonly string[];
  /** Without the ignored ones. */
  readonly untracked: readonly string[];
}

/** Relative to the folder, with "/". Undefined outside git, and in a folder that git ignores. */
export function visibleFiles(folder: string): VisibleFiles | undefined {
  const kept = keptCheckoutAt(folder);
  if (kept) {
    // Not all that lies there is the commit's, since it is built there too.
    const tree = `${kept.commit}:${kept.inside.replaceAll(sep, '/')}`;
    const listed = gitIfAny(kept.gitFolder, ['ls-tree', '-rz', '--name-only', '--full-tree', tree]);
    return listed === undefined ? undefined : { tracked: entriesIn(listed), untracked: [] };
  }
  const tagged = entriesIn(gitIfAny(folder, ['ls-files', '-zt', '--cached', '--others', '--exclude-standard']) ?? '');
  const those = (areTracked: boolean): string[] =>
    tagged.filter((entry) => entry.startsWith('?') !== areTracked).map((entry) => entry.slice(2));
  return tagged.length === 0 ? undefined : { tracked: those(true), untracked: those(false) };
}

/** Those of the whole working tree that the folder lies in, as full paths. */
export function repositoryFiles(folder: string): VisibleFiles {
  const root = keptCheckoutAt(folder) ? undefined : rootOf(folder);
  const { tracked = [], untracked = [] } = (root === undefined ? undefined : visibleFiles(root)) ?? {};
  const full = (files: readonly string[]): string[] => files.map((file) => join(root as string, file));
  return { tracked: full(tracked), untracked: full(untracked) };
}
