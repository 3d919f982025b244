import { duelGeometry, type DuelState, type Move } from 'triangle-arena';

/** What to ask a sweep about a position, and how to read its answers. */
export interface Question {
  readonly moves: readonly Move[];
  /** Of the position after each move. */
  readonly keys: readonly number[];
  /** The mover's final margin after each move, from the opponent's points after it. */
  readonly marginsFrom: (points: readonly number[]) => number[];
}

export function questionOf(state: DuelState, moves: readonly Move[] = state.legalMoves()): Question {
  const keys = moves.map((move) => {
    state.play(move);
    const key = state.key();
    state.undo();
    return key;
  });
  const ofOpponent = state.score(1 - state.turn);
  return {
    moves,
    keys,
    marginsFrom: (points) => points.map((more) => duelGeometry.triangles.length - 2 * (ofOpponent + more)),
  };
}
