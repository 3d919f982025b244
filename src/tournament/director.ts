import type { Outcomes } from '../match/outcomes.ts';

/** Decides what a run plays and when it has played enough. It sees results in schedule order only. */
export interface Director {
  /** Once true, no more games are played or stored. */
  readonly isDecided: boolean;
  /** For the progress line. */
  readonly status?: string;
  /** The index of the first game that has no table yet, given that `played` games are stored. May plan more. */
  horizon(played: number): number;
  /** The entry in each seat of the round's first game. */
  tableOf(round: number): readonly number[];
  /**
   * Takes the next results, and returns how many of the games count: fewer than all once the run
   * is decided. When a run is resumed, it is first given the stored games again.
   */
  consume(outcomes: Outcomes): number;
}

/** Plays a schedule that is known in advance. */
export function fixedDirector(tableOf: Director['tableOf']): Director {
  return { isDecided: false, horizon: () => Infinity, tableOf, consume: ({ games }) => games };
}
