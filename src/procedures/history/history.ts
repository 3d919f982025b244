// Rates each version of a bot against the one before. All that it knows is in the stored games, so it plays only what is missing.
import { resolve } from 'node:path';
import { DEFAULT_GAMES_PER_VERSION } from '../../base/defaults.ts';
import { forOption, InputError } from '../../base/errors.ts';
import { pathFrom, requireFile } from '../../files/files.ts';
import { entryOf } from '../../match/batch.ts';
import { shortHash } from '../../match/record.ts';
import { readBook } from '../../options/book.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../../options/settings.ts';
import { PLAY_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { isShallow } from '../../roster/git/git.ts';
import { playerKey, withVersionsApart } from '../../roster/players.ts';
import { parseSpec, specOf } from '../../roster/spec.ts';
import { saveVersion } from '../../store/bots.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import type { Procedure } from '../procedure.ts';
import { conditionsOf } from '../reuse/conditions.ts';
import { planOf, Steps, type Totals } from '../steps.ts';
import { findingsOf, nameOf, SHALLOW, type Findings } from './findings.ts';
import { surveyOf, wantedFor, type Change, type Survey } from './survey.ts';
import { middleOf, Timeline } from './timeline.ts';

export const HISTORY_OPTIONS = {
  revisions: {
    kind: 'text',
    value: 'A..B',
    help: 'only the commits after A, up to B',
    usual: 'all',
  },
  games: {
    kind: 'number',
    value: 'n',
    help: 'for each commit against the one before, and more where a drop is in doubt',
    usual: DEFAULT_GAMES_PER_VERSION,
  },
} as const satisfies OptionTable;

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

export type HistoryResult = Findings & Totals;

/** Enters the bots that are new to the run, and stores where each was found. */
function storeVersions({ session, parent }: Steps, { loaded }: Timeline): void {
  const { limits } = parent.config;
  const known = new Set(entriesOf(session.db, parent.id).map((entry) => playerKey(entry, limits)));
  for (const { entrant } of loaded) {
    if (!known.has(playerKey(entrant, limits))) session.enter(parent, [entrant]);
    known.add(playerKey(entrant, limits));
  }
  // Of the checkouts with one hash, the run plays the one that is saved last.
  for (const { entrant } of loaded.toReversed()) saveVersion(session.db, entrant.version, parent.id);
}

/**
 * Commits with one hash may still play otherwise, as through a file outside a program's folder. So each is asked in the
 * games that one of them has just played. Returns whether any turned out to be another version.
 */
async function tellApart(run: Run, { loaded, samePlay }: Timeline, hash: string): Promise<boolean> {
  const [player, ...others] = loaded.filter(({ entrant }) => entrant.hash === hash);
  if (!(await samePlay.noteRepeating(run, player.entrant))) return false;
  for (const point of others) point.entrant = await samePlay.versionOf(point.entrant);
  return others.some(({ entrant }) => entrant.hash !== hash);
}

async function playHistory(steps: Steps, plan: HistoryPlan, timeline: Timeline): Promise<HistoryResult> {
  const { session, parent } = steps;
  const { db } = session;
  const { players } = parent.config.rules;
  /** Sure drops over several commits, which have been split. */
  const stretches: Change[] = [];
  /** The hashes with new games, whose commits have not been told apart since. */
  const played = new Set<string>();
  let gamesSoFar = steps.totals.games;

  const playOn = async (change: Change): Promise<boolean> => {
    const { older, newer, games: stored } = change;
    const rounds = Math.ceil((wantedFor(change, plan.games) - stored) / players);
    const bots = withVersionsApart([newer, older].map(({ entrant }) => entryOf(entrant)));
    const hashes = bots.map(({ hash }) => hash);
    const config = { games: rounds * players, seed: steps.seedAfter([hashes, stored]) };
    const name = `${hashes.map(shortHash).join(' against ')} from game ${gamesSoFar}`;
    const { ending, games } = await steps.play({ name, kind: 'history', bots, config });
    gamesSoFar += games;
    for (const hash of hashes) played.add(hash);
    return ending === 'finished';
  };
  /** Does the next thing that is missing, and returns false if there is none. */
  const advance = async ({ changes }: Survey): Promise<boolean> => {
    // A version that came back meets the same neighbour twice, and once is enough.
    const open = new Map(
      changes
        .filter((each) => wantedFor(each, plan.games) > each.games)
        .map((each) => [[each.older.bot, each.newer.bot].toSorted((a, b) => a - b).join(), each]),
    );
    // A version that finishes no game is no yardstick for the next, so the pairs may have changed.
    for (const change of open.values()) if (!(await playOn(change))) break;
    if (open.size > 0) return true;
    for (const hash of played) if (played.delete(hash) && (await tellApart(parent, timeline, hash))) return true;
    const wide = changes.filter(({ finding, unseen }) => finding === 'drop' && unseen.length > 0);
    for (const { unseen } of wide) await timeline.build(middleOf(unseen));
    stretches.push(...wide);
    return wide.length > 0;
  };
  const survey = (): Survey => surveyOf(db, parent, timeline.points, stretches.length);
  const findings = (): Findings => findingsOf(db, timeline, survey(), stretches, plan.games);
  const store = (): Promise<void> => session.write(() => storeVersions(steps, timeline));

  await store();
  return steps.finish(async () => {
    while (await advance(survey())) {
      await timeline.buildVersions();
      await store();
    }
    return findings();
  }, findings);
}

/** Goes through a history again, with the repository as it is now. */
async function finishHistory(session: Session, run: Run): Promise<HistoryResult> {
  const plan = planOf<HistoryPlan>(session.db, run);
  const timeline = new Timeline(session, plan.spec, plan.revisions, conditionsOf(session.db, run));
  await timeline.buildVersions();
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

async function runHistory(options: HistoryOptions): Promise<HistoryResult> {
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
  const book = readBook(options.book, settings);
  return Session.with(options, settings.guards, async (session) => {
    const timeline = forOption('revisions', () => new Timeline(session, plan.spec, plan.revisions, { settings, book }));
    await timeline.buildVersions();
    if (timeline.loaded.length === 0) requireFile(parseSpec(plan.spec).source, kind);
    demandVersions(timeline);
    const config = { ...settings, sharesLuck: true } as const;
    const run = await session.start({ kind: 'history', config, entrants: [], book, plan });
    return playHistory(new Steps(session, run), plan, timeline);
  });
}

export const HISTORY: Procedure<HistoryOptions, HistoryResult> = {
  options: { ...PLAY_OPTIONS, ...HISTORY_OPTIONS, bot: { kind: 'text' }, botFolder: { kind: 'text' } },
  required: 'bot',
  start: runHistory,
  finish: finishHistory,
};
