import type { Game } from '../contract.ts';
import { MAX_SIDE, symmetriesOf } from './geometry.ts';
import { TrigonyState } from './state.ts';

export const trigony: Game<TrigonyState> = {
  name: 'trigony',
  title: 'Trigony',
  ruleRanges: {
    players: { default: 2, min: 2, max: 8 },
    width: { default: 5, min: 1, max: MAX_SIDE },
    height: { default: 5, min: 1, max: MAX_SIDE },
    lone: { default: 0, min: 0, max: 1 },
  },
  standInRule: 'passes',
  hasOwners: true,
  newState: (rules) => new TrigonyState(rules),
  mirror: TrigonyState.mirror,
  standInMove: (state) => state.passMove,
  shortestGame: ({ width, height }) => 4 * width * height,
  symmetries: ({ width, height }) => symmetriesOf(width, height),
};
