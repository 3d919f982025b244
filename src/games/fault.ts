import { GameFault } from '../base/errors.ts';
import { GAME_LIMITS } from './contract.ts';

const MOST_MOVES_SHOWN = 200;

export const ENDLESS =
  `it has not ended after ${GAME_LIMITS.plies} moves, which is the limit. ` +
  'Give it a field such as "maxPlies: 200", and it ends there with the scores as they stand.';

/** `moves` are in notation. `cause` is what the game's code threw, if it did. */
export function gameFault(game: string, problem: string, moves?: readonly string[], cause?: unknown): GameFault {
  const lines = [`The game "${game}" is at fault: ${problem}`];
  if (moves?.length === 0) lines.push('This was before the first move.');
  else if (moves) {
    const rest = moves.length > MOST_MOVES_SHOWN ? ` and ${moves.length - MOST_MOVES_SHOWN} more` : '';
    lines.push(`The moves that led there: ${moves.slice(0, MOST_MOVES_SHOWN).join(' ')}${rest}`);
  }
  return new GameFault(lines.join('\n'), { cause });
}
