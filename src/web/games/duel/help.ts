import { resolvePool, stateAfter } from '../../../games/index.ts';
import type { HelpTopic } from '../../board/view.ts';

export const DUEL_HELP: readonly HelpTopic[] = [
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
    example: {
      state: () => stateAfter(resolvePool('duel'), ['d4-g1', 'd3-d6', 'b2-b5', 'f1-f4', 'c2-f3']),
      label: 'The last band closes two triangles',
    },
  },
  {
    title: 'Controls',
    text: 'Drag, or tap the first post and the fourth. With a keyboard: Tab to the board, arrows to move, Enter to select, Escape to cancel.',
  },
];
