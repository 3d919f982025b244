// The versions that a bot's file has had, found with as few checkouts as will do.
import { dirname, join, relative } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import type { GameId } from '../../games/index.ts';
import { shortHash } from '../../match/record.ts';
import { entrantsOf } from '../../roster/entrants.ts';
import { CommitLog, type LoggedCommit } from '../../roster/git/log.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { parseSpec, type BotSpec } from '../../roster/spec.ts';
import type { Entrant } from '../../roster/types.ts';
import { moduleAt } from '../../store/bots.ts';
import type { Session } from '../../tournament/session.ts';
import { specOf } from '../axis.ts';

/** With more commits than this, between a quarter and an eighth as many are sampled. */
const MOST_COMMITS = 200;
const MOST_SAMPLED = 50;

/** A commit that may have changed the bot, or with no commit the working tree. */
export interface Point {
  readonly commit: string | null;
  readonly subject: string;
  /** Once it has been looked at, it has one of these. */
  entrant?: Entrant;
  problem?: string;
}

type Candidate = Point & { readonly path: string };

export class Timeline {
  readonly log: CommitLog;
  /** Oldest first. */
  points: readonly Point[] = [];
  readonly #session: Session;
  readonly #spec: BotSpec;
  readonly #game: GameId;
  readonly #byCommit = new Map<string, Candidate>();
  /** Of the repository: all that any version is known to be made of. */
  readonly #files = new Set<string>();

  constructor(session: Session, spec: string, revisions: string | undefined, game: GameId) {
    this.#session = session;
    this.#spec = parseSpec(spec);
    this.#game = game;
    this.log = new CommitLog(this.#spec.source, revisions);
  }

  /** A commit can only change the bot through a file of the version before or after it, so each version widens the search. */
  async survey(): Promise<void> {
    for (let known = -1; known < this.#files.size;) {
      known = this.#files.size;
      const candidates = this.log.touching(this.#files).map((commit) => this.#candidateOf(commit));
      // A power of two, counted from the oldest, so that a new commit leaves the sample as it was.
      const stride = candidates.length > MOST_COMMITS ? 2 ** Math.ceil(Math.log2(candidates.length / MOST_SAMPLED)) : 1;
      for (const [at, point] of candidates.entries()) {
        if (at % stride === 0 || at === candidates.length - 1) await this.lookAt(point);
      }
      this.points = candidates;
    }
    if (!this.log.endsAtHead || !isFile(this.#spec.source)) return;
    const edits: Candidate = { commit: null, subject: 'Uncommitted edits', path: this.#spec.source };
    await this.lookAt(edits);
    // Without edits, it is the last commit's problem again.
    if (edits.entrant || !this.points.at(-1)?.problem) this.points = [...this.points, edits];
  }

  async lookAt(point: Point): Promise<void> {
    if (point.entrant ?? point.problem) return;
    const { commit, path } = point as Candidate;
    const session = this.#session;
    const source = commit === null ? path : `${path}@${commit}`;
    try {
      const stored = commit !== null && isFile(session.dbPath) ? moduleAt(session.db, path, commit) : undefined;
      [point.entrant] = stored
        ? entrantsOf(this.#spec, stored.version, `${stored.version.name}@${shortHash(commit as string)}`)
        : await resolveEach([specOf(source, this.#spec.params)], session.roster(this.#game));
      for (const file of stored?.files ?? point.entrant.version.origin?.files ?? []) this.#files.add(file);
      // A new file there is part of a program.
      if (this.#spec.kind === 'manifest') this.#files.add(relative(this.log.root, dirname(path)) || '.');
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      point.problem = error.message.replace(/^Bot ".*?": /, '').replaceAll(`${commit}:`, '');
    }
  }

  #candidateOf({ commit, subject, file }: LoggedCommit): Candidate {
    const candidate = this.#byCommit.get(commit) ?? { commit, subject, path: join(this.log.root, file) };
    this.#byCommit.set(commit, candidate);
    return candidate;
  }
}
