// Says where two bots differ, who is right, what each phase gains and what it costs. docs/methods.md has the methods.
import { resolve } from 'node:path';
import { gameFileFor, suiteOf } from '../../analysis/suite-positions.ts';
import { withThreads, type Threads } from '../../analysis/threads.ts';
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { InputError } from '../../base/errors.ts';
import { checkWritable, writeOutput } from '../../files/output.ts';
import { GAME_LIMITS } from '../../games/contract.ts';
import { barePool, type Pool } from '../../games/index.ts';
import { entryOf, type Entry } from '../../match/batch.ts';
import { readBook } from '../../options/book.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../../options/settings.ts';
import { BOTS_OPTIONS, PLAY_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { Z95 } from '../../stats/scale.ts';
import { entriesOf, type Run } from '../../store/runs.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { questionAfter } from '../../tournament/unstored.ts';
import type { Procedure } from '../procedure.ts';
import { conditionsOf } from '../reuse/conditions.ts';
import { planOf, Steps, type Stop, type Totals } from '../steps.ts';
import { costOf, LEAST_SITTINGS, sittingOf, type Cost, type Sitting } from './cost.ts';
import { studyGames, type Study } from './study.ts';
import { judgeDifferences, mistakesAsSuite, type JudgedPosition } from './verdicts.ts';

const USUAL = { games: 400, judge: 30 };
const MOST = { games: 100_000, judge: 1000, cuts: 20, sittings: 10 };
/** On a busy machine, sittings are added while the ends of the time's interval differ by more than this factor. */
const WIDEST_COST = 1.6;
export const PAGE_FILE = /\.html?$/i;
const SUITE_FILE = /\.ya?ml$/i;

export const DIFF_OPTIONS = {
  games: { kind: 'number', value: 'n', help: 'between the two, each handed over at every cut', usual: USUAL.games },
  phases: {
    kind: 'numbers',
    value: 'plies',
    help: 'the cuts between the phases, such as 15,30',
    usual: 'thirds of a game',
  },
  judge: { kind: 'number', value: 'n', help: 'judge so many of the differences', usual: USUAL.judge },
  out: { kind: 'text', value: 'file', help: 'write them as a page (.html) or as a suite (.yaml)' },
} as const satisfies OptionTable;

export interface DiffOptions extends PlayOptions, SessionOptions, OptionsOf<typeof DIFF_OPTIONS> {
  /** The spec of A, then that of B. */
  readonly bots: readonly string[];
}

type DiffPlan = OptionsOf<typeof DIFF_OPTIONS> & typeof USUAL & { readonly gameFile?: string };

export interface DiffResult extends Totals, Study, Pool {
  /** The labels of A and B. */
  readonly bots: readonly string[];
  readonly positions: readonly JudgedPosition[];
  /** Null if forfeits kept it from being measured. */
  readonly cost: Cost | null;
  /** The file of `out`. A suite says which bot passes it, and is not written without a position. */
  readonly out?: { readonly file: string; readonly positions: number; readonly passedBy?: string };
}

async function writeSuite(
  steps: Steps,
  threads: Threads,
  bots: readonly Entry[],
  judged: readonly JudgedPosition[],
  file: string,
): Promise<DiffResult['out']> {
  const { session, parent } = steps;
  const settings = { ...parent.config, seed: DEFAULT_SUITE.seed };
  const { better, positions } = await mistakesAsSuite(threads, settings, judged, async (bot, { history, ply }) => {
    const [game] = await steps.follow(settings, bots[bot], [questionAfter(history)]);
    return game.answers[ply];
  });
  const { gameFile } = planOf<DiffPlan>(session.db, parent);
  if (positions.length > 0) await writeOutput(file, suiteOf(settings, positions, gameFile, settings.limits));
  return { file, positions: positions.length, passedBy: bots[better].label };
}

async function measureCost(steps: Steps, bots: readonly Entry[]): Promise<Cost | null> {
  const contest = { bots, ...conditionsOf(steps.session.db, steps.parent) };
  const sittings: Sitting[] = [];
  steps.session.tell('Measuring the cost, with a fresh process for each bot several times');
  for (;;) {
    sittings.push(await sittingOf(steps, 'the diff', contest, sittings.length));
    if (sittings.length < LEAST_SITTINGS) continue;
    const cost = costOf(sittings, Z95);
    if (!cost || cost.high / cost.low <= WIDEST_COST || sittings.length === MOST.sittings) return cost;
  }
}

function finishDiff(session: Session, parent: Run): Promise<DiffResult | Stop> {
  const steps = new Steps(session, parent);
  const { games, phases, judge, out } = planOf<DiffPlan>(session.db, parent);
  const bots = entriesOf(session.db, parent.id).map(entryOf);
  const work = async (): Promise<Omit<DiffResult, keyof Totals>> => {
    // As trials they stay out of the ratings, so that a look at two bots changes nothing.
    const config = { games, sharesLuck: true, hasLuckByPly: true, trial: true } as const;
    const { run } = await steps.play({ name: 'games', kind: 'diff', bots, config });
    const { study, differences, recordOf } = await studyGames(steps, run, phases, judge);
    const judged = await withThreads({ workers: session.local.workers, signal: session.signal }, async (threads) => {
      const positions = await judgeDifferences(threads, differences, recordOf);
      if (out === undefined) return { positions };
      if (PAGE_FILE.test(out)) return { positions, out: { file: out, positions: positions.length } };
      return { positions, out: await writeSuite(steps, threads, bots, positions, out) };
    });
    const cost = study.whole && (await measureCost(steps, bots));
    return { bots: bots.map(({ label }) => label), ...barePool(parent.config), ...study, ...judged, cost };
  };
  return steps.finish(work, () => ({}));
}

function checkCuts(cuts: readonly number[] = [], openingPlies: number): void {
  if (cuts.length > MOST.cuts) throw optionError('phases', `takes at most ${MOST.cuts} cuts.`);
  for (const [at, cut] of cuts.entries()) {
    wholeNumber('phases', cut, 1, GAME_LIMITS.plies);
    if (cut <= openingPlies)
      throw optionError('phases', `must lie after the ${openingPlies} random plies of the opening, not at ${cut}.`);
    if (at > 0 && cut <= cuts[at - 1])
      throw optionError('phases', `must rise, as in 15,30, but ${cut} follows ${cuts[at - 1]}.`);
  }
}

async function runDiff(options: DiffOptions): Promise<DiffResult | Stop> {
  const { bots, phases, out } = options;
  const settings = settingsFrom(options);
  if (bots.length !== 2) throw new InputError('Name two bots, as in "arena diff ./my-bot.ts greedy".');
  const games = wholeRounds('games', wholeNumber('games', options.games ?? USUAL.games, 1, MOST.games), settings);
  const judge = wholeNumber('judge', options.judge ?? USUAL.judge, 0, MOST.judge);
  checkCuts(phases, settings.openingPlies);
  if (out !== undefined) {
    if (!PAGE_FILE.test(out) && !SUITE_FILE.test(out)) {
      throw optionError('out', `must end in .html for a page or in .yaml for a suite, not "${out}".`);
    }
    checkWritable(out);
  }
  const book = readBook(options.book, settings);
  const plan: DiffPlan = { games, phases, judge, out: out && resolve(out), gameFile: gameFileFor(options) };
  return Session.with(options, settings.guards, async (session) => {
    session.local.warmUp(games);
    const entrants = await resolveEach(bots, session.roster(settings));
    return finishDiff(session, await session.start({ kind: 'diff', config: settings, entrants, book, plan }));
  });
}

export const DIFF: Procedure<DiffOptions, DiffResult | Stop> = {
  options: { ...PLAY_OPTIONS, ...BOTS_OPTIONS, ...DIFF_OPTIONS },
  required: 'bots',
  start: runDiff,
  finish: finishDiff,
};
