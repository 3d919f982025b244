import type { TrigonyState } from '../../../games/trigony/state.ts';
import type { GameView } from '../../board/view.ts';
import { trigonyBox, TrigonyView } from './drawing.tsx';
import { PlayableTrigony } from './input.tsx';
import { trigonyPicture, type TrigonyPicture } from './picture.ts';

export const trigonyView: GameView<TrigonyState, TrigonyPicture> = {
  pictureOf: trigonyPicture,
  boxOf: trigonyBox,
  Drawing: TrigonyView,
  Playable: PlayableTrigony,
  Actions: ({ state, input: { legal, play } }) => (
    <button
      class={legal.length === 1 ? 'primary' : undefined}
      aria-disabled={legal.length === 0}
      onClick={() => play(state.passMove)}
    >
      Pass
    </button>
  ),
  duty: (state) => (state.legalMoves().length === 1 ? 'has no area to select and must pass' : undefined),
  hasAids: true,
  invitation: 'Select any area.',
  hintLabel: 'Show a possible area',
  help: [
    'Select a free area, or pass. An area gives its owner an option on the areas opposite its corners, shown as small tabs. You may select an area if you hold an option on it, or if nobody does.',
    'Your areas that face each other across a corner form a chain, which scores its size squared. A whole square scores 16 more. The game ends when the board is full or everybody passes.',
    'With a keyboard: Tab to the board, arrows to move, Enter to select.',
  ],
  ruleLabels: { width: 'Board width', height: 'Board height', lone: 'Points for a lone area' },
};
