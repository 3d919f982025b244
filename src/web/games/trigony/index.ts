import type { TrigonyState } from '../../../games/trigony/state.ts';
import type { GameView } from '../../board/view.ts';
import { trigonyBox, TrigonyDrawing } from './drawing.tsx';
import { TRIGONY_HELP } from './help.tsx';
import { PlayableTrigony } from './input.tsx';
import { Lesson } from './lesson.tsx';

const LARGEST_UNZOOMED = 6;
/** Squares of 46 pixels. */
const PLAYABLE_SCALE = 0.46;

const AGAINST_COPYING = {
  reason:
    'On this board, either of two players can always draw by copying the other in a mirror. On 7x5 that does not work.',
  label: 'Use 7x5',
  rules: { width: 7, height: 5 },
};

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
  advice: ({ players, width, height }) =>
    players === 2 && (width === height || (width * height) % 2 === 0) ? AGAINST_COPYING : undefined,
  ruleLabels: { width: 'Board width', height: 'Board height', lone: 'Points for a lone area' },
};
