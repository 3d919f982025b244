// The commits of one branch, as they bear on one file. A merge is one commit, so that they form a line.
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { commitOf, entriesIn, git } from './git.ts';
import { placeInRepository, slashed } from './paths.ts';

export interface LoggedCommit {
  readonly commit: string;
  readonly subject: string;
  /** Where the file lay then, from the top folder. */
  readonly file: string;
}

type Commit = Omit<LoggedCommit, 'file'>;

export class CommitLog {
  readonly root: string;
  /** Where the file lies today, from the top folder. */
  readonly file: string;
  /** Whether it ends where the working tree begins. */
  readonly endsAtHead: boolean;
  /** Oldest first, from the file's first one on. Each is the parent of the next. */
  readonly commits: readonly LoggedCommit[];
  readonly #range: string[];

  /** `revisions` is "A..B", or the last commit alone. A range gets the parent of its first commit to compare with. */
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
    this.file = slashed(file);
    this.endsAtHead = last === commitOf(root, 'HEAD');
    this.#range = first === undefined ? [last] : [last, `^${first}`];
    this.commits = this.#following(this.#nameAt(last), this.#range).reverse();
  }

  /** The commits that changed the file or any of `paths`. */
  touching(paths: Iterable<string>): Set<string> {
    const all = new Set([...paths, ...this.commits.map(({ file }) => file)]);
    return new Set(this.#log([...this.#range, '--', ...all]).map(({ commit }) => commit));
  }

  /** Newest first. */
  #log(args: readonly string[]): Commit[] {
    const plain = ['--first-parent', '--no-show-signature', '--no-follow', '-z', '--format=%H %s'];
    const output = git(this.root, ['--literal-pathspecs', 'log', ...plain, ...args]);
    return entriesIn(output).map((entry) => ({ commit: entry.split(' ')[0], subject: entry.replace(/^\w+ /, '') }));
  }

  /** What today's file was called at an earlier commit, or on another branch. */
  #nameAt(commit: string): string {
    const { file = this.file } = this.#following(this.file, ['HEAD', `^${commit}`]).at(-1) ?? {};
    return git(this.root, ['ls-tree', '--name-only', commit, '--', file]) === '' ? this.file : file;
  }

  /**
   * The range and the parent of its first commit, newest first, as far back as the file goes. It goes back through a
   * rename, but not into the file that it was copied from, as `git log --follow` would, nor into one that left its place.
   */
  #following(name: string, range: readonly string[]): LoggedCommit[] {
    const line = this.#log([`-${this.#log(range).length + 1}`, range[0]]);
    const commits: LoggedCommit[] = [];
    let [file, moves] = [name, this.#movesOf(name, range)];
    let lengthAtBirth: number | undefined;
    for (const [at, { commit, subject }] of line.entries()) {
      commits.push({ commit, subject, file });
      const move = moves.get(commit);
      if (move === undefined) continue;
      const renames = at + 1 < line.length ? this.#renames(line[at + 1].commit, commit) : [];
      const source = renames.find(({ to }) => to === file)?.from;
      if (source !== undefined) [file, moves] = [source, this.#movesOf(source, range)];
      else if (move === 'A') lengthAtBirth = commits.length;
      else if (lengthAtBirth !== undefined && renames.some(({ from }) => from === file)) break;
      else lengthAtBirth = undefined;
    }
    return commits.slice(0, lengthAtBirth);
  }

  /** By commit, "A" where it added the file and "D" where it deleted it. */
  #movesOf(file: string, range: readonly string[]): Map<string, string> {
    const making = (move: string): [string, string][] =>
      this.#log(['-m', '-s', '--root', '--no-renames', `--diff-filter=${move}`, ...range, '--', file]).map(
        ({ commit }) => [commit, move],
      );
    return new Map([...making('A'), ...making('D')]);
  }

  #renames(parent: string, commit: string): { from: string; to: string }[] {
    const output = git(this.root, ['diff-tree', '-r', '-z', '-M', '--diff-filter=R', '--name-status', parent, commit]);
    return Array.from(output.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0/g), ([, from, to]) => ({ from, to }));
  }
}
