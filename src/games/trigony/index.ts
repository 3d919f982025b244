import { defineGame } from '../definition.ts';
import { MAX_SIDE, symmetriesOf } from './geometry.ts';
import { TrigonyState } from './state.ts';

export const trigony = defineGame({
  name: 'trigony',
  title: 'Trigony',
  rules: {
    players: { default: 2, min: 2, max: 8 },
    width: { default: 5, min: 1, max: MAX_SIDE },
    height: { default: 5, min: 1, max: MAX_SIDE },
    lone: { default: 0, min: 0, max: 1 },
  },
  unusualRules: { players: 3, width: 3, height: 2, lone: 1 },
  State: TrigonyState,
  mirror: TrigonyState.mirror,
  boardFollows: 'owner',
  symmetries: ({ width, height }) => symmetriesOf(width, height),
  standInRule: 'passes',
  standInMove: (state) => state.passMove,
  shortestGame: ({ width, height }) => 4 * width * height,
});
