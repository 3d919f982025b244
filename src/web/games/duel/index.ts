import type { DuelState } from '../../../games/duel/state.ts';
import type { GameView } from '../../board/view.ts';
import { Demonstration } from './demonstration.tsx';
import { DUEL_BOX, DuelView } from './drawing.tsx';
import { PlayableDuel } from './input.tsx';
import { duelPicture, type DuelPicture } from './picture.ts';
import { DUEL_RULES } from './rules.tsx';

export const duelView: GameView<DuelState, DuelPicture> = {
  pictureOf: duelPicture,
  boxOf: () => DUEL_BOX,
  Drawing: DuelView,
  Playable: PlayableDuel,
  Demonstration,
  invitation: 'Drag from a post to the fourth in a line.',
  hintLabel: 'Show a possible band',
  help: DUEL_RULES,
};
