import type { TrigonyState } from '../../../games/trigony/state.ts';
import type { GameView } from '../../board/view.ts';
import { once } from '../../ui/once.ts';
import { trigonyBox, TrigonyView } from './drawing.tsx';
import { PlayableTrigony } from './input.tsx';
import { Lesson } from './lesson.tsx';
import { trigonyPicture, type TrigonyPicture } from './picture.ts';
import { TRIGONY_RULES } from './rules.tsx';

const LARGEST_UNZOOMED = 6;
/** Squares of 46 pixels. */
const PLAYABLE_SCALE = 0.46;
const SHUT_OUT = { text: 'has no area to select and must pass', offer: 'Pass for me from now on' };

export const trigonyView: GameView<TrigonyState, TrigonyPicture> = {
  pictureOf: trigonyPicture,
  boxOf: trigonyBox,
  Drawing: TrigonyView,
  Playable: PlayableTrigony,
  Actions: ({ state, input: { legal, play } }) => (
    <button
      class={legal.length === 1 ? 'primary' : undefined}
      aria-disabled={legal.length === 0}
      {...once(() => play(state.passMove))}
    >
      Pass
    </button>
  ),
  duty: (state) => (state.legalMoves().length === 1 ? SHUT_OUT : undefined),
  playableScale: ({ width, height }) => (Math.max(width, height) > LARGEST_UNZOOMED ? PLAYABLE_SCALE : undefined),
  hasAids: true,
  invitation: 'Select any area.',
  hintLabel: 'Show a possible area',
  help: TRIGONY_RULES,
  Lesson,
  ruleLabels: { width: 'Board width', height: 'Board height', lone: 'Points for a lone area' },
};
