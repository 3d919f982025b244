import type { Move } from '../games/contract.ts';

/**
 * A game that follows given moves, and is not stored. Where a bot answers otherwise, the given move is played all the
 * same, and the answer goes into the note of that ply. After the given moves the answers are played. A forfeit ends it.
 */
export interface Script {
  /** The game of the run whose random numbers it gets. */
  readonly index: number;
  readonly moves: readonly Move[];
  /** The first ply at which a bot is asked. */
  readonly from: number;
  /** The first ply that is not played. By default the game is played to its end. */
  readonly to?: number;
  /** By seat, whether its bot is asked. By default all are. */
  readonly isAsked?: readonly boolean[];
  /** After these plies the mover starts afresh, as it does whenever its answer was not played. */
  readonly restarts?: readonly number[];
}
