import type { DuelState } from '../../../games/duel/state.ts';
import type { GameView } from '../../board/view.ts';
import { Demonstration } from './demonstration.tsx';
import { DUEL_BOX, DuelDrawing } from './drawing.tsx';
import { DUEL_HELP } from './help.ts';
import { PlayableDuel } from './input.tsx';

export const duelView: GameView<DuelState> = {
  boxOf: () => DUEL_BOX,
  Drawing: DuelDrawing,
  Playable: PlayableDuel,
  Demonstration,
  invitation: 'Drag from a post to the fourth in a line.',
  hintLabel: 'Show a possible band',
  help: DUEL_HELP,
};
