// Rates each version of a bot against the one before. All that it knows is in the stored games, so it plays only what is missing.
import { resolve } from 'node:path';
import { forOption, InputError } from '../../base/errors.ts';
import { pathFrom, requireFile } from '../../files/files.ts';
import { entryOf } from '../../match/batch.ts';
import { shortHash } from '../../match/record.ts';
import { isShallow } from '../../roster/git/git.ts';
import { playerKey, withVersionsApart } from '../../roster/players.ts';
import { parseSpec } from '../../roster/spec.ts';
import { LOOKS } from '../../stats/drops.ts';
import type { Bound } from '../../stats/groups.ts';
import type { EloEstimate } from '../../stats/scale.ts';
import { saveVersion } from '../../store/bots.ts';
import type { Database } from '../../store/database.ts';
import { focusedOn } from '../../store/focus.ts';
import { rateStored } from '../../store/ratings.ts';
import { attachmentOf, entriesOf, type Run } from '../../store/runs.ts';
import { readBook } from '../../tournament/book.ts';
import type { OptionsOf } from '../../tournament/option-table.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../../tournament/options.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { specOf } from '../axis.ts';
import { meetingDirector } from '../meetings.ts';
import { DEFAULT_GAMES_PER_VERSION, type HISTORY_OPTIONS } from '../option-table.ts';
import { startProcedure, Steps, type Totals } from '../steps.ts';
import { surveyOf, type Change, type Survey } from './survey.ts';
import { Timeline, type Point } from './timeline.ts';

/** Among the `drops`, it stands for the version that has no commit. */
export const UNCOMMITTED = 'uncommitted';
const SHALLOW = 'The clone is shallow, so its earlier commits are missing: run "git fetch --unshallow".';

export interface HistoryOptions extends PlayOptions, SessionOptions, OptionsOf<typeof HISTORY_OPTIONS> {
  /** The path of a module or a manifest, with any parameters. */
  readonly bot: string;
}

interface HistoryPlan {
  /** With a full path. */
  readonly spec: string;
  readonly revisions?: string;
  readonly games: number;
}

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

export interface HistoryResult extends Totals {
  /** Oldest first. */
  readonly versions: readonly RatedCommit[];
  readonly drops: readonly string[];
  readonly skipped: readonly Required<Pick<Point, 'commit' | 'subject' | 'problem'>>[];
  readonly notices: readonly string[];
}

const nameOf = ({ commit }: Point): string => (commit === null ? 'the uncommitted edits' : shortHash(commit));

function ratedCommits(db: Database, { pool, versions, hopeless, changes }: Survey): RatedCommit[] {
  const labels = new Map(versions.map(({ bot }) => [bot, pool.players[bot].label]));
  const origin = labels.get((versions.find((version) => !hopeless.has(version)) ?? versions[0]).bot) as string;
  const { ratings } = rateStored(db, focusedOn(db, pool, labels), [{ bot: origin, elo: 0 }]);
  const { group } = ratings.find(({ bot }) => bot === origin) ?? {};
  return versions.map((version) => {
    const rating = ratings.find((each) => each.bot === labels.get(version.bot) && each.group === group);
    const { elo = null, low = null, high = null, bound = null } = rating ?? {};
    const found = changes.find(({ newer, games }) => newer === version && games > 0);
    const { commit, subject, entrant } = version;
    return {
      commit,
      subject,
      hash: entrant.hash,
      elo,
      low,
      high,
      bound,
      change: found ? { ...found.lead, games: found.games } : null,
    };
  });
}

function noticesOn({ log, points }: Timeline, { changes, hopeless }: Survey, stretches: readonly Change[]): string[] {
  const placeOf = ({ commit }: Point): number => points.findIndex((point) => point.commit === commit);
  const drops = changes.filter(({ finding }) => finding === 'drop');
  const holds = (outer: Change, inner: Change): boolean =>
    outer !== inner && placeOf(outer.older) <= placeOf(inner.older) && placeOf(inner.newer) <= placeOf(outer.newer);
  const unexplained = stretches.filter((stretch) => ![...stretches, ...drops].some((inner) => holds(stretch, inner)));
  const unseen = points.filter(({ entrant, problem }) => !entrant && !problem).length;
  return [
    ...(isShallow(log.root) ? [SHALLOW] : []),
    ...(unseen > 0
      ? [`This is a sample: ${unseen} of the ${points.filter(({ commit }) => commit).length} commits were not played.`]
      : []),
    ...unexplained.map(
      ({ older, newer }) => `Strength fell between ${nameOf(older)} and ${nameOf(newer)}, but surely at no one commit.`,
    ),
    ...drops
      .filter(({ newer }) => points[placeOf(newer) - 1].problem)
      .map(({ newer }) => `The drop at ${nameOf(newer)} may come from a skipped commit before it.`),
    ...[...hopeless].map((version) => `The version of ${nameOf(version)} finishes no game.`),
    ...changes
      .filter(({ finding, isSettled, games }) => finding === 'doubt' && !isSettled && games > 0)
      .map(({ newer }) => `A drop at ${nameOf(newer)} is neither sure nor ruled out.`),
  ];
}

/** The games that a change should have next: the usual number, or the next doubling of it while in doubt. */
function wantedFor({ games, finding, isSettled }: Change, usual: number): number {
  if (isSettled || (games >= usual && finding !== 'doubt')) return games;
  return Array.from({ length: LOOKS }, (_, look) => usual * 2 ** look).find((size) => size > games) ?? games;
}

async function playHistory(steps: Steps, plan: HistoryPlan, timeline: Timeline): Promise<HistoryResult> {
  const { session, parent } = steps;
  const { db } = session;
  const { limits, rules } = parent.config;
  /** Sure drops over several commits, which have been split. */
  const stretches: Change[] = [];
  const survey = (): Survey => surveyOf(db, parent, timeline.points, stretches.length);

  const store = (points: readonly Point[]): void => {
    const known = new Set(entriesOf(db, parent.id).map((entry) => playerKey(entry, limits)));
    for (const entrant of points.flatMap((point) => point.entrant ?? [])) {
      if (known.has(playerKey(entrant, limits))) saveVersion(db, entrant.version, parent.id);
      else session.enter(parent, [entrant]);
      known.add(playerKey(entrant, limits));
    }
  };
  const playOn = ({ older, newer, games: stored }: Change, wanted: number): ReturnType<Steps['play']> => {
    const rounds = Math.ceil((wanted - stored) / rules.players);
    const bots = withVersionsApart([newer, older].map(({ entrant }) => entryOf(entrant)));
    const config = { games: rounds * rules.players, seed: steps.seedAfter([bots.map(({ hash }) => hash), stored]) };
    const name = `${shortHash(newer.entrant.hash)} against ${shortHash(older.entrant.hash)} from game ${stored}`;
    return steps.play({ name, kind: 'history', bots, config }, (run) =>
      meetingDirector(run, [{ bot: 0, opponent: 1, rounds }]),
    );
  };
  const result = (): Omit<HistoryResult, keyof Totals> => {
    const found = survey();
    const drops = found.changes.filter(({ finding, unseen }) => finding === 'drop' && unseen.length === 0);
    return {
      versions: ratedCommits(db, found),
      drops: drops.map(({ newer }) => newer.commit ?? UNCOMMITTED),
      skipped: timeline.points.flatMap(({ commit, subject, problem }) =>
        problem ? [{ commit, subject, problem }] : [],
      ),
      notices: noticesOn(timeline, found, stretches),
    };
  };

  await session.write(() => store(timeline.points));
  return steps.finish(async () => {
    for (;;) {
      const { changes } = survey();
      // A version that came back meets the same neighbour twice, and once is enough.
      const open = new Map(
        changes
          .filter((each) => wantedFor(each, plan.games) > each.games)
          .map((each) => [[each.older.bot, each.newer.bot].toSorted((a, b) => a - b).join(), each]),
      );
      for (const change of open.values()) {
        const { ending } = await playOn(change, wantedFor(change, plan.games));
        // A version that finishes no game is no yardstick for the next, so the pairs may have changed.
        if (ending !== 'finished') break;
      }
      if (open.size > 0) continue;
      const wide = changes.filter(({ finding, unseen }) => finding === 'drop' && unseen.length > 0);
      if (wide.length === 0) return result();
      const middles = wide.map(({ unseen }) => unseen[unseen.length >> 1]);
      for (const middle of middles) await timeline.lookAt(middle);
      await session.write(() => store(middles));
      stretches.push(...wide);
    }
  }, result);
}

/** Goes through a history again, with the repository as it is now. */
export async function finishHistory(session: Session, run: Run): Promise<HistoryResult> {
  const plan = attachmentOf<HistoryPlan>(session.db, run.id, 'plan') as HistoryPlan;
  const timeline = new Timeline(session, plan.spec, plan.revisions, run.config);
  await timeline.survey();
  demandVersions(timeline);
  return playHistory(new Steps(session, run), plan, timeline);
}

function demandVersions({ points, log }: Timeline): void {
  if (new Set(points.flatMap(({ entrant }) => entrant?.hash ?? [])).size > 1) return;
  const broken = points.findLast(({ problem }) => problem);
  const cause = isShallow(log.root)
    ? SHALLOW
    : broken
      ? `At ${nameOf(broken)}: ${broken.problem}`
      : 'Commit it, change it, and ask again.';
  throw new InputError(`A history needs two versions of the bot that load, and there are fewer. ${cause}`);
}

export async function runHistory(options: HistoryOptions): Promise<HistoryResult> {
  const settings = settingsFrom(options);
  const { kind, source, version, params } = parseSpec(options.bot);
  if ((kind !== 'module' && kind !== 'manifest') || version !== undefined) {
    throw new InputError(`Name the file of a module or a manifest, with no revision, not "${options.bot}".`);
  }
  const plan: HistoryPlan = {
    spec: specOf(resolve(pathFrom(options.botFolder ?? '.', source)), params),
    revisions: options.revisions,
    games: wholeRounds('games', options.games ?? DEFAULT_GAMES_PER_VERSION, settings),
  };
  const book = options.book === undefined ? undefined : readBook(options.book, settings);
  return Session.with(options, settings.guards, async (session) => {
    const timeline = forOption('revisions', () => new Timeline(session, plan.spec, plan.revisions, settings));
    await timeline.survey();
    if (timeline.points.length === 0) requireFile(parseSpec(plan.spec).source, kind);
    demandVersions(timeline);
    const config = { ...settings, games: 0, format: 'gauntlet', keepGoing: options.keepGoing ?? false } as const;
    const run = await startProcedure(session, { kind: 'history', config, entrants: [], book }, plan);
    return playHistory(new Steps(session, run), plan, timeline);
  });
}
