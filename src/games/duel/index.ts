import type { Game } from '../contract.ts';
import { duelGeometry } from './geometry.ts';
import { DuelState } from './state.ts';

export const duel: Game<DuelState> = {
  name: 'duel',
  title: 'Triangle Duel',
  ruleRanges: { players: { default: 2, min: 2, max: 4 } },
  standInRule: 'plays the lowest-numbered legal band',
  hasOwners: false,
  newState: (rules) => new DuelState(rules),
  mirror: DuelState.mirror,
  standInMove: (state) => state.legalMoves()[0],
  // Each direction has two lines that one band fills, and five that take two.
  shortestGame: () => 3 * (2 + 5 * 2),
  symmetries: () => duelGeometry.symmetries,
};
