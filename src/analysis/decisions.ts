import { stateAfter } from '../games/index.ts';
import { isStandIn, type GameRecord } from '../match/record.ts';

export interface Decision {
  readonly ply: number;
  readonly seat: number;
  /** How many moves were legal. */
  readonly choices: number;
}

/** The moves that a bot chose, the last first, since proofs reach back from the end. */
export function decisionsOf(game: GameRecord): Decision[] {
  const state = stateAfter(game, game.moves);
  const decisions: Decision[] = [];
  while (state.ply > game.openingPlies) {
    state.undo();
    const { ply, turn: seat } = state;
    if (!isStandIn(game, state)) decisions.push({ ply, seat, choices: state.legalMoves().length });
  }
  return decisions;
}
