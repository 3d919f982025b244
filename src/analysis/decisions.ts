import type { Move } from '../games/contract.ts';
import { stateAfter, type AnyState } from '../games/index.ts';
import { isStandIn, type GameRecord } from '../match/record.ts';

/**
 * The positions in which a bot chose a move, each with that move. They come last first, because
 * what is proved of a position speeds up the one before. All are one state, taken back step by step.
 */
export function* decisionsOf(game: GameRecord): Generator<[state: AnyState, move: Move]> {
  const state = stateAfter(game, game.moves);
  while (state.ply > game.openingPlies) {
    const move = state.moveAt(state.ply - 1);
    state.undo();
    if (!isStandIn(game, state)) yield [state, move];
  }
}
