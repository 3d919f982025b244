import type { Command } from 'commander';
import { presentationOf, procedureOf } from '../../library/procedures.ts';
import { SESSION_OPTIONS } from '../../options/table.ts';
import { RESUME_OPTIONS, resumeRun, type ResumeOptions } from '../../procedures/resume.ts';
import {
  addExamples,
  addGuardFlags,
  addOutputFlags,
  addRatingFlags,
  addFlags,
  count,
  type OutputFlags,
} from '../flags.ts';
import { present, withProgress } from '../playing.ts';

export default function resume(command: Command): void {
  command.argument('[run]', 'its id (default: the latest that is unfinished)', count);
  addFlags(command, RESUME_OPTIONS);
  addOutputFlags(command);
  addRatingFlags(command);
  addFlags(command, SESSION_OPTIONS);
  addGuardFlags(command);
  addExamples(command, 'arena resume', 'arena resume 1 --games 5000');
  command.action((id: number | undefined, flags: ResumeOptions & OutputFlags) =>
    withProgress(flags, async (hooks) => {
      const { kind, result } = await resumeRun({ ...flags, ...hooks, run: id }, procedureOf);
      present(presentationOf(kind)!, result, flags);
    }),
  );
}
