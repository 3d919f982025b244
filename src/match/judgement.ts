/** One move of a game, measured against the best one. */
export interface MoveJudgement {
  /** The number of moves played before it. */
  readonly ply: number;
  readonly seat: number;
  readonly move: string;
  /** A better move; `move` itself when none is surely better. */
  readonly best: string;
  /** The points of final margin that the mover gave away; 0 unless that is proved or above the noise. */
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

/** What a move is worth. */
export interface MoveValue {
  readonly move: string;
  /** The mover's final lead over its best rival after this move, in points. */
  readonly margin: number;
  readonly proved: boolean;
  /** How far the margin may be off, as the judge has measured it; 0 where it is proved. */
  readonly noise: number;
}

export interface JudgedValue extends MoveValue {
  /** Whether the move would be marked if it were played. */
  readonly mistake: boolean;
}

/** The points by which one move is better than another, if that is proved or above the noise of both. Otherwise 0. */
export function sureGain(one: MoveValue, other: MoveValue): number {
  const gain = Math.round(100 * (one.margin - other.margin)) / 100;
  // What a proof has seen after one move may lie just past the horizon after the other, so it lowers no bar.
  return Math.abs(gain) > Math.hypot(one.noise || other.noise, other.noise || one.noise) ? gain : 0;
}
