import { lstatSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import type { Origin } from '../types.ts';
import { changesSince } from './files.ts';
import { gitIfAny, rootOf } from './git.ts';
import { ancestorsOf, isInside, isInstalled } from './paths.ts';

export type Commit = Pick<Origin, 'commit' | 'subject'>;

export function commitAt(folder: string, revision: string): Commit {
  const log = gitIfAny(folder, ['log', '-1', '--no-show-signature', '--format=%H%n%s', revision, '--']);
  const [commit = null, subject = null] = log?.split('\n') ?? [];
  return { commit, subject };
}

/** These decide which files a bot is made of, without being among them. */
function mayRedirect(path: string): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return !stats || stats.isSymbolicLink() || /^([jt]sconfig.*|package)\.json$/.test(basename(path));
}

/** The commit that the working tree stands at, and whether a bot made of `files` may differ from that commit's. */
export function workingCommit(folder: string, files: readonly string[]): Commit & Pick<Origin, 'dirty'> {
  const head = commitAt(folder, 'HEAD');
  const root = head.commit === null ? undefined : rootOf(folder);
  if (root === undefined) return { commit: null, subject: null, dirty: null };
  const own = files.map((file) => realpathSync(file)).filter((path) => isInside(root, path) && !isInstalled(path));
  const changes = changesSince(root);
  const [tracked, changed] = [new Set(changes.tracked), new Set(changes.changed)];
  const differs = (path: string): boolean =>
    !tracked.has(path) || [path, ...ancestorsOf(path)].some((each) => changed.has(each));
  return { ...head, dirty: own.some(differs) || changes.changed.some(mayRedirect) };
}
