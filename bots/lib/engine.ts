import type { AnyState, Move, State } from 'triangle-arena';
import type { Budget } from './budget.ts';

export interface Verdict {
  readonly move: Move;
  readonly nodes: number;
  /** The mover's expected final lead over its best rival, in points. */
  readonly eval: number;
  /** Whether the move is a best candidate, and `eval` exact. */
  readonly proved: boolean;
}

/** A search that serves one seat for one game, and may keep what it learns from move to move. */
export interface Engine<S extends AnyState = AnyState> {
  /** Picks among `candidates`, which are legal moves; earlier ones win ties. Leaves `state` as it was. */
  think(state: S, budget: Budget, candidates: readonly Move[]): Verdict;
}

/** Whether the kernel knows nothing of the game. */
export function isForeign({ game }: State): boolean {
  return game !== 'duel' && game !== 'trigony';
}
