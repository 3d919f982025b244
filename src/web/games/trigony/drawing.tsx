import type { JSX } from 'preact';
import { cached } from '../../../base/maps.ts';
import { columnName } from '../../../games/trigony/geometry.ts';
import type { TrigonyState } from '../../../games/trigony/state.ts';
import { OwnerSymbol, type Jewel } from '../../board/jewels.tsx';
import { centreOf, outline, point, shrunk, towards, type Box, type Point } from '../../board/plane.ts';
import type { ViewProps } from '../../board/view.ts';
import { Memo } from '../../ui/memo.tsx';

const SQUARE = 100;
/** By side, as if lit from the top left. */
const IVORY = ['#f6f0e2', '#e4dbc7', '#d9cfb9', '#eee6d4'];
const GREY = ['#a4a6ad', '#9a9ca4', '#93959d', '#9fa1a9'];
const SHADE = ['#ffffff1f', '#00000014', '#0000002b', '#ffffff08'];

interface AreaShape {
  readonly corners: readonly Point[];
  readonly centre: Point;
}

/** The frame grows with the board, which keeps its letters legible. */
export function trigonyBox({ rules: { width, height } }: TrigonyState): Box {
  const frame = 10 + 3 * Math.max(width, height);
  return { x: -frame, y: -frame, width: width * SQUARE + 2 * frame, height: height * SQUARE + 2 * frame };
}

const shapesBySize = new Map<string, AreaShape[]>();

export function areaShapes({ rules: { width, height }, areaCount }: TrigonyState): AreaShape[] {
  const shapes = (): AreaShape[] => Array.from({ length: areaCount }, (_, area) => shapeOf(area, width));
  return cached(shapesBySize, `${width}x${height}`, shapes);
}

function shapeOf(area: number, width: number): AreaShape {
  const [left, top] = [(area >> 2) % width, Math.floor((area >> 2) / width)];
  const at = (x: number, y: number): Point => point((left + x) * SQUARE, (top + y) * SQUARE);
  const clockwise = [at(0, 0), at(1, 0), at(1, 1), at(0, 1)];
  const corners = [clockwise[area & 3], clockwise[(area + 1) & 3], at(0.5, 0.5)];
  return { corners, centre: centreOf(corners) };
}

/** The owned areas that give their owners an option on this one. */
export function optionSources(state: TrigonyState, area: number): number[] {
  return state.owner(area) < 0 ? state.neighbours(area).filter((neighbour) => state.owner(neighbour) >= 0) : [];
}

/** Free, yet not for the mover to select. */
function isBarred(state: TrigonyState, area: number): boolean {
  return state.owner(area) < 0 && !state.isOver() && !state.isLegal(area);
}

function Frame({ state }: { state: TrigonyState }): JSX.Element {
  const { x, y, width, height } = trigonyBox(state);
  const middles = (count: number): number[] => Array.from({ length: count }, (_, index) => (index + 0.5) * SQUARE);
  return (
    <g class="letters" style={{ '--size': `${-x * 0.56}px` }} fill="#9aa5bb" font-size={-x * 0.56} text-anchor="middle">
      <rect x={x + 1} y={y + 1} width={width - 2} height={height - 2} rx={-x / 2} fill="#1d2433" stroke="#454e64" />
      {middles(state.rules.width).map((middle, column) => (
        <text key={column} x={middle} y={y / 2} dy=".3em">
          {columnName(column)}
        </text>
      ))}
      {middles(state.rules.height).map((middle, row) => (
        <text key={row} x={x / 2} y={middle} dy=".35em">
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

export function AreaOutline(props: { shape: AreaShape; kind: string; colour: string; dashes?: string }): JSX.Element {
  const points = outline(shrunk(props.shape.corners, props.shape.centre, 0.94));
  return (
    <g class={props.kind} fill="none" stroke-linejoin="round">
      <polygon points={points} stroke="#10141d" stroke-width="7.5" />
      <polygon points={points} stroke={props.colour} stroke-width="3.5" stroke-dasharray={props.dashes} />
    </g>
  );
}

function Area({ state, jewels, aids, area }: ViewProps<TrigonyState> & { area: number }): JSX.Element {
  const shapes = areaShapes(state);
  const owner = state.owner(area);
  const points = outline(shapes[area].corners);
  const greyed = aids.barred && isBarred(state, area);
  return (
    <g class={greyed ? 'barred' : undefined}>
      <polygon points={points} fill={(greyed ? GREY : IVORY)[area & 3]} />
      {owner >= 0 && (
        <g class="gem" data-owner={jewels[owner].name}>
          <polygon points={points} fill={jewels[owner].colour} />
          <polygon points={points} fill={SHADE[area & 3]} />
        </g>
      )}
      {aids.options &&
        optionSources(state, area).map((from) => (
          <OptionTab key={from} shape={shapes[area]} source={shapes[from]} jewel={jewels[state.owner(from)]} />
        ))}
    </g>
  );
}

function Chains({ state, jewels }: ViewProps<TrigonyState>): JSX.Element {
  const shapes = areaShapes(state);
  const paths = jewels.map(() => '');
  for (const [area, owner] of state.owners().entries()) {
    const links = state.neighbours(area).filter((link) => link > area && owner >= 0 && state.owner(link) === owner);
    for (const link of links) paths[owner] += `M${outline([shapes[area].centre, shapes[link].centre])}`;
  }
  return (
    <>
      {paths.map(
        (path, seat) =>
          path && (
            <g key={seat} class="chain">
              <path d={path} stroke={jewels[seat].dark} stroke-width="6.5" />
              <path d={path} stroke={jewels[seat].light} stroke-width="3" />
            </g>
          ),
      )}
    </>
  );
}

export function TrigonyDrawing(props: ViewProps<TrigonyState>): JSX.Element {
  const { state, jewels, aids, suggestion, marked = 1 } = props;
  const { width, height } = state.rules;
  const owners = state.owners();
  const shapes = areaShapes(state);
  // A pass has no shape.
  const recent = state.history.slice(-marked).flatMap((move) => shapes.at(move) ?? []);
  const suggested = suggestion === undefined ? undefined : shapes.at(suggestion);
  const look = `${width} ${height} ${jewels[0].name} ${jewels.length} ${aids.options} ${aids.barred}`;
  const grid = (): JSX.Element => (
    <>
      <path d={shapes.map(({ corners }) => `M${outline(corners.slice(1))}`).join('')} opacity=".6" />
      <path d={shapes.map(({ corners }) => `M${outline(corners.slice(0, 2))}`).join('')} stroke-width="2.5" />
    </>
  );
  const symbol = (owner: number, { centre }: AreaShape): JSX.Element => (
    <g>
      <circle cx={centre.x} cy={centre.y} r="10.5" fill={jewels[owner].dark} />
      <OwnerSymbol jewel={jewels[owner]} {...centre} scale={0.68} />
    </g>
  );
  return (
    <g aria-hidden="true">
      <Memo inputs={look} draw={() => <Frame state={state} />} />
      {owners.map((owner, area) => (
        <Memo
          key={area}
          inputs={`${look} ${owner} ${isBarred(state, area)} ${state
            .neighbours(area)
            .map((each) => owners[each])
            .join()}`}
          draw={() => <Area {...props} area={area} />}
        />
      ))}
      <g fill="none" stroke="#1d2433" stroke-linejoin="round" stroke-linecap="round">
        <Memo inputs={look} draw={grid} />
        {aids.chains && <Chains {...props} />}
      </g>
      {owners.map(
        (owner, area) =>
          owner >= 0 && <Memo key={area} inputs={look + owner} draw={() => symbol(owner, shapes[area])} />,
      )}
      {aids.lastMove &&
        recent.map((shape, at) => <AreaOutline key={at} shape={shape} kind="last-move" colour="#fff" />)}
      {suggested && <AreaOutline shape={suggested} kind="suggestion" colour="#ffd86b" dashes="8 6" />}
    </g>
  );
}
