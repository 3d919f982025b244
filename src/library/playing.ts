import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import * as sprt from '../procedures/sprt.ts';
import * as tables from '../tournament/option-table.ts';
import { resumeRun, type ResumeOptions } from '../tournament/resume.ts';
import * as tournament from '../tournament/run.ts';
import { shapeOf, withOptions } from './options.ts';

const bots = z.array(z.string());
const callback = z.function();

const SESSION = {
  ...shapeOf({ ...tables.SESSION_OPTIONS, ...tables.GUARD_OPTIONS }),
  db: z.string(),
  botFolder: z.string(),
  signal: z.instanceof(AbortSignal),
  onStart: callback,
  onStop: callback,
  onProgress: callback,
  onNews: callback,
};

const PLAY = {
  ...SESSION,
  ...shapeOf({ ...tables.POOL_OPTIONS, ...tables.OPENING_OPTIONS, ...tables.LIMIT_OPTIONS, ...tables.START_OPTIONS }),
  bots,
};

/** `arena run`: plays a tournament, stores it and rates it. */
export async function runTournament(options: tournament.TournamentOptions): Promise<tournament.TournamentResult> {
  const shape = { ...PLAY, ...shapeOf({ ...tables.TOURNAMENT_OPTIONS, ...tables.RATING_OPTIONS }) };
  return withOptions(options, shape, tournament.runTournament, { bots });
}

/** `arena sprt`: plays a candidate against a baseline until the games say whether it is stronger. */
export async function runSprt(options: sprt.SprtOptions): Promise<sprt.SprtResult> {
  return withOptions(options, { ...PLAY, ...shapeOf(tables.SPRT_OPTIONS) }, sprt.runSprt, { bots });
}

/** Finishes or extends a run that `runTournament` began. */
export async function resumeTournament(options: ResumeOptions = {}): Promise<tournament.TournamentResult> {
  const shape = { ...SESSION, ...shapeOf({ ...tables.RESUME_OPTIONS, ...tables.RATING_OPTIONS }), run: z.number() };
  return withOptions(options, shape, () =>
    resumeRun(options, (session, run) => {
      if (run.kind !== 'run') throw new InputError(`Run ${run.id} is no tournament; "arena resume" takes it up.`);
      return tournament.finishTournament(session, run, options.anchor);
    }),
  );
}
