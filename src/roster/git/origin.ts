import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { DEFAULT_DB } from '../../base/defaults.ts';
import type { Origin } from '../types.ts';
import { entriesIn, gitIfAny, rootOf } from './git.ts';

/** Each is an argument of git. Past this many, any change in the repository counts. */
const MAX_ASKED_FILES = 500;

export type Commit = Pick<Origin, 'commit' | 'subject'>;

export function commitAt(folder: string, revision: string): Commit {
  const log = gitIfAny(folder, ['log', '-1', '--no-show-signature', '--format=%H%n%s', revision, '--']);
  const [commit = null, subject = null] = log?.split('\n') ?? [];
  return { commit, subject };
}

function changesAmong(root: string, patterns: readonly string[]): string[] | undefined {
  const status = ['status', '-z', '--no-renames', '--untracked-files=all'];
  const output = gitIfAny(root, [...status, ...(patterns.length > 0 ? ['--ignored', '--', ...patterns] : [])]);
  return output === undefined ? undefined : entriesIn(output).map((entry) => entry.slice(3));
}

/** The commit that the working tree stands at, and whether any of `files` differs from it. */
export function workingCommit(folder: string, files: readonly string[]): Commit & Pick<Origin, 'dirty'> {
  const head = commitAt(folder, 'HEAD');
  const root = head.commit === null ? undefined : rootOf(folder);
  if (root === undefined) return { commit: null, subject: null, dirty: null };
  const own = files
    .map((file) => relative(root, realpathSync(resolve(folder, file))))
    .filter((path) => !isAbsolute(path) && !path.split(sep).some((step) => step === '..' || step === 'node_modules'));
  return {
    ...head,
    dirty: changesAmong(root, own.length > MAX_ASKED_FILES ? [] : own.map((path) => `:(literal)${path}`))?.length !== 0,
  };
}

/** Installed packages are linked into a checkout, and Python's cache follows its sources. */
const SAME_IN_A_CHECKOUT = ['node_modules', '__pycache__'].map((name) => `:(exclude,glob)**/${name}/**`);

/**
 * The folder's place in its repository, if all of that is as committed, but for the arena's own results. An ignored
 * file counts as a change, since a program may read it.
 */
export function placeIfCommitted(folder: string): string | undefined {
  const root = rootOf(folder);
  if (root === undefined) return undefined;
  const results = `/${dirname(DEFAULT_DB)}/`;
  const isResult = (path: string): boolean => /\.(db(-\S+)?|html|xml|md)$/.test(path) && `/${path}`.includes(results);
  return changesAmong(root, ['.', ...SAME_IN_A_CHECKOUT])?.every(isResult)
    ? relative(root, realpathSync(folder))
    : undefined;
}
