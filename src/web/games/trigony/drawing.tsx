import type { JSX } from 'preact';
import { columnName } from '../../../games/trigony/geometry.ts';
import { OwnerSymbol, type Jewel } from '../../board/jewels.tsx';
import { centreOf, outline, point, shrunk, towards, type Box, type Point } from '../../board/plane.ts';
import type { ViewProps } from '../../board/view.ts';
import type { TrigonyPicture } from './picture.ts';

const SQUARE = 100;
/** By side, as if lit from the top left. */
const IVORY = ['#f6f0e2', '#e4dbc7', '#d9cfb9', '#eee6d4'];
const GREY = ['#a4a6ad', '#9a9ca4', '#93959d', '#9fa1a9'];
const SHADE = ['#ffffff1f', '#00000014', '#0000002b', '#ffffff08'];

export interface AreaShape {
  readonly corners: readonly Point[];
  readonly centre: Point;
}

/** The frame grows with the board, which keeps its letters legible. */
export function trigonyBox({ width, height }: TrigonyPicture): Box {
  const frame = 10 + 3 * Math.max(width, height);
  return { x: -frame, y: -frame, width: width * SQUARE + 2 * frame, height: height * SQUARE + 2 * frame };
}

export function areaShapes({ width, areas }: TrigonyPicture): AreaShape[] {
  return areas.map((_, area) => {
    const [left, top] = [(area >> 2) % width, Math.floor((area >> 2) / width)];
    const at = (x: number, y: number): Point => point((left + x) * SQUARE, (top + y) * SQUARE);
    const clockwise = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
    const corners = [clockwise[area & 3], clockwise[(area + 1) & 3], at(0.5, 0.5)];
    return { corners, centre: centreOf(corners) };
  });
}

function Frame({ picture }: { picture: TrigonyPicture }): JSX.Element {
  const { x, y, width, height } = trigonyBox(picture);
  const middles = (count: number): number[] => Array.from({ length: count }, (_, index) => (index + 0.5) * SQUARE);
  return (
    <g fill="#9aa5bb" font-size={-x * 0.56} text-anchor="middle">
      <rect x={x + 1} y={y + 1} width={width - 2} height={height - 2} rx={-x / 2} fill="#1d2433" stroke="#454e64" />
      {middles(picture.width).map((middle, column) => (
        <text key={column} x={middle} y={y * 0.3}>
          {columnName(column)}
        </text>
      ))}
      {middles(picture.height).map((middle, row) => (
        <text key={row} x={x / 2} y={middle - x / 5}>
          {row + 1}
        </text>
      ))}
    </g>
  );
}

/** Sits in the corner of `shape` that faces `source`, which is halfway between their centres. */
function OptionTab({ shape, source, jewel }: { shape: AreaShape; source: AreaShape; jewel: Jewel }): JSX.Element {
  const corner = shrunk(shape.corners, towards(shape.centre, source.centre, 0.5), 0.42);
  const tab = shrunk(corner, centreOf(corner), 0.66);
  return (
    <g class="option">
      <polygon
        points={outline(tab)}
        fill={jewel.colour}
        stroke={jewel.colour}
        stroke-width="1.5"
        stroke-linejoin="round"
      />
      <OwnerSymbol jewel={jewel} {...centreOf(tab)} scale={0.38} />
    </g>
  );
}

function AreaOutline(props: { shape: AreaShape; kind: string; colour: string; dashes?: string }): JSX.Element {
  const points = outline(shrunk(props.shape.corners, props.shape.centre, 0.94));
  return (
    <g class={props.kind} fill="none" stroke-linejoin="round">
      <polygon points={points} stroke="#10141d" stroke-width="7.5" />
      <polygon points={points} stroke={props.colour} stroke-width="3.5" stroke-dasharray={props.dashes} />
    </g>
  );
}

export function TrigonyView({ picture, jewels, aids, suggestion }: ViewProps<TrigonyPicture>): JSX.Element {
  const { areas, lastMove } = picture;
  const shapes = areaShapes(picture);
  // A pass has no shape.
  const [last, suggested] = [lastMove, suggestion].map((move) => (move === undefined ? undefined : shapes.at(move)));
  const chains = jewels.map((_, seat) =>
    areas
      .flatMap(({ owner, links }, area) =>
        links
          .filter((link) => owner === seat && link > area)
          .map((link) => `M${outline([shapes[area].centre, shapes[link].centre])}`),
      )
      .join(''),
  );
  return (
    <g aria-hidden="true">
      <Frame picture={picture} />
      {areas.map(({ owner, barred, optionsFrom }, area) => {
        const points = outline(shapes[area].corners);
        const greyed = aids.barred && barred;
        return (
          <g key={area} class={greyed ? 'barred' : undefined}>
            <polygon points={points} fill={(greyed ? GREY : IVORY)[area & 3]} />
            {owner >= 0 && (
              <g class="gem" data-owner={jewels[owner].name}>
                <polygon points={points} fill={jewels[owner].colour} />
                <polygon points={points} fill={SHADE[area & 3]} />
              </g>
            )}
            {aids.options &&
              optionsFrom.map((from) => (
                <OptionTab key={from} shape={shapes[area]} source={shapes[from]} jewel={jewels[areas[from].owner]} />
              ))}
          </g>
        );
      })}
      <g fill="none" stroke="#1d2433" stroke-linejoin="round" stroke-linecap="round">
        <path d={shapes.map(({ corners }) => `M${outline(corners.slice(1))}`).join('')} opacity=".6" />
        <path d={shapes.map(({ corners }) => `M${outline(corners.slice(0, 2))}`).join('')} stroke-width="2.5" />
        {aids.chains &&
          chains.map(
            (path, seat) =>
              path && (
                <g key={seat} class="chain">
                  <path d={path} stroke={jewels[seat].dark} stroke-width="6.5" />
                  <path d={path} stroke={jewels[seat].light} stroke-width="3" />
                </g>
              ),
          )}
      </g>
      {areas.map(
        ({ owner }, area) =>
          owner >= 0 && (
            <g key={area}>
              <circle cx={shapes[area].centre.x} cy={shapes[area].centre.y} r="10.5" fill={jewels[owner].dark} />
              <OwnerSymbol jewel={jewels[owner]} {...shapes[area].centre} scale={0.68} />
            </g>
          ),
      )}
      {aids.lastMove && last && <AreaOutline shape={last} kind="last-move" colour="#fff" />}
      {suggested && <AreaOutline shape={suggested} kind="suggestion" colour="#ffd86b" dashes="8 6" />}
    </g>
  );
}
