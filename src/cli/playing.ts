// What the commands that play games have in common: progress, Ctrl-C, and what to say afterwards.
import { HOPELESS_FORFEITS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { counted, formatDuration } from '../base/numerals.ts';
import { describeConditions } from '../match/settings.ts';
import type { AnyResult, Procedure } from '../procedures/procedure.ts';
import { isStop, type Verdict } from '../procedures/steps.ts';
import type { Run } from '../store/runs.ts';
import type { Presentation } from '../text/presentation.ts';
import type { SessionOptions } from '../tournament/session.ts';
import type { RunSummary } from '../tournament/summary.ts';
import type { FlagsOf } from './define.ts';
import { reportFailure } from './failure.ts';
import { DETAILS_FLAG, type OutputFlags } from './flags.ts';
import { commandLine, EXIT, printResult, warn, warnOfForfeits } from './output.ts';
import { ProgressBar } from './progress.ts';

export const VERDICT_REMARK = 'Exit status: 0 pass, 1 fail, 3 inconclusive.';
export const EXIT_OF_VERDICT: Record<Verdict, number> = {
  pass: EXIT.done,
  fail: EXIT.failed,
  inconclusive: EXIT.inconclusive,
};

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
function resumeLine({ db, queue }: Whereabouts, ...words: (string | number)[]): string {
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

/** Explains a run that stopped before its end, and sets the exit status. */
function reportEarlyStop({ run, ending, games, waitingGames, stoppedBy }: RunSummary, flags: Whereabouts): void {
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
}

type Flags = OutputFlags & Whereabouts & FlagsOf<typeof DETAILS_FLAG>;

/** Prints a result, whole or so far, and sets the exit status. */
export function present<Result extends AnyResult>(
  presentation: Presentation<Result>,
  result: Result,
  flags: Flags,
): void {
  const { json, output, db } = flags;
  printResult(flags, result, () => presentation.render(result, output, flags.details));
  warnOfForfeits(result.forfeitsByBot, flags);
  // A procedure with steps has an ending only if it stopped early.
  const summary = isStop(result) ? result : undefined;
  if (summary) reportEarlyStop(summary, flags);
  else if (!json) {
    const { run, seed, games, seconds } = result;
    warn(
      `Run ${run} (seed ${seed}) has ${counted(games, 'game')} with its steps, played in ${formatDuration(seconds)}.`,
    );
  }
  const remarks = presentation.remarks?.(result, {
    output: json ? 'json' : output,
    isData: json === true || output === 'csv',
    commandLine: (...words) => commandLine(words, db),
    resumeLine: (...words) => resumeLine(flags, ...words),
  });
  for (const remark of remarks ?? []) warn(remark);
  const verdict = presentation.verdictOf?.(result);
  if (verdict && summary?.ending !== 'interrupted') process.exitCode = EXIT_OF_VERDICT[verdict];
}

/** The action of a procedure's command. */
export function playAndPresent<Options, Result extends AnyResult>(
  procedure: Procedure<Options, Result>,
  presentation: Presentation<Result>,
  flags: NoInfer<Options> & Flags,
): Promise<void> {
  return withProgress(flags, async (hooks) =>
    present(presentation, await procedure.start({ ...flags, ...hooks }), flags),
  );
}
