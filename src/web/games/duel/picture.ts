import type { Move } from '../../../games/contract.ts';
import type { DuelState } from '../../../games/duel/state.ts';

export interface DuelPicture {
  /** In the order played. */
  readonly bands: readonly Move[];
  /** The seat that owns each triangle, or -1. */
  readonly owners: readonly number[];
}

export function duelPicture(state: DuelState): DuelPicture {
  return { bands: state.history, owners: state.owners() };
}
