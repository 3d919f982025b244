import type { JSX } from 'preact';
import { OwnerSymbol, type Jewel } from '../../board/jewels.tsx';
import { centreOf, distance, outline } from '../../board/plane.ts';
import type { ViewProps } from '../../board/view.ts';
import { xmlText } from '../../words.ts';
import { plainPicture, type Figure } from './picture.ts';

const INK = '#e8e2d6';
const EMPTY_AREA = '#2b3448';
const SUGGESTION = '#ffd86b';
/** A dot that is smaller has no room for its owner's symbol. */
const LEAST_MARKED_DOT = 30;

/** In the colour that it inherits. */
export function Outline({ figure: { kind, points, size, text = '' } }: { figure: Figure }): JSX.Element {
  const [{ x, y }] = points;
  if (kind === 'dot') return <circle cx={x} cy={y} r={size / 2} fill="currentColor" />;
  if (kind === 'area')
    return <polygon points={outline(points)} fill="currentColor" stroke="#161c29" stroke-width="3" />;
  if (kind === 'line') {
    const pen = { 'stroke-width': size, 'stroke-linecap': 'round', 'stroke-linejoin': 'round' } as const;
    return <polyline points={outline(points)} fill="none" stroke="currentColor" {...pen} />;
  }
  const font = kind === 'row' ? 'monospace' : undefined;
  return (
    <text
      x={x}
      y={y}
      fill="currentColor"
      font-size={size}
      font-family={font}
      text-anchor="middle"
      dy=".35em"
      style="white-space:pre"
    >
      {xmlText(text)}
    </text>
  );
}

/** The symbol that tells owners apart without colour, unless a text has its place. */
function Owner({ figure, jewel, texts }: { figure: Figure; jewel: Jewel; texts: Figure[] }): JSX.Element | null {
  const { kind, points, size } = figure;
  const centre = centreOf(points);
  const room = kind === 'area' ? distance(centre, points[0]) : kind === 'dot' && size >= LEAST_MARKED_DOT ? size : 0;
  const isTaken = texts.some((text) => distance(centre, text.points[0]) < room / 4 + text.size / 2);
  return room > 0 && !isTaken ? <OwnerSymbol jewel={jewel} {...centre} scale={room / 45} /> : null;
}

/** All but the places to click, of which only the suggested one shows. */
export function PlainDrawing({ state, jewels, suggestion }: ViewProps): JSX.Element {
  const { box, figures } = plainPicture(state);
  const texts = figures.filter(({ kind }) => kind === 'text');
  return (
    <g>
      <rect {...box} rx="28" fill="#161c29" />
      {figures.map((figure, index) => {
        if (figure.move !== undefined && figure.move !== suggestion) return null;
        const jewel = figure.seat === undefined ? undefined : jewels[figure.seat];
        const isFilled = figure.kind === 'area' || figure.kind === 'dot';
        const own = jewel ? (isFilled ? jewel.colour : jewel.light) : figure.kind === 'area' ? EMPTY_AREA : INK;
        const isSuggested = figure.move !== undefined;
        return (
          <g
            key={index}
            class={isSuggested ? 'suggestion' : figure.kind}
            style={{ color: isSuggested ? SUGGESTION : own }}
          >
            <Outline figure={figure} />
            {jewel && <Owner figure={figure} jewel={jewel} texts={texts} />}
          </g>
        );
      })}
    </g>
  );
}
