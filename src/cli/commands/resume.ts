import type { Command } from 'commander';
import { finishCalibration } from '../../procedures/calibrate/calibrate.ts';
import { finishHistory } from '../../procedures/history/history.ts';
import { finishLeague } from '../../procedures/league/league.ts';
import { finishSuite } from '../../procedures/regress/regress.ts';
import { finishSprt } from '../../procedures/sprt.ts';
import { finishTuning } from '../../procedures/tune/tune.ts';
import type { Run, RunKind } from '../../store/runs.ts';
import { SESSION_OPTIONS, RESUME_OPTIONS } from '../../tournament/option-table.ts';
import { resumeRun, type ResumeOptions } from '../../tournament/resume.ts';
import { finishTournament } from '../../tournament/run.ts';
import type { Session } from '../../tournament/session.ts';
import {
  addExamples,
  addGuardFlags,
  addOutputFlags,
  addRatingFlags,
  addFlags,
  count,
  type OutputFlags,
} from '../flags.ts';
import { printCalibration, printHistory, printLeague, printSuite, printTuning } from '../procedure-results.ts';
import { withProgress } from '../playing.ts';
import { printSprt, printTournament } from '../results.ts';

type Flags = ResumeOptions & OutputFlags;

/** How each procedure plays a stored run to its end, and shows the result. The type checker asks for every kind. */
const PROCEDURES: Record<Exclude<RunKind, 'import'>, (session: Session, run: Run, flags: Flags) => Promise<void>> = {
  run: async (session, run, flags) => printTournament(await finishTournament(session, run, flags.anchor), flags),
  sprt: async (session, run, flags) => printSprt(await finishSprt(session, run), flags),
  tune: async (session, run, flags) => printTuning(await finishTuning(session, run), flags),
  calibrate: async (session, run, flags) => printCalibration(await finishCalibration(session, run), flags),
  history: async (session, run, flags) => printHistory(await finishHistory(session, run), flags),
  league: async (session, run, flags) => printLeague(await finishLeague(session, run), flags),
  regress: async (session, run, flags) => printSuite(await finishSuite(session, run), flags),
};

export default function resume(command: Command): void {
  command.argument('[run]', 'its id (default: the latest that is unfinished)', count);
  addFlags(command, RESUME_OPTIONS);
  addOutputFlags(command);
  addRatingFlags(command);
  addFlags(command, SESSION_OPTIONS);
  addGuardFlags(command);
  addExamples(command, 'arena resume', 'arena resume 1 --games 5000');
  command.action((id: number | undefined, flags: Flags) =>
    withProgress(flags, (hooks) =>
      resumeRun({ ...flags, ...hooks, run: id }, (session, run) =>
        PROCEDURES[run.kind as keyof typeof PROCEDURES](session, run, flags),
      ),
    ),
  );
}
