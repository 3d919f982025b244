import type { JSX } from 'preact';
import { OwnerSymbol, type Jewel } from '../../board/jewels.tsx';
import { centreOf, distance, outline } from '../../board/plane.ts';
import type { ViewProps } from '../../board/view.ts';
import { xmlText } from '../../words.ts';
import { plainPicture, type Figure } from './picture.ts';

const INK = '#e8e2d6';
const EMPTY_AREA = '#2b3448';
const SUGGESTION = '#ffd86b';
const LAST_MOVE = '#7fd8ff';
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

/** It leaves what lies below in sight. */
function LastMove({ figure }: { figure: Figure }): JSX.Element {
  const { kind, points, size } = figure;
  const ring = { fill: 'none', stroke: LAST_MOVE, 'stroke-width': 7 };
  return (
    <g class="last-move" style={{ color: `${LAST_MOVE}99` }}>
      {kind === 'line' && <Outline figure={figure} />}
      {kind === 'area' && <polygon points={outline(points)} {...ring} />}
      {(kind === 'dot' || kind === 'text') && (
        <circle cx={points[0].x} cy={points[0].y} r={size * (kind === 'dot' ? 0.5 : 0.8)} {...ring} />
      )}
    </g>
  );
}

/** Of the places to click, only those that a seat owns and the suggested one show. */
export function PlainDrawing({ state, jewels, suggestion, marked = 1 }: ViewProps): JSX.Element {
  const { box, figures, recent } = plainPicture(state, marked);
  const texts = figures.filter(({ kind }) => kind === 'text');
  return (
    <g>
      <rect {...box} rx="28" fill="#161c29" />
      {figures.map((figure, index) => {
        const jewel = figure.seat === undefined ? undefined : jewels[figure.seat];
        const isSuggested = figure.move !== undefined && figure.move === suggestion;
        if (figure.move !== undefined && !jewel && !isSuggested) return null;
        const isFilled = figure.kind === 'area' || figure.kind === 'dot';
        const own = jewel ? (isFilled ? jewel.colour : jewel.light) : figure.kind === 'area' ? EMPTY_AREA : INK;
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
      {recent.map((figure, index) => (
        <LastMove key={index} figure={figure} />
      ))}
    </g>
  );
}
