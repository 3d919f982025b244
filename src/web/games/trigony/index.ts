import type { TrigonyState } from '../../../games/trigony/state.ts';
import type { GameView } from '../../board/view.ts';
import { trigonyBox, TrigonyDrawing } from './drawing.tsx';
import { TRIGONY_HELP } from './help.tsx';
import { PlayableTrigony } from './input.tsx';
import { Lesson } from './lesson.tsx';

const LARGEST_UNZOOMED = 6;
/** Squares of 46 pixels. */
const PLAYABLE_SCALE = 0.46;

export const trigonyView: GameView<TrigonyState> = {
  boxOf: trigonyBox,
  Drawing: TrigonyDrawing,
  Playable: PlayableTrigony,
  passMove: (state) => state.passMove,
  playableScale: ({ rules }) => (Math.max(rules.width, rules.height) > LARGEST_UNZOOMED ? PLAYABLE_SCALE : undefined),
  hasAids: true,
  invitation: 'Select any area.',
  hintLabel: 'Show a possible area',
  help: TRIGONY_HELP,
  Lesson,
  ruleLabels: { width: 'Board width', height: 'Board height', lone: 'Points for a lone area' },
};
