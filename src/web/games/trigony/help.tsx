import type { JSX } from 'preact';
import { resolvePool, stateAfter } from '../../../games/index.ts';
import type { TrigonyState } from '../../../games/trigony/state.ts';
import { outline, towards } from '../../board/plane.ts';
import { ALL_AIDS, type Aids, type HelpTopic } from '../../board/view.ts';
import { AreaOutline, areaShapes } from './drawing.tsx';

const GOLD = '#ffd86b';

export function smallBoardAfter(moves: string): TrigonyState {
  return stateAfter(resolvePool('trigony', { width: 3, height: 3 }), moves.split(' ').filter(Boolean)) as TrigonyState;
}

function exampleAfter(moves: string, label: string, aids?: Partial<Aids>): NonNullable<HelpTopic['example']> {
  return { state: () => smallBoardAfter(moves), label, aids: { ...ALL_AIDS, lastMove: false, ...aids } };
}

/** Marks the partners of the middle square's upper area, and the corners that it shares with them. */
function Partners(): JSX.Element[] {
  const state = smallBoardAfter('b2n');
  const shapes = areaShapes(state);
  const { centre } = shapes[state.moveAt(0)];
  return state.neighbours(state.moveAt(0)).map((area) => {
    const corner = towards(centre, shapes[area].centre, 0.5);
    return (
      <g key={area}>
        <polygon points={outline(shapes[area].corners)} fill={GOLD} />
        <AreaOutline shape={shapes[area]} kind="partner" colour={GOLD} />
        <polyline points={outline([centre, shapes[area].centre])} stroke="#7d0f2c" stroke-width="3" />
        <circle cx={corner.x} cy={corner.y} r="6" fill="#fff" stroke="#10141d" stroke-width="2.5" />
      </g>
    );
  });
}

export const TRIGONY_HELP: readonly HelpTopic[] = [
  {
    title: 'How to win',
    text: 'Score the most points, by building long chains and whole squares. Equal top scores are a draw.',
  },
  {
    title: 'Kitty-corner',
    text: 'Each square has four triangular areas. Two areas are kitty-corner when they touch at a corner and lie straight across it from each other. The ruby area has three such partners, shown in gold. At the border there are fewer.',
    example: {
      ...exampleAfter('b2n', 'The area b2n and its partners a1s, c1s and b2s', { options: false, barred: false }),
      Marks: Partners,
    },
  },
  {
    title: 'Your turn',
    text: 'Select a free area, or pass. Each area that you own gives you an option on its partners, shown as small tabs. You may select an area if you hold an option on it, or if nobody does. Here Sapphire is to move, and the grey areas are closed to it.',
    example: exampleAfter('b2n a1n b2e', 'Tabs show the options, and closed areas are grey'),
  },
  {
    title: 'Scoring',
    text: 'Your areas that are kitty-corner form a chain, which scores its size squared. A lone area scores nothing, unless Setup gives it a point. All four areas of a square score 16 more. Here Ruby has a chain of four, for 16. Sapphire has a square, which is two chains of two, for 4 + 4 + 16.',
    example: exampleAfter('b1s b3n a2n b3s c2n b3e c2s b3w', 'A chain of four, and a whole square'),
  },
  {
    title: 'The end',
    text: 'The game ends when every area is owned, or when all players have passed in a row. After a pass you may play again.',
  },
  { title: 'Controls', text: 'Tap an area. With a keyboard: Tab to the board, arrows to move, Enter to select.' },
];
