// What a history reports.
import { shortHash } from '../../match/record.ts';
import { isShallow } from '../../roster/git/git.ts';
import { LOOKS } from '../../stats/drops.ts';
import type { Bound } from '../../stats/groups.ts';
import type { EloEstimate } from '../../stats/scale.ts';
import type { Database } from '../../store/database.ts';
import { focusedOn } from '../../store/focus.ts';
import { rateStored } from '../../store/ratings.ts';
import { wantedFor, type Change, type Survey } from './survey.ts';
import { isBuilt, type Point, type Timeline } from './timeline.ts';

/** Among the `drops` and the `undecided`, it stands for the version that has no commit. */
export const UNCOMMITTED = 'uncommitted';
export const SHALLOW = 'The clone is shallow, so its earlier commits are missing: run "git fetch --unshallow".';

export interface RatedCommit extends Pick<Point, 'commit' | 'subject'> {
  readonly hash: string;
  /** From the oldest version. Null until games link it to that one. */
  readonly elo: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly bound: Bound;
  /** Its lead over the version before, in the games between the two. */
  readonly change: (EloEstimate & { readonly games: number }) | null;
}

export interface Findings {
  /** Oldest first. */
  readonly versions: readonly RatedCommit[];
  readonly drops: readonly string[];
  /** Commits whose games can neither show nor rule out a drop. The notices give the remedies. */
  readonly undecided: readonly string[];
  readonly skipped: readonly Required<Pick<Point, 'commit' | 'subject' | 'problem'>>[];
  readonly notices: readonly string[];
}

export const nameOf = ({ commit }: Point): string => (commit === null ? 'the uncommitted edits' : shortHash(commit));
const isSureDrop = ({ finding, unseen }: Change): boolean => finding === 'drop' && unseen.length === 0;

function ratedCommits(db: Database, { pool, versions, hopeless, changes }: Survey): RatedCommit[] {
  const labels = new Map(versions.map(({ bot }) => [bot, pool.players[bot].label]));
  const origin = labels.get((versions.find((version) => !hopeless.has(version)) ?? versions[0]).bot) as string;
  const { ratings } = rateStored(db, focusedOn(db, pool, labels), [{ bot: origin, elo: 0 }]);
  const { group } = ratings.find(({ bot }) => bot === origin) ?? {};
  return versions.map((version) => {
    const rating = ratings.find((each) => each.bot === labels.get(version.bot) && each.group === group);
    const { elo = null, low = null, high = null, bound = null } = rating ?? {};
    const found = changes.find(({ newer, games }) => newer === version && games > 0);
    const change = found ? { ...found.lead, games: found.games } : null;
    const { commit, subject, entrant } = version;
    return { commit, subject, hash: entrant.hash, elo, low, high, bound, change };
  });
}

function noticesOn({ log, points }: Timeline, { changes, hopeless }: Survey, stretches: readonly Change[]): string[] {
  const placeOf = ({ commit }: Point): number => points.findIndex((point) => point.commit === commit);
  const drops = changes.filter(isSureDrop);
  const holds = (outer: Change, inner: Change): boolean =>
    outer !== inner && placeOf(outer.older) <= placeOf(inner.older) && placeOf(inner.newer) <= placeOf(outer.newer);
  const unexplained = stretches.filter((stretch) => ![...stretches, ...drops].some((inner) => holds(stretch, inner)));
  const hinted = points.filter(({ isHinted }) => isHinted);
  const unseen = hinted.filter((point) => !isBuilt(point)).length;
  return [
    ...(isShallow(log.root) ? [SHALLOW] : []),
    ...(unseen > 0 ? [`This is a sample: ${unseen} of the ${hinted.length} commits were not played.`] : []),
    ...unexplained.map(
      ({ older, newer }) => `Strength fell between ${nameOf(older)} and ${nameOf(newer)}, but surely at no one commit.`,
    ),
    ...drops
      .filter(({ newer }) => points[placeOf(newer) - 1].problem)
      .map(({ newer }) => `The drop at ${nameOf(newer)} may come from a skipped commit before it.`),
    ...[...hopeless].map((version) => `The version of ${nameOf(version)} finishes no game.`),
  ];
}

function explainDoubt(change: Change): string {
  const { newer, unseen, isSettled, isUsedUp } = change;
  const doubt = `A drop ${unseen.length > 0 ? 'up to' : 'at'} ${nameOf(newer)} is neither sure nor ruled out.`;
  if (isSettled) return `${doubt} Every game ends in a forfeit: see whether the limits are too tight.`;
  if (isUsedUp) return `${doubt} The games repeat each other: raise --opening-plies, or give a larger --book.`;
  return `${doubt} To play more, ask again with --games ${Math.ceil(change.games / 2 ** (LOOKS - 2))}.`;
}

/** A problem is told at the commit that brought it, and at each later one that touched the bot. */
function skippedAmong(points: readonly Point[]): Findings['skipped'] {
  const built = points.filter(isBuilt);
  return built.flatMap(({ commit, subject, problem, isHinted }, at) =>
    problem && (isHinted || !built[at - 1]?.problem) ? [{ commit, subject, problem }] : [],
  );
}

/** `stretches` are the sure drops over several commits, and `usual` is the games of a first comparison. */
export function findingsOf(
  db: Database,
  timeline: Timeline,
  survey: Survey,
  stretches: readonly Change[],
  usual: number,
): Findings {
  const idsOf = (changes: readonly Change[]): string[] => changes.map(({ newer }) => newer.commit ?? UNCOMMITTED);
  const undecided = survey.changes.filter((change) => change.finding !== 'none' && !isSureDrop(change));
  // Only these need a remedy. The other undecided ones get more games when a stopped history is resumed.
  const playedOut = undecided.filter((each) => each.finding === 'doubt' && wantedFor(each, usual) === each.games);
  return {
    versions: ratedCommits(db, survey),
    drops: idsOf(survey.changes.filter(isSureDrop)),
    undecided: idsOf(undecided),
    skipped: skippedAmong(timeline.points),
    notices: [...noticesOn(timeline, survey, stretches), ...playedOut.map(explainDoubt)],
  };
}
