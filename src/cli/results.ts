// How the result of each kind of run is printed, by the command that starts it and by `resume`.
import type { SprtResult } from '../lab/sprt.ts';
import { counted } from '../numerals.ts';
import { paragraph } from '../report/prose.ts';
import { renderRatings } from '../report/ratings.ts';
import { renderSprt } from '../report/sprt.ts';
import type { SprtStatus } from '../stats/sprt.ts';
import type { TournamentResult } from '../tournament/run.ts';
import type { OutputFlags } from './flags.ts';
import { commandLine, EXIT, print, printJson, warn } from './output.ts';
import { reportEarlyStop, resumeLine } from './playing.ts';
import { formatDuration } from './progress.ts';

export const EXIT_OF_VERDICT: Record<SprtStatus['verdict'], number> = {
  pass: EXIT.done,
  fail: EXIT.failed,
  inconclusive: EXIT.inconclusive,
};

export function printTournament(result: TournamentResult, flags: OutputFlags & { details?: boolean }): void {
  const { run, games, seconds, pools, precision, firstGame } = result;
  if (flags.json) printJson(result);
  else if (pools.length > 0) print(renderRatings(pools, { output: flags.output, details: flags.details ?? false }));
  if (reportEarlyStop(result, flags)) return;
  if (precision?.isReached === false)
    warn(`The games ran out before every interval was within ${precision.wanted} Elo.`);
  if (flags.json) return;
  warn(`Run ${run} has ${counted(games, 'game')}, played in ${formatDuration(seconds)}.`);
  if (pools.some(({ ratings }) => ratings.some(({ forfeits }) => forfeits > 0))) {
    warn(`List the forfeits: ${commandLine(['games', '--run', run, '--forfeit'], flags.db)}`);
  }
  warn(`Replay a game: ${commandLine(['replay', firstGame ?? 1], flags.db)}`);
}

export function printSprt(result: SprtResult, flags: Omit<OutputFlags, 'output'>): void {
  if (flags.json) printJson(result);
  else print(`${paragraph(`${result.candidate} against ${result.baseline}`)}\n${renderSprt(result, result)}`);
  if (reportEarlyStop(result, flags)) return;
  process.exitCode = EXIT_OF_VERDICT[result.verdict];
  if (flags.json && result.reason !== null) warn(renderSprt(result, result));
  if (!result.finished) warn(`To play more: ${resumeLine(flags, result.run, '--games', 2 * result.games)}`);
}
