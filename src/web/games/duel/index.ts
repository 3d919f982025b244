import type { DuelState } from '../../../games/duel/state.ts';
import type { GameView } from '../../board/view.ts';
import { Demonstration } from './demonstration.tsx';
import { DUEL_BOX, DuelView } from './drawing.tsx';
import { PlayableDuel } from './input.tsx';
import { duelPicture, type DuelPicture } from './picture.ts';

export const duelView: GameView<DuelState, DuelPicture> = {
  pictureOf: duelPicture,
  boxOf: () => DUEL_BOX,
  Drawing: DuelView,
  Playable: PlayableDuel,
  Demonstration,
  invitation: 'Drag from a post to the fourth in a line.',
  hintLabel: 'Show a possible band',
  help: [
    'Stretch a band over four posts in a straight line. It must add a new edge. Each small triangle that it closes is yours, for one point.',
    'Drag, or tap the first post and the fourth. With a keyboard: Tab to the board, arrows to move, Enter to select, Escape to cancel.',
  ],
};
