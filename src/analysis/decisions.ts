import type { Move } from '../games/contract.ts';
import { barePool, stateAfter, type AnyState, type Pool } from '../games/index.ts';
import { isStandIn, type GameRecord } from '../match/record.ts';

/** As much of a record as it takes to judge its moves. */
export type PlayedGame = Pool & Pick<GameRecord, 'moves' | 'openingPlies' | 'forfeits'>;

/** Without all else that a record carries, which would be copied to a thread for nothing. */
export function playedGameOf(record: GameRecord): PlayedGame {
  const { moves, openingPlies, forfeits } = record;
  return { ...barePool(record), moves, openingPlies, forfeits };
}

/**
 * The positions in which a bot chose a move, each with that move. They come last first, because
 * what is proved of a position speeds up the one before. All are one state, taken back step by step.
 */
export function* decisionsOf(game: PlayedGame): Generator<[state: AnyState, move: Move]> {
  const state = stateAfter(game, game.moves);
  while (state.ply > game.openingPlies) {
    const move = state.moveAt(state.ply - 1);
    state.undo();
    if (!isStandIn(game, state)) yield [state, move];
  }
}
