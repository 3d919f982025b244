import { counted, formatDuration } from '../base/numerals.ts';
import type { TournamentResult } from '../procedures/run.ts';
import { renderCombinations } from './combinations.ts';
import { renderForfeits } from './forfeits.ts';
import type { Audience, Presentation } from './presentation.ts';
import { renderRatings } from './ratings.ts';
import { MORE_OPENINGS } from './repetition.ts';
import type { OutputFormat } from './table.ts';

function* remarksOn(result: TournamentResult, audience: Audience): Generator<string> {
  const { run, games, seconds, precision, firstGame, forfeitsByBot } = result;
  if (precision?.isReached === false) {
    const wanted = `every interval was within ${precision.wanted} Elo`;
    yield precision.isOutOfOpenings
      ? `The openings were used up before ${wanted}. ${MORE_OPENINGS}`
      : `The games ran out before ${wanted}.`;
  }
  if (audience.output === 'json') return;
  yield `Run ${run} has ${counted(games, 'game')}, played in ${formatDuration(seconds)}.`;
  if (forfeitsByBot.length > 0) yield `List the forfeits: ${audience.commandLine('games', '--run', run, '--forfeit')}`;
  yield `Replay a game: ${audience.commandLine('replay', firstGame ?? 1)}`;
}

function render(
  { pools, orderChanges, forfeitsByBot }: TournamentResult,
  output: OutputFormat,
  details = false,
): string {
  if (pools.length === 0) return '';
  if (!orderChanges || pools.length === 1 || output === 'csv') return renderRatings(pools, { output, details });
  const table = renderCombinations(pools, orderChanges, output, !details);
  return [
    table,
    ...(details ? [renderRatings(pools, { output, details })] : renderForfeits(forfeitsByBot, output)),
  ].join('\n\n');
}

export const TOURNAMENT_PRESENTATION: Presentation<TournamentResult> = {
  title: 'tournament',
  render,
  remarks: (result, audience) => (result.ending === 'finished' ? [...remarksOn(result, audience)] : []),
};
