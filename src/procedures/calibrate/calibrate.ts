import { checkWritable, writeOutput } from '../../files/output.ts';
import { barePool, type Pool } from '../../games/index.ts';
import { readBook } from '../../options/book.ts';
import { settingsFrom } from '../../options/settings.ts';
import { BOTS_OPTIONS, PLAY_OPTIONS } from '../../options/table.ts';
import { resolveEach, resolveRoster } from '../../roster/resolve.ts';
import type { Limits } from '../../sdk/bot.ts';
import type { Run } from '../../store/runs.ts';
import { Session } from '../../tournament/session.ts';
import type { Procedure } from '../procedure.ts';
import { planOf, Steps, type Stop, type Totals } from '../steps.ts';
import { Bench, type Measurement } from './bench.ts';
import { checkLadder, type Ladder } from './ladder.ts';
import {
  CALIBRATE_OPTIONS,
  checkOptions,
  goalOf,
  type CalibrateOptions,
  type CalibrationPlan,
  type Rung,
} from './plan.ts';
import { searchLadder } from './search.ts';
import { findTarget, type TargetOutcome } from './target.ts';

/** What the file holds. It is the same for the same seed. */
export type Calibration = Pool & {
  readonly limits: Limits;
  readonly seed: number;
  /** Null for a ladder that was only checked. */
  readonly param: string | null;
} & (Ladder | TargetOutcome);

export type CalibrationResult = Calibration & Totals & { readonly out: string | null };
export type StoppedCalibration = Stop & { readonly measurements: readonly Measurement[] };

async function reachGoal(steps: Steps, bench: Bench, plan: CalibrationPlan): Promise<Ladder | TargetOutcome> {
  const { goal, minStep, names } = plan;
  if (goal.kind === 'target') return findTarget(bench, goal);
  const found =
    goal.kind === 'check' ? { ...goal, gaps: null, isComplete: true, notices: [] } : await searchLadder(bench, goal);
  const rungs = found.rungs.map((rung, at): Rung => {
    const name = names?.[at] ?? rung.name;
    return { ...rung, name, label: name ?? rung.label };
  });
  return checkLadder(steps.session.db, bench, { ...found, rungs }, minStep);
}

/** Plays what is missing of a calibration, and writes its file unless it found no ladder. */
function finishCalibration(session: Session, run: Run): Promise<CalibrationResult | StoppedCalibration> {
  const plan = planOf<CalibrationPlan>(session.db, run);
  const steps = new Steps(session, run);
  const bench = new Bench(steps, plan);
  const { limits, seed } = run.config;
  session.tell(`Run ${run.id}: a calibration, seed ${seed}`);
  const param = plan.goal.kind === 'check' ? null : plan.goal.subject.axis.name;
  const calibrate = async (): Promise<Calibration & { out: string | null }> => {
    const outcome = await reachGoal(steps, bench, plan);
    const calibration: Calibration = { ...barePool(run.config), limits, seed, param, ...outcome };
    const { checkRun, ...portable } = calibration;
    const out = checkRun === null ? null : plan.out;
    const content = { ...portable, folder: plan.folder, gameFile: plan.gameFile };
    if (out !== null) await writeOutput(out, `${JSON.stringify(content, null, 2)}\n`);
    return { ...calibration, out };
  };
  return steps.finish(calibrate, () => ({ measurements: bench.measurements }));
}

/** Finds a ladder's settings or the one that reaches a target, and checks the result in fresh games. */
async function runCalibration(options: CalibrateOptions): Promise<CalibrationResult | StoppedCalibration> {
  const settings = settingsFrom(options);
  const effort = checkOptions(options);
  if (effort.out !== null) checkWritable(effort.out);
  const book = readBook(options.book, settings);
  const specs = options.against === undefined ? options.bots : [...options.bots, options.against];

  return Session.with(options, settings.guards, async (session) => {
    session.local.warmUp(effort.games);
    const entrants = await (options.check ? resolveRoster : resolveEach)(specs, {
      ...session.roster(settings),
      takesNearest: true,
    });
    const plan: CalibrationPlan = { ...effort, goal: goalOf(entrants, options) };
    const config = { ...settings, dealing: book && 'in-step' } as const;
    return finishCalibration(session, await session.start({ kind: 'calibrate', config, entrants, book, plan }));
  });
}

export const CALIBRATION: Procedure<CalibrateOptions, CalibrationResult | StoppedCalibration> = {
  options: { ...PLAY_OPTIONS, ...BOTS_OPTIONS, ...CALIBRATE_OPTIONS },
  required: 'bots',
  start: runCalibration,
  finish: finishCalibration,
};
