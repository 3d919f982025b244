import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import * as sprt from '../procedures/sprt.ts';
import type { PlayOptions } from '../tournament/options.ts';
import { resumeRun, type ResumeOptions } from '../tournament/resume.ts';
import * as tournament from '../tournament/run.ts';
import type { SessionOptions } from '../tournament/session.ts';
import { anchor, checked, flag, number, POOL, text, type Shape } from './options.ts';
import { SPRT_SETTINGS } from './statistics.ts';

const bots = z.array(text);
const callback = z.function();

const GUARDS = { memory: number, watchdog: number, timeMargin: number, keepGoing: flag };

const SESSION: Shape<SessionOptions> = {
  db: text,
  workers: number,
  queue: text,
  logs: text,
  botFolder: text,
  signal: z.instanceof(AbortSignal),
  onStart: callback,
  onStop: callback,
  onProgress: callback,
  onNews: callback,
};

const PLAY: Shape<PlayOptions & SessionOptions> = {
  ...POOL,
  ...GUARDS,
  ...SESSION,
  moveTime: number,
  clock: text,
  nodes: number,
  seed: number,
  openingPlies: number,
  book: text,
  notes: flag,
};

/** `arena run`: plays a tournament, stores it and rates it. */
export async function runTournament(options: tournament.TournamentOptions): Promise<tournament.TournamentResult> {
  const shape = { ...PLAY, bots, games: number, format: text, precision: number, anchor };
  return tournament.runTournament(checked(options, shape, { bots }));
}

/** `arena sprt`: plays a candidate against a baseline until the games say whether it is stronger. */
export async function runSprt(options: sprt.SprtOptions): Promise<sprt.SprtResult> {
  return sprt.runSprt(checked(options, { ...PLAY, ...SPRT_SETTINGS, bots, maxGames: number }, { bots }));
}

/** Finishes or extends a run that `runTournament` began. */
export async function resumeTournament(options: ResumeOptions = {}): Promise<tournament.TournamentResult> {
  checked(options, { ...SESSION, ...GUARDS, run: number, games: number, anchor });
  return resumeRun(options, (session, run) => {
    if (run.kind !== 'run') throw new InputError(`Run ${run.id} is no tournament; "arena resume" takes it up.`);
    return tournament.finishTournament(session, run, options.anchor);
  });
}
