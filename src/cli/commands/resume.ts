import type { Command } from 'commander';
import { finishCalibration } from '../../lab/calibrate/calibrate.ts';
import { finishSuite } from '../../lab/regress/regress.ts';
import { finishSprt } from '../../lab/sprt.ts';
import { finishTuning } from '../../lab/tune/tune.ts';
import type { Run } from '../../store/runs.ts';
import { resumeRun, type ResumeOptions } from '../../tournament/resume.ts';
import { finishTournament } from '../../tournament/run.ts';
import type { Session } from '../../tournament/session.ts';
import {
  addExamples,
  addGuardFlags,
  addOutputFlags,
  addRatingFlags,
  addSessionFlags,
  count,
  number,
  type OutputFlags,
} from '../flags.ts';
import { printCalibration, printSuite, printTuning } from '../lab-results.ts';
import { withProgress } from '../playing.ts';
import { printSprt, printTournament } from '../results.ts';

type Flags = ResumeOptions & OutputFlags;

async function finish(session: Session, run: Run, flags: Flags): Promise<void> {
  if (run.kind === 'sprt') printSprt(await finishSprt(session, run), flags);
  else if (run.kind === 'tune') printTuning(await finishTuning(session, run), flags);
  else if (run.kind === 'calibrate') printCalibration(await finishCalibration(session, run), flags);
  else if (run.kind === 'regress') await printSuite(await finishSuite(session, run), flags);
  else printTournament(await finishTournament(session, run, flags.anchor), flags);
}

export default function resume(command: Command): void {
  command
    .argument('[run]', 'its id (default: the latest that is unfinished)', count)
    .option('--games <n>', 'a new total, to extend the run', number);
  addOutputFlags(command);
  addRatingFlags(command);
  addSessionFlags(command);
  addGuardFlags(command);
  addExamples(command, 'arena resume', 'arena resume 1 --games 5000');
  command.action((id: number | undefined, flags: Flags) =>
    withProgress(flags, (hooks) =>
      resumeRun({ ...flags, ...hooks, run: id }, (session, run) => finish(session, run, flags)),
    ),
  );
}
