// What the commands that play games have in common: progress, Ctrl-C, and what to say afterwards.
import { HOPELESS_FORFEITS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { counted } from '../base/numerals.ts';
import { describeConditions } from '../match/settings.ts';
import type { Run } from '../store/runs.ts';
import type { SessionOptions } from '../tournament/session.ts';
import type { RunSummary } from '../tournament/summary.ts';
import { reportFailure } from './failure.ts';
import { commandLine, EXIT, warn } from './output.ts';
import { ProgressBar } from './progress.ts';

export type PlayHooks = Pick<SessionOptions, 'signal' | 'onStart' | 'onProgress' | 'onStop' | 'onNews'>;

/** The first signal asks for a clean stop. A second one ends the process, as it would without a handler. */
export function interruptSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(name, () => controller.abort());
  return controller.signal;
}

function describeStart({ id, parent, config, played }: Run): string {
  const origin = parent === null ? `seed ${config.seed}` : `a step of run ${parent}`;
  return `Run ${id}: ${describeConditions(config)}, ${origin}${played > 0 ? `, from game ${played}` : ''}`;
}

interface Whereabouts {
  readonly db: string;
  readonly queue?: string;
}

/** The queue's URL is left for the user to fill in, since it may hold a password. */
export function resumeLine({ db, queue }: Whereabouts, ...words: (string | number)[]): string {
  return commandLine(['resume', ...words, ...(queue === undefined ? [] : ['--queue', 'URL'])], db);
}

/** Runs `play` with a progress bar and a clean stop on Ctrl-C. If the disk or the queue fails, says how to go on. */
export async function withProgress(flags: Whereabouts, play: (hooks: PlayHooks) => Promise<void>): Promise<void> {
  let bar: ProgressBar | undefined;
  let started: Run | undefined;
  try {
    await play({
      signal: interruptSignal(),
      onStart(run) {
        warn(describeStart((started = run)));
        bar = new ProgressBar(run);
      },
      onProgress: (progress) => bar?.update(progress),
      onStop: () => bar?.stop(),
      onNews: warn,
    });
  } catch (error) {
    if (!started || error instanceof InputError) throw error;
    process.exitCode = reportFailure(error);
    warn(`The games so far are stored. To go on: ${resumeLine(flags, started.parent ?? started.id)}`);
  }
}

/** Explains a run that stopped before its end, and sets the exit status. Returns whether it did. */
export function reportEarlyStop(
  { run, ending, games, waitingGames, stoppedBy }: RunSummary,
  flags: Whereabouts,
): boolean {
  if (ending === 'interrupted') {
    const waiting = waitingGames > 0 ? `, and ${waitingGames} more are kept until the games before them finish` : '';
    warn(`Interrupted with ${counted(games, 'game')} stored${waiting}. To go on: ${resumeLine(flags, run)}`);
    process.exitCode = EXIT.interrupted;
  } else if (stoppedBy) {
    const { bot, game, ply, reason, detail } = stoppedBy;
    warn(`Stopped early: "${bot}" has forfeited ${HOPELESS_FORFEITS} games and finished none.`);
    warn(`The first was game ${game}, ply ${ply} (${reason}): ${detail}`);
    warn(`To play on regardless: ${resumeLine(flags, run, '--keep-going')}`);
    process.exitCode = EXIT.failed;
  }
  return ending !== 'finished';
}
