// The commits of one branch, as they bear on one file. A merge is one commit, so that they form a line.
import { resolve, sep } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { entriesIn, git } from './git.ts';
import { commitOf, placeInRepository } from './revision.ts';

export interface LoggedCommit {
  readonly commit: string;
  readonly subject: string;
  /** Where the file lay then, from the top folder. */
  readonly file: string;
}

export class CommitLog {
  readonly root: string;
  /** Whether it ends where the working tree begins. */
  readonly endsAtHead: boolean;
  readonly #range: string[];
  /** Oldest first, from the file's first one on. */
  readonly #commits: readonly LoggedCommit[];

  /** `revisions` is "A..B", which includes A to compare with, or the last commit alone. */
  constructor(path: string, revisions = 'HEAD') {
    const { root, file } = placeInRepository(resolve(path));
    const ends = revisions.trim().split('..');
    if (ends.length > 2 || revisions.includes('...'))
      throw new InputError(`Write the revisions as A..B, not "${revisions}".`);
    const [last, first] = ends.map((end) => commitOf(root, end || 'HEAD')).reverse() as [string, string?];
    if (first !== undefined && first !== last && git(root, ['rev-list', '-1', last, `^${first}`]) === '') {
      const [newer, older] = ends.map((end) => end || 'HEAD');
      throw new InputError(`The older revision comes first: write ${older}..${newer}, not "${revisions}".`);
    }
    this.root = root;
    this.endsAtHead = last === commitOf(root, 'HEAD');
    this.#range = ['--first-parent', last, ...(first === undefined ? [] : [`^${first}`])];
    const line = [...this.#log(this.#range), ...(first === undefined ? [] : this.#log(['-1', first]))];
    let then = this.#nameAt(last, file.replaceAll(sep, '/'));
    const renames = this.#renamesOf(then, this.#range);
    const commits = line.map((each) => {
      const logged = { ...each, file: then };
      then = renames.get(each.commit) ?? then;
      return logged;
    });
    const [birth] = this.#log([...this.#range, '--', then]).slice(-1) as (Omit<LoggedCommit, 'file'> | undefined)[];
    const isThereAtFirst = first !== undefined && this.#holds(first, then);
    const count = isThereAtFirst ? commits.length : commits.findIndex(({ commit }) => commit === birth?.commit) + 1;
    this.#commits = commits.slice(0, count).reverse();
  }

  /** The first commit, and those that changed the file or any of `paths`. */
  touching(paths: Iterable<string>): LoggedCommit[] {
    const all = new Set([...paths, ...this.#commits.map(({ file }) => file)]);
    const found = new Set(this.#log([...this.#range, '--', ...all]).map(({ commit }) => commit));
    return this.#commits.filter(({ commit }, at) => at === 0 || found.has(commit));
  }

  /** Newest first. */
  #log(args: readonly string[]): Omit<LoggedCommit, 'file'>[] {
    const output = git(this.root, [
      '--literal-pathspecs',
      'log',
      '--no-show-signature',
      '--no-follow',
      '-z',
      '--format=%H %s',
      ...args,
    ]);
    return entriesIn(output).map((entry) => ({ commit: entry.split(' ')[0], subject: entry.replace(/^\w+ /, '') }));
  }

  #holds(commit: string, file: string): boolean {
    return git(this.root, ['ls-tree', '--name-only', commit, '--', file]) !== '';
  }

  /** What today's file was called at an earlier commit. */
  #nameAt(commit: string, file: string): string {
    const oldest = [...this.#renamesOf(file, ['--first-parent', 'HEAD', `^${commit}`]).values()].at(-1);
    return oldest !== undefined && this.#holds(commit, oldest) ? oldest : file;
  }

  /** By the commit that renamed the file, its name before. Newest first. */
  #renamesOf(file: string, range: readonly string[]): Map<string, string> {
    const following = ['--follow', '--diff-filter=R', '--name-status', '-z', '--format=%H', '--no-show-signature'];
    const output = git(this.root, ['--literal-pathspecs', 'log', ...following, ...range, '--', file]);
    return new Map(
      Array.from(output.matchAll(/([\da-f]{40,})\0\nR\d+\0([^\0]+)\0/g), ([, commit, before]) => [commit, before]),
    );
  }
}
