// How the result of each kind of run is printed, by the command that starts it and by `resume`.
import { counted, formatDuration } from '../base/numerals.ts';
import type { SprtResult } from '../procedures/sprt.ts';
import type { SprtStatus } from '../stats/sprt.ts';
import { renderForfeits } from '../text/forfeits.ts';
import { renderRatings } from '../text/ratings.ts';
import { MORE_OPENINGS } from '../text/repetition.ts';
import { explainVerdict, renderSprtFigures } from '../text/sprt.ts';
import { paragraph } from '../text/table.ts';
import type { TournamentResult } from '../tournament/run.ts';
import type { OutputFlags } from './flags.ts';
import { commandLine, EXIT, print, printJson, warn, warnOfForfeits } from './output.ts';
import { reportEarlyStop, resumeLine } from './playing.ts';

export const EXIT_OF_VERDICT: Record<SprtStatus['verdict'], number> = {
  pass: EXIT.done,
  fail: EXIT.failed,
  inconclusive: EXIT.inconclusive,
};

export function printTournament(result: TournamentResult, flags: OutputFlags & { details?: boolean }): void {
  const { run, games, seconds, pools, precision, firstGame, forfeitsByBot } = result;
  if (flags.json) printJson(result);
  else if (pools.length > 0) print(renderRatings(pools, { output: flags.output, details: flags.details ?? false }));
  warnOfForfeits(forfeitsByBot, flags);
  if (reportEarlyStop(result, flags)) return;
  if (precision?.isReached === false) {
    const wanted = `every interval was within ${precision.wanted} Elo`;
    warn(
      precision.isOutOfOpenings
        ? `The openings were used up before ${wanted}. ${MORE_OPENINGS}`
        : `The games ran out before ${wanted}.`,
    );
  }
  if (flags.json) return;
  warn(`Run ${run} has ${counted(games, 'game')}, played in ${formatDuration(seconds)}.`);
  if (forfeitsByBot.length > 0)
    warn(`List the forfeits: ${commandLine(['games', '--run', run, '--forfeit'], flags.db)}`);
  warn(`Replay a game: ${commandLine(['replay', firstGame ?? 1], flags.db)}`);
}

export function printSprt(result: SprtResult, flags: Omit<OutputFlags, 'output'>): void {
  const { run, games, candidate, baseline, verdict, reason, finished, ending } = result;
  const verdictLine = paragraph(explainVerdict(result, result));
  if (flags.json) printJson(result);
  else {
    const figures = [paragraph(`${candidate} against ${baseline}`), renderSprtFigures(result, result)];
    print([...figures, ...renderForfeits(result.forfeitsByBot), verdictLine].join('\n'));
  }
  if (flags.json && reason !== null) warn(verdictLine);
  const isStopped = reportEarlyStop(result, flags);
  if (ending !== 'interrupted') process.exitCode = EXIT_OF_VERDICT[verdict];
  if (isStopped || finished || verdict !== 'inconclusive') return;
  warn(`To play more: ${resumeLine(flags, run, '--games', 2 * games)}`);
}
