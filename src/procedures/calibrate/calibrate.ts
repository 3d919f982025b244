import { resolve } from 'node:path';
import { forOption } from '../../base/errors.ts';
import { pathFromOut } from '../../files/files.ts';
import { checkWritable } from '../../files/output.ts';
import { describePool, type Pool } from '../../games/index.ts';
import type { GameSettings } from '../../match/settings.ts';
import { readBook } from '../../options/book.ts';
import { gameFromOptions, gamesGiven } from '../../options/pool.ts';
import { combinedSettingsFrom, inCombination } from '../../options/settings.ts';
import { BOTS_OPTIONS, PLAY_OPTIONS, POOLS_OPTIONS } from '../../options/table.ts';
import { eachOnce } from '../../roster/entrants.ts';
import { namesGameFile } from '../../roster/game.ts';
import { readLadder, type Ladder as OldLadder } from '../../roster/ladder-file.ts';
import { poolsOfLadders } from '../../roster/ladder.ts';
import { resolveEach, resolveRoster } from '../../roster/resolve.ts';
import type { Entrant } from '../../roster/types.ts';
import { NO_LIMITS, type Limits } from '../../sdk/bot.ts';
import type { Run } from '../../store/runs.ts';
import { Session } from '../../tournament/session.ts';
import type { Probed } from '../probe/exploits.ts';
import { quickProbe } from '../probe/probe.ts';
import type { Procedure } from '../procedure.ts';
import { planOf, Steps, worstVerdict, type Stop, type Totals, type Verdict } from '../steps.ts';
import { Bench, type Measurement } from './bench.ts';
import { writeCalibration, type Written } from './file.ts';
import { checkLadder, type Ladder } from './ladder.ts';
import { matchLadder } from './match.ts';
import { matchGoalOf } from './old-ladder.ts';
import {
  CALIBRATE_OPTIONS,
  checkOptions,
  goalOf,
  partsOf,
  type CalibrateOptions,
  type CalibrationPlan,
  type Part,
  type Rung,
} from './plan.ts';
import { searchLadder } from './search.ts';
import { findTarget, type TargetOutcome } from './target.ts';

export type PoolCalibration = Pool & (Ladder | TargetOutcome);

interface SeveralPools {
  /** The worst of theirs. */
  readonly verdict: Verdict;
  /** Those of all, each with its rules. */
  readonly notices: readonly string[];
  readonly pools: readonly PoolCalibration[];
}

/** What the file holds. It is the same for the same seed. */
export type Calibration = (PoolCalibration | SeveralPools) & {
  readonly limits: Limits;
  readonly seed: number;
  /** Null for a ladder that was only checked. */
  readonly param: string | null;
};

export type CalibrationResult = Calibration & Totals & Written & { readonly probe?: Probed };
export type StoppedCalibration = Stop & { readonly measurements: readonly Measurement[] };

async function reachGoal(
  steps: Steps,
  bench: Bench,
  plan: CalibrationPlan,
  { goal }: Part,
): Promise<Ladder | TargetOutcome> {
  const { minStep, names } = plan;
  if (goal.kind === 'target') return findTarget(bench, goal);
  const found =
    goal.kind === 'check'
      ? { ...goal, gaps: null, faults: [] }
      : await (goal.kind === 'match' ? matchLadder(bench, goal) : searchLadder(bench, goal));
  const rungs = found.rungs.map((rung, at): Rung => {
    const name = names?.[at] ?? rung.name;
    return { ...rung, name, label: name ?? rung.label };
  });
  return checkLadder(steps.session.db, bench, { ...found, rungs }, minStep);
}

function combined(pools: readonly PoolCalibration[]): PoolCalibration | SeveralPools {
  const notices = pools.flatMap((pool) => pool.notices.map((notice) => `${describePool(pool)}: ${notice}`));
  return pools.length === 1 ? pools[0] : { verdict: worstVerdict(pools), notices, pools };
}

/** Plays what is missing of a calibration, and writes its file unless it found no ladder. */
function finishCalibration(session: Session, run: Run): Promise<CalibrationResult | StoppedCalibration> {
  const plan = planOf<CalibrationPlan>(session.db, run);
  const steps = new Steps(session, run);
  const bench = new Bench(steps, plan);
  const { limits, seed } = run.config;
  session.tell(`Run ${run.id}: a calibration, seed ${seed}`);
  const param = plan.goal.kind === 'check' ? null : plan.goal.subject.axis.name;
  const calibrate = async (): Promise<Calibration & Written & { probe?: Probed }> => {
    const pools: PoolCalibration[] = [];
    for (const part of partsOf(plan)) {
      bench.turnTo(part);
      pools.push({ ...bench.pool, ...(await reachGoal(steps, bench, plan, part)) });
    }
    const calibration: Calibration = { limits, seed, param, ...combined(pools) };
    const written = await writeCalibration(steps, plan, calibration);
    const probed = plan.skipProbe ? [] : pools.flatMap((pool) => ('levels' in pool && pool.checkRun) || []);
    return { ...calibration, ...written, ...(probed.length > 0 && { probe: await quickProbe(steps, probed) }) };
  };
  return steps.finish(calibrate, () => ({ measurements: bench.measurements }));
}

async function goalIn(
  session: Session,
  settings: GameSettings,
  options: CalibrateOptions,
  old?: OldLadder,
): Promise<{ goal: Part['goal']; entrants: Entrant[] }> {
  const specs = options.against === undefined ? options.bots : [...options.bots, options.against];
  // To check a ladder under other rules is to measure it there.
  const roster = { ...session.roster(settings), takesNearest: options.check };
  const entrants = await (options.check ? resolveRoster : resolveEach)(specs, roster);
  return old
    ? matchGoalOf(session, old, settings, entrants[0], options)
    : { goal: goalOf(entrants, options), entrants };
}

/** By hash, the files of the games that are modules. */
function gameFilesOf(options: CalibrateOptions): Map<string | undefined, string> {
  const games = options.game ?? poolsOfLadders(options.bots, options.botFolder).map(({ given }) => given);
  const files = games.length > 0 ? gamesGiven(games).filter(namesGameFile) : [];
  return new Map(files.map((game) => [gameFromOptions({ ...options, game }).gameHash, game.trim()]));
}

/** Finds a ladder's settings or the one that reaches a target, and checks the result in fresh games. */
async function runCalibration(options: CalibrateOptions): Promise<CalibrationResult | StoppedCalibration> {
  const { match } = options;
  const old = match === undefined ? undefined : forOption('match', () => readLadder(match));
  // The ladder that is matched gives the games, rules and limits.
  const sources = old ? { ...options, bots: [resolve(old.path)] } : options;
  const all = combinedSettingsFrom(sources).map((each) =>
    old ? { ...each, limits: { ...NO_LIMITS, ...old.limits } } : each,
  );
  const effort = checkOptions(options);
  if (effort.out !== null) checkWritable(effort.out);
  const books = all.map((settings) => inCombination(all, settings, () => readBook(options.book, settings)));
  const gameFiles = gameFilesOf(sources);

  return Session.with(options, all[0].guards, async (session) => {
    session.local.warmUp(effort.games);
    const parts: Part[] = [];
    const entrants: Entrant[] = [];
    for (const [at, each] of all.entries()) {
      const { goal, entrants: bots } = await inCombination(all, each, () => goalIn(session, each, options, old));
      entrants.push(...bots);
      const { guards: _, ...settings } = each;
      const file = gameFiles.get(each.gameHash);
      parts.push({
        goal,
        gameFile: file && pathFromOut(effort.out, file),
        ...(at > 0 && { settings, book: books[at] }),
      });
    }
    const plan: CalibrationPlan = { ...effort, ...parts[0], others: parts.slice(1) };
    const [book] = books;
    const config = { ...all[0], dealing: book && 'in-step' } as const;
    const newRun = { kind: 'calibrate', config, entrants: eachOnce(entrants), book, pools: all, plan };
    return finishCalibration(session, await session.start(newRun));
  });
}

export const CALIBRATION: Procedure<CalibrateOptions, CalibrationResult | StoppedCalibration> = {
  options: { ...PLAY_OPTIONS, ...POOLS_OPTIONS, ...BOTS_OPTIONS, ...CALIBRATE_OPTIONS },
  required: 'bots',
  start: runCalibration,
  finish: finishCalibration,
};
