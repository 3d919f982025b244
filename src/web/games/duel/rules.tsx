import type { JSX } from 'preact';
import type { DuelState } from '../../../games/duel/state.ts';
import { resolvePool, stateAfter } from '../../../games/index.ts';
import { jewelsOf } from '../../board/jewels.tsx';
import { viewBox } from '../../board/plane.ts';
import type { Rule } from '../../board/view.ts';
import { DUEL_BOX, DuelView } from './drawing.tsx';
import { duelPicture } from './picture.ts';

const after = (moves: string, label: string) => (): JSX.Element => (
  <svg class="board" viewBox={viewBox(DUEL_BOX)} role="img" aria-label={label}>
    <DuelView
      picture={duelPicture(stateAfter(resolvePool('duel'), moves.split(' ')) as DuelState)}
      jewels={jewelsOf(2)}
    />
  </svg>
);

export const DUEL_RULES: readonly Rule[] = [
  {
    title: 'How to win',
    text: 'Claim more small triangles than anyone else. The game ends when all 54 are claimed, even if one player already has most. Equal top scores are a draw.',
  },
  {
    title: 'Your turn',
    text: 'Stretch a band over four posts in a straight line. It may cross or overlap others, but must add at least one new edge. There is no pass, and scoring gives no extra turn.',
  },
  {
    title: 'Edges belong to everyone',
    text: 'Whoever draws the last side of a small triangle claims it, for one point, no matter who drew the other two. Larger triangles score nothing. Here Ruby has just closed two triangles with one band.',
    Picture: after('d4-g1 d3-d6 b2-b5 f1-f4 c2-f3', 'The last band closes two triangles'),
  },
  {
    title: 'Controls',
    text: 'Drag, or tap the first post and the fourth. With a keyboard: Tab to the board, arrows to move, Enter to select, Escape to cancel.',
  },
];
