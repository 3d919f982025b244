/** One move of a game, measured against the best one. */
export interface MoveJudgement {
  /** The number of moves played before it. */
  readonly ply: number;
  readonly seat: number;
  readonly move: string;
  /** A best move; `move` itself when that loses nothing. */
  readonly best: string;
  /** The points of final margin that the mover gave away; never negative. */
  readonly loss: number;
  /** The mover's final margin after the best move. */
  readonly margin: number;
  /** True where the solver worked it out, false for a search's estimate. */
  readonly proved: boolean;
}

export interface GameAnalysis {
  /** In the order of play. The random moves of the opening are left out, so find a move by its `ply`. */
  readonly moves: readonly MoveJudgement[];
  /** The move after which the loser could no longer save the game; null when there is none. */
  readonly losingPly: number | null;
}
