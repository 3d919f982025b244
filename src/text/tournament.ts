import { counted, formatDuration } from '../base/numerals.ts';
import type { TournamentResult } from '../procedures/run.ts';
import type { Audience, Presentation } from './presentation.ts';
import { renderRatings } from './ratings.ts';
import { MORE_OPENINGS } from './repetition.ts';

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

export const TOURNAMENT_PRESENTATION: Presentation<TournamentResult> = {
  title: 'tournament',
  render: ({ pools }, output, details = false) => (pools.length > 0 ? renderRatings(pools, { output, details }) : ''),
  remarks: (result, audience) => (result.ending === 'finished' ? [...remarksOn(result, audience)] : []),
};
