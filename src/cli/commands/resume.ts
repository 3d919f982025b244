import { presentationOf, procedureOf } from '../../library/procedures.ts';
import { count } from '../../options/parsers.ts';
import { RATING_OPTIONS, SESSION_OPTIONS } from '../../options/table.ts';
import { RESUME_OPTIONS, resumeRun } from '../../procedures/resume.ts';
import { defineCommand } from '../define.ts';
import { DETAILS_FLAG, GUARD_FLAGS, OUTPUT_FLAGS } from '../flags.ts';
import { present, withProgress } from '../playing.ts';

export default defineCommand({
  argument: ['[run]', 'its id (default: the latest that is unfinished)', count],
  flags: { ...RESUME_OPTIONS, ...OUTPUT_FLAGS, ...RATING_OPTIONS, ...DETAILS_FLAG, ...SESSION_OPTIONS, ...GUARD_FLAGS },
  examples: ['arena resume', 'arena resume 1 --games 5000'],
  action: (flags, run?: number) =>
    withProgress(flags, async (hooks) => {
      const { kind, result } = await resumeRun({ ...flags, ...hooks, run }, procedureOf);
      present(presentationOf(kind)!, result, flags);
    }),
});
