import { defineGame } from '../definition.ts';
import { duelGeometry } from './geometry.ts';
import { DuelState } from './state.ts';

export const duel = defineGame({
  name: 'duel',
  title: 'Triangle Duel',
  rules: { players: { default: 2, min: 2, max: 4 } },
  unusualRules: { players: 4 },
  State: DuelState,
  mirror: DuelState.mirror,
  hasByteFeatures: true,
  boardFollows: 'set',
  symmetries: duelGeometry.symmetries,
  standInRule: 'plays the lowest-numbered legal band',
  // Each direction has two lines that one band fills, and five that take two.
  shortestGame: () => 3 * (2 + 5 * 2),
});
