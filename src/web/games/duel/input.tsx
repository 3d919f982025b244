import type { JSX } from 'preact';
import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { bandBetween, duelGeometry } from '../../../games/duel/geometry.ts';
import type { DuelState } from '../../../games/duel/state.ts';
import { distance, viewBox, type Point } from '../../board/plane.ts';
import { useSpots } from '../../board/spots.ts';
import type { BoardInput, ViewProps } from '../../board/view.ts';
import { useWindowEvent } from '../../ui/window-event.ts';
import { BandPreview, DUEL_BOX, DuelDrawing, EDGE, POST_POINTS, PostRing, RubberBand } from './drawing.tsx';

/** A band whose first post is chosen. */
interface Stretch {
  readonly start: number;
  /** Where the pointer or the focus is. */
  readonly aim: Point;
  /** While a pointer is down: whether it is the press that chose `start`, or a later one. */
  readonly press?: 'first' | 'later';
}

const NO_BAND = 'A band spans four posts in a straight line.';

/** -1 when no post is within reach. */
function postNear(place: Point): number {
  return POST_POINTS.findIndex((post) => distance(post, place) < EDGE / 2);
}

function placeOf(event: PointerEvent): Point {
  const toBoard = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
}

export function PlayableDuel({ input, ...view }: ViewProps<DuelState> & { input: BoardInput }): JSX.Element {
  const stretch = useSignal<Stretch | undefined>(undefined);
  const isLegal = (start: number, end: number): boolean => input.legal.includes(bandBetween(start, end));
  const cancel = (): void => void (stretch.value = undefined);

  function begin(start: number, press?: 'first'): void {
    if (input.legal.length === 0) return;
    if (POST_POINTS.some((_, end) => isLegal(start, end))) stretch.value = { start, aim: POST_POINTS[start], press };
    else input.refuse(`No band from ${duelGeometry.posts[start].name} adds an edge.`);
  }

  function finish(start: number, end: number): void {
    cancel();
    if (end < 0 || end === start) return;
    if (isLegal(start, end)) input.play(bandBetween(start, end));
    else if (bandBetween(start, end) < 0) input.refuse(NO_BAND);
    else input.refuse('That band adds no new edge.');
  }

  function select(post: number): void {
    if (stretch.value) finish(stretch.value.start, post);
    else begin(post);
  }

  function aimAt(aim: Point): void {
    if (stretch.value) stretch.value = { ...stretch.value, aim };
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    const post = postNear(placeOf(event));
    const start = stretch.value?.start;
    if (start !== undefined && (post === start || bandBetween(start, post) >= 0)) {
      stretch.value = { start, aim: POST_POINTS[post], press: 'later' };
      return;
    }
    cancel();
    if (post < 0) return;
    if (start !== undefined) input.refuse(`${NO_BAND} It now starts at ${duelGeometry.posts[post].name}.`);
    begin(post, 'first');
  }

  function release(event: PointerEvent): void {
    if (!stretch.value?.press || !event.isPrimary) return;
    const { start, aim } = stretch.value;
    const end = postNear(placeOf(event));
    if (end === start && stretch.value.press === 'first') stretch.value = { start, aim };
    else finish(start, end);
  }

  const spot = useSpots(POST_POINTS, select, (post) => aimAt(POST_POINTS[post]));
  useLayoutEffect(cancel, [view.state]);
  useWindowEvent('keydown', ({ key }) => key === 'Escape' && cancel());

  const start = stretch.value?.start;
  const isTarget = (post: number): boolean => start !== undefined && isLegal(start, post);
  return (
    <svg
      class={`board duel${input.legal.length > 0 ? ' ready' : ''}`}
      viewBox={viewBox(DUEL_BOX)}
      role="application"
      aria-label="Triangle Duel board. Arrow keys move between posts, Enter selects, Escape cancels."
      onPointerDown={press}
      onPointerMove={(event) => aimAt(placeOf(event))}
      onPointerUp={release}
      onPointerCancel={cancel}
    >
      <DuelDrawing {...view}>{stretch.value && <Stretching stretch={stretch.value} isTarget={isTarget} />}</DuelDrawing>
      <g>
        {POST_POINTS.map(({ x, y }, post) => (
          <circle
            key={post}
            {...spot(post)}
            cx={x}
            cy={y}
            r="31"
            aria-label={`Post ${duelGeometry.posts[post].name}${isTarget(post) ? ', ends a band' : ''}`}
            aria-pressed={post === start}
            // Screen readers click without a pointer.
            onClick={(event) => event.detail === 0 && select(post)}
          />
        ))}
      </g>
    </svg>
  );
}

export function Stretching(props: { stretch: Stretch; isTarget: (post: number) => boolean }): JSX.Element {
  const { start, aim, press } = props.stretch;
  const end = postNear(aim);
  if (props.isTarget(end)) return <BandPreview band={bandBetween(start, end)} />;
  return (
    <>
      {press && <RubberBand from={POST_POINTS[start]} to={aim} />}
      <PostRing post={start} />
      {POST_POINTS.map((_, post) => props.isTarget(post) && <PostRing key={post} post={post} dashed />)}
    </>
  );
}
