// A tournament under several sets of rules has a step for each.
import { optionError } from '../options/errors.ts';
import { wholeRounds } from '../options/settings.ts';
import type { Database } from '../store/database.ts';
import { attach, listRuns, updateRun, type Run, type RunConfig } from '../store/runs.ts';
import type { Director } from '../tournament/director.ts';
import type { Session } from '../tournament/session.ts';
import { summaryOf, type RunSummary } from '../tournament/summary.ts';
import { planOf, Steps, type Step } from './steps.ts';

/** The plan of such a run is a list of these. */
export interface Combination extends Step {
  readonly config: Omit<RunConfig, 'keepGoing'>;
}

export function stepsOf(db: Database, { id }: Run): Run[] {
  return listRuns(db, { runs: [id] }).filter(({ parent }) => parent === id);
}

export function checkNewTotal(db: Database, run: Run, games: number): void {
  const longer = stepsOf(db, run).find(({ played, config }) => played > wholeRounds('games', games, config));
  if (!longer) return;
  throw optionError(
    'games',
    `is the new total for each set of rules, and run ${longer.id} already has ${longer.played}.`,
  );
}

function setTotal(db: Database, run: Run, games: number): void {
  const plan = planOf<Combination[]>(db, run).map(({ config, ...step }) => ({
    ...step,
    config: { ...config, games: wholeRounds('games', games, config) },
  }));
  attach(db, run.id, 'plan', plan);
  for (const step of stepsOf(db, run)) updateRun(db, step, { isFinished: false });
  updateRun(db, run, { config: { ...run.config, games: 0 } });
}

/** Plays what is missing of each step. `games` is a new total for each. */
export async function playCombinations(
  session: Session,
  run: Run,
  directorOf: (step: Run) => Director,
  games?: number,
): Promise<RunSummary> {
  const { db } = session;
  if (games !== undefined) await session.write(() => setTotal(db, run, games));
  const plan = planOf<Combination[]>(db, run);
  const steps = new Steps(session, run);
  const play = async (): Promise<object> => {
    for (const step of plan) {
      const config = { ...step.config, guards: run.config.guards, combinations: undefined };
      await steps.complete({ ...step, config }, directorOf);
    }
    return {};
  };
  const totals = await steps.finish(play, () => ({}), { keepsResult: false });
  const whole = summaryOf(db, run, { reason: 'finished', waiting: 0 });
  const plannedGames = plan.reduce((sum, { config }) => sum + config.games, 0);
  return { ...whole, ...totals, plannedGames, firstGame: whole.firstGame };
}
