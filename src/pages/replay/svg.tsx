import { renderToString } from 'preact-render-to-string';
import { counted } from '../../base/numerals.ts';
import { describePool, stateAfter } from '../../games/index.ts';
import { jewelsIn, OwnerSymbol } from '../../web/board/jewels.tsx';
import { viewBox } from '../../web/board/plane.ts';
import { ALL_AIDS } from '../../web/board/view.ts';
import { viewOf } from '../../web/games/index.ts';
import type { ShownGame } from '../../web/page-data.ts';
import { titleOf, xmlText } from '../../web/words.ts';

const WIDTH = 720;
const MARGIN = 24;
const ROW = 40;
const LONGEST_LABEL = 24;

/** The position after `ply` moves, with the scores below it. */
export function positionSvg(record: ShownGame, ply: number): string {
  const state = stateAfter(record, record.moves.slice(0, ply));
  const view = viewOf(record.game);
  const jewels = jewelsIn(record);
  const box = view.boxOf(state);
  const inner = WIDTH - 2 * MARGIN;
  const boardHeight = Math.round(inner * Math.min(1, box.height / box.width));
  const legendTop = boardHeight + 2 * MARGIN;
  const height = legendTop + ROW * Math.ceil(jewels.length / 2) + 2 * MARGIN;
  const caption = `${describePool(record)}, after ${counted(ply, 'move')}`;
  return `${renderToString(
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={WIDTH}
      height={height}
      viewBox={`0 0 ${WIDTH} ${height}`}
      font-family="system-ui, sans-serif"
      role="img"
    >
      <title>{xmlText(`${titleOf(record)}: ${caption}`)}</title>
      <rect width={WIDTH} height={height} rx="18" fill="#0d1017" />
      <svg x={MARGIN} y={MARGIN} width={inner} height={boardHeight} viewBox={viewBox(box)}>
        <view.Drawing state={state} jewels={jewels} aids={ALL_AIDS} />
      </svg>
      {jewels.map((jewel, seat) => {
        const label = xmlText(record.seats[seat]);
        // Squeezed, not cut: two bots may differ only in their last parameter.
        const squeeze = label.length > LONGEST_LABEL ? { textLength: 220, lengthAdjust: 'spacingAndGlyphs' } : {};
        return (
          <g
            key={seat}
            transform={`translate(${MARGIN + ((seat % 2) * (inner + MARGIN)) / 2} ${legendTop + ROW * (seat >> 1)})`}
          >
            <rect width={(inner - MARGIN) / 2} height="34" rx="9" fill="#1b2130" />
            <rect x="5" y="5" width="24" height="24" rx="6" fill={jewel.colour} />
            <OwnerSymbol jewel={jewel} x={17} y={17} scale={0.65} />
            <text x="38" y="22.5" font-size="15" fill="#eceff5" {...squeeze}>
              {label}
            </text>
            <text x="314" y="23.5" font-size="18" font-weight="bold" fill="#eceff5" text-anchor="end">
              {state.score(seat)}
            </text>
          </g>
        );
      })}
      <text x={WIDTH / 2} y={height - MARGIN} font-size="15" fill="#9ca7bc" text-anchor="middle">
        {xmlText(caption)}
      </text>
    </svg>,
  )}\n`;
}
