// The versions that a bot's file has had. Git's log only hints at where they begin, and the builds decide.
import { join, posix } from 'node:path';
import { orRefusal } from '../../base/errors.ts';
import { isFile } from '../../files/files.ts';
import type { GameId } from '../../games/index.ts';
import { CommitLog } from '../../roster/git/log.ts';
import { hashInFolder } from '../../roster/programs/files.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { parseSpec, specOf, type BotSpec } from '../../roster/spec.ts';
import type { Entrant, Loader } from '../../roster/types.ts';
import type { Session } from '../../tournament/session.ts';
import type { Conditions } from '../reuse/conditions.ts';
import { SamePlay } from '../reuse/same-play.ts';

/** With more hinted commits than this, between a quarter and an eighth as many are sampled. */
const MOST_COMMITS = 200;
const MOST_SAMPLED = 50;

/** A commit, or with no commit the working tree. */
export interface Point {
  readonly commit: string | null;
  readonly subject: string;
  /** From the repository's top folder. */
  readonly file: string;
  /** Whether it changed a file that some version is made of, which hints at a new version. */
  isHinted?: boolean;
  /** Once it has been built, it has one of these. */
  entrant?: Entrant;
  problem?: string;
}

export type Loaded = Point & { entrant: Entrant };

export const isBuilt = ({ entrant, problem }: Point): boolean => entrant !== undefined || problem !== undefined;
export const middleOf = (points: readonly Point[]): Point => points[points.length >> 1];

export class Timeline {
  readonly log: CommitLog;
  /** Oldest first. */
  readonly points: readonly Point[];
  /** In the order of building. Of those with one hash, the first is the one that plays. */
  readonly loaded: Loaded[] = [];
  readonly samePlay: SamePlay;
  readonly #session: Session;
  readonly #spec: BotSpec;
  readonly #game: GameId;
  /** Of the repository: all that any version is known to be made of. */
  readonly #files = new Set<string>();

  constructor(session: Session, spec: string, revisions: string | undefined, conditions: Conditions) {
    this.#session = session;
    this.#spec = parseSpec(spec);
    this.#game = conditions.settings;
    this.samePlay = new SamePlay(session, conditions);
    this.log = new CommitLog(this.#spec.source, revisions);
    const { commits, endsAtHead, file } = this.log;
    const edits = endsAtHead && isFile(this.#spec.source) ? [{ commit: null, subject: 'Uncommitted edits', file }] : [];
    this.points = [...commits, ...edits];
  }

  /** Builds commits until each version begins at one whose parent is the version before, or after a gap in the sample. */
  async buildVersions(): Promise<void> {
    for (let next = this.#unbuilt(); next.length > 0; next = this.#unbuilt()) {
      for (const point of next) await this.build(point);
    }
  }

  async build(point: Point): Promise<void> {
    const { commit, file } = point;
    const { kind, source: today, params } = this.#spec;
    const source = commit === null ? today : `${join(this.log.root, file)}@${commit}`;
    const roster = this.#session.roster(this.#game);
    // Workers keep a program by its hash, which may yet turn out to belong to another commit.
    const inspect: Loader['inspect'] = (code) =>
      roster.inspect(code.kind === 'program' ? { ...code, hash: hashInFolder(code) } : code);
    const found = await orRefusal(() => resolveEach([specOf(source, params)], { ...roster, inspect }));
    if (found instanceof Error) {
      point.problem = found.message.replace(/^Bot ".*?": /, '').replaceAll(`${commit}:`, '');
      return;
    }
    const [entrant] = found;
    this.loaded.push(Object.assign(point, { entrant: await this.samePlay.versionOf(entrant) }));
    // A new file in a program's folder is part of it.
    const folder = kind === 'manifest' ? `${posix.dirname(file)}/` : undefined;
    if (folder) this.#files.add(folder);
    for (const part of entrant.version.origin?.files ?? []) {
      if (!folder || !(folder === './' || part.startsWith(folder))) this.#files.add(part);
    }
  }

  #unbuilt(): Point[] {
    const { points } = this;
    const touching = this.log.touching(this.#files);
    for (const point of points) point.isHinted = touching.has(point.commit as string);
    const hinted = points.filter(({ isHinted }) => isHinted);
    // A power of two, counted from the oldest, so that a new commit leaves the sample as it was.
    const stride = hinted.length > MOST_COMMITS ? 2 ** Math.ceil(Math.log2(hinted.length / MOST_SAMPLED)) : 1;
    const sample = hinted.filter((_, at) => at % stride === 0 || at === hinted.length - 1);
    const ends = [points[0], points[this.log.commits.length - 1], points.at(-1)];
    const wanted = new Set([...sample, ...ends]);
    const open = points.filter((point) => wanted.has(point) && !isBuilt(point));
    return open.length > 0 ? open : this.#splittingGaps();
  }

  /** Where two builds differ with no hint between them: the parent of the later one, and failing that a bisection. */
  #splittingGaps(): Point[] {
    const { points } = this;
    const built = [...points.keys()].filter((at) => isBuilt(points[at]));
    return built.slice(1).flatMap((end, at) => {
      const [older, gap, newer] = [points[built[at]], points.slice(built[at] + 1, end), points[end]];
      if (gap.length === 0 || older.entrant?.hash === newer.entrant?.hash || gap.some(({ isHinted }) => isHinted))
        return [];
      return newer.isHinted ? points[end - 1] : middleOf(gap);
    });
  }
}
