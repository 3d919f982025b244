import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Move } from '../../../games/contract.ts';
import { duelGeometry } from '../../../games/duel/geometry.ts';
import type { DuelState } from '../../../games/duel/state.ts';
import { OwnerSymbol, type Jewel } from '../../board/jewels.tsx';
import { centreOf, distance, outline, point, shrunk, towards, type Point } from '../../board/plane.ts';
import type { ViewProps } from '../../board/view.ts';

const { bands, posts, triangles } = duelGeometry;

/** The length of an edge. */
export const EDGE = 100;
export const DUEL_BOX = { x: -385, y: -338, width: 770, height: 676 };
export const POST_POINTS = posts.map(({ x, y }) => point((x * EDGE) / 2, (y * EDGE * Math.sqrt(3)) / 2));

const CENTRE = point(0, 0);
const SUGGESTION = '#ffd86b';
const CORNERS = triangles.map((triangle) => triangle.posts.map((post) => POST_POINTS[post]));
const RIM_POSTS = [...posts.keys()].filter((post) => distance(CENTRE, POST_POINTS[post]) > 2.5 * EDGE);

function hexagon(radius: number): string {
  const angles = [0, 1, 2, 3, 4, 5].map((sixth) => (sixth * Math.PI) / 3);
  return outline(angles.map((angle) => point(radius * Math.cos(angle), radius * Math.sin(angle))));
}

function endsOf(band: Move): { from: Point; to: Point } {
  return { from: POST_POINTS[bands[band].posts[0]], to: POST_POINTS[bands[band].posts[3]] };
}

/** A closed loop around two points. */
function loop(from: Point, to: Point, radius: number): string {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const side = ({ x, y }: Point, sign: number): string =>
    outline([point(x + sign * radius * Math.sin(angle), y - sign * radius * Math.cos(angle))]);
  const turn = `A${radius} ${radius} 0 0 1`;
  return `M${side(from, 1)}L${side(to, 1)}${turn} ${side(to, -1)}L${side(from, -1)}${turn} ${side(from, 1)}z`;
}

export function RubberBand({ from, to, glow }: { from: Point; to: Point; glow?: string }): JSX.Element {
  const path = loop(from, to, 4);
  return (
    <g class="band" fill="none">
      {glow && <path d={loop(from, to, 6)} stroke={glow} stroke-width="15" opacity=".6" />}
      <path d={path} stroke="#000" stroke-width="5" opacity=".4" transform="translate(1 2.5)" />
      <path d={path} stroke="#cfc6bd" stroke-width="3.8" />
      <path d={path} stroke="#fffaf2" stroke-width="1.6" transform="translate(-.4 -.7)" />
    </g>
  );
}

/** A band that is not played yet, with its four posts ringed. */
export function BandPreview({ band }: { band: Move }): JSX.Element {
  return (
    <g class="preview" data-band={bands[band].name}>
      <RubberBand {...endsOf(band)} glow="#7fd8ff" />
      {bands[band].posts.map((post) => (
        <PostRing key={post} post={post} />
      ))}
    </g>
  );
}

export function PostRing({ post, dashed }: { post: number; dashed?: boolean }): JSX.Element {
  const { x, y } = POST_POINTS[post];
  const look = dashed ? { class: 'target', 'stroke-dasharray': '7 6.1' } : { class: 'ring' };
  return <circle cx={x} cy={y} r="23" fill="#7fd8ff22" stroke="#7fd8ff" stroke-width="3.5" {...look} />;
}

function Gem({ corners, jewel }: { corners: readonly Point[]; jewel: Jewel }): JSX.Element {
  const centre = centreOf(corners);
  const facets = [jewel.light, jewel.colour, jewel.dark];
  return (
    <g class="gem" data-owner={jewel.name}>
      {facets.map((fill, side) => (
        <polygon key={side} points={outline([corners[side], corners[(side + 2) % 3], centre])} fill={fill} />
      ))}
      <polygon points={outline(corners)} fill={jewel.dark} opacity=".3" />
      <polygon points={outline(shrunk(corners, centre, 0.54))} fill={jewel.colour} stroke="#ffffff40" />
      <OwnerSymbol jewel={jewel} {...centre} scale={0.85} />
    </g>
  );
}

function Plate({ id }: { id: string }): JSX.Element {
  return (
    <>
      <defs>
        <radialGradient id={`${id}plate`} cy=".35" r=".75">
          <stop stop-color="#273043" />
          <stop offset="1" stop-color="#11151f" />
        </radialGradient>
        <linearGradient id={`${id}rim`} x2=".4" y2="1">
          <stop stop-color="#5a647c" />
          <stop offset="1" stop-color="#2c3447" />
        </linearGradient>
        <radialGradient id={`${id}metal`} cx=".35" cy=".3" r=".8">
          <stop stop-color="#fff" />
          <stop offset=".35" stop-color="#c3cad6" />
          <stop offset=".75" stop-color="#6d7688" />
          <stop offset="1" stop-color="#39404f" />
        </radialGradient>
      </defs>
      <g stroke-linejoin="round">
        <polygon points={hexagon(362)} stroke={`url(#${id}rim)`} stroke-width="42" />
        <polygon points={hexagon(358)} fill={`url(#${id}plate)`} stroke={`url(#${id}plate)`} stroke-width="36" />
      </g>
      <path d={CORNERS.map((corners) => `M${outline(corners)}z`).join('')} fill="#0003" stroke="#ffffff17" />
      <g class="letters" style={{ '--size': '17px' }} fill="#8f9ab1" font-size="17" text-anchor="middle">
        {RIM_POSTS.map((post) => {
          const { x, y } = towards(CENTRE, POST_POINTS[post], 1.135);
          return (
            <text key={post} x={x} y={y + 6}>
              {posts[post].name}
            </text>
          );
        })}
      </g>
    </>
  );
}

/** `children` are drawn over the bands and under the heads of the posts. */
export function DuelDrawing(props: Omit<ViewProps<DuelState>, 'aids'> & { children?: ComponentChildren }): JSX.Element {
  const { state, jewels, suggestion, marked = 1, children } = props;
  const id = useId();
  const suggested = suggestion === undefined ? undefined : endsOf(suggestion);
  return (
    <g aria-hidden="true">
      <Plate id={id} />
      {state
        .owners()
        .map(
          (owner, triangle) => owner >= 0 && <Gem key={triangle} corners={CORNERS[triangle]} jewel={jewels[owner]} />,
        )}
      <g class="bands">
        {state.history.map((band, ply) => (
          <RubberBand
            key={band}
            {...endsOf(band)}
            glow={ply >= state.ply - marked ? jewels[ply % jewels.length].light : undefined}
          />
        ))}
      </g>
      {suggested && (
        <g class="suggestion" fill="none">
          <path d={loop(suggested.from, suggested.to, 20)} stroke="#000a" stroke-width="9" />
          <path
            d={loop(suggested.from, suggested.to, 20)}
            stroke={SUGGESTION}
            stroke-width="5"
            stroke-dasharray="13 8"
          />
        </g>
      )}
      {children}
      {POST_POINTS.map(({ x, y }, post) => (
        <g key={post}>
          <circle cx={x + 1.5} cy={y + 3} r="13" opacity=".45" />
          <circle class="post" cx={x} cy={y} r="12" fill={`url(#${id}metal)`} />
        </g>
      ))}
    </g>
  );
}
