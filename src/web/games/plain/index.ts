import type { GameView } from '../../board/view.ts';
import { PlainDrawing } from './drawing.tsx';
import { PlayablePlain } from './input.tsx';
import { plainPicture } from './picture.ts';

/** For any game that brings no view of its own. */
export const plainView: GameView = {
  boxOf: (state) => plainPicture(state).box,
  Drawing: PlainDrawing,
  Playable: PlayablePlain,
  invitation: 'Select a move.',
  hintLabel: 'Show a possible move',
  help: [
    {
      title: 'Moving',
      text: 'Click or tap a move. With a keyboard: Tab to the moves, arrows to go between those on a board, Enter to select.',
    },
    {
      title: 'Winning',
      text: 'The game ends when no move is left. The highest score wins, and equal top scores are a draw.',
    },
  ],
};
