import { counted } from '../base/numerals.ts';
import type { PoolRatings } from '../stats/pool.ts';

/** With more than this share of new games and openings, the few that recur by chance are not worth a word. */
const MOSTLY_NEW = 0.9;

export const MORE_OPENINGS = 'Use more openings: raise --opening-plies, or give a larger --book.';

export function describeRepetition(
  played: Pick<PoolRatings, 'games' | 'rounds' | 'differentGames' | 'openings'>,
): string | undefined {
  const { games, rounds, differentGames, openings } = played;
  const starts = counted(openings, 'different opening');
  if (differentGames < MOSTLY_NEW * games) {
    return `Repetition: the ${counted(games, 'game')} were ${counted(differentGames, 'really different game')}, from ${starts}.`;
  }
  return openings < MOSTLY_NEW * rounds ? `Repetition: the ${counted(rounds, 'round')} had ${starts}.` : undefined;
}
