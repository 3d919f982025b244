import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Move, State } from '../../games/contract.ts';
import { viewOf } from '../games/index.ts';
import { followMarks, listenForGestures, zoomBy } from './zoom.ts';

const ZOOM_STEP = 1.4;
/** A board that fits at this share of its playable scale is better seen whole. */
const NEARLY = 0.8;

interface FrameProps {
  readonly state: State;
  readonly suggestion?: Move;
  /** A large board that is played on starts at a size that a finger can hit. */
  readonly isPlayed?: boolean;
  readonly children: ComponentChildren;
}

/** Fits a board into the window. A large one can be zoomed and panned, and follows the moves. */
export function BoardFrame({ state, suggestion, isPlayed, children }: FrameProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const frame = (): HTMLDivElement => ref.current as HTMLDivElement;
  const view = viewOf(state.game);
  const { width, height } = view.boxOf(state);
  const playable = view.playableScale?.(state);
  useLayoutEffect(() => {
    const board = frame().querySelector('.board') as SVGElement;
    const scale = (): number => board.getBoundingClientRect().width / width;
    const listening = new AbortController();
    if (playable) listenForGestures(frame(), listening.signal);
    if (playable && isPlayed && scale() < NEARLY * playable) zoomBy(frame(), playable / scale());
    // The styles use the scale to keep the board's letters legible.
    const observer = new ResizeObserver(() => board.style.setProperty('--scale', String(scale())));
    observer.observe(board);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [width, height]);
  // Only a new mark moves the board, which otherwise stays where the reader has put it.
  useLayoutEffect(() => followMarks(frame(), '.last-move'), [state.history.join()]);
  useLayoutEffect(() => followMarks(frame(), '.suggestion'), [state.ply, suggestion]);
  const zooms = { 'Zoom out': 1 / ZOOM_STEP, 'Whole board': 0, 'Zoom in': ZOOM_STEP };
  return (
    <>
      <div ref={ref} class="board-frame" style={{ '--aspect': width / height }}>
        {children}
      </div>
      {playable && (
        <div class="zoom" role="group" aria-label="Zoom">
          {Object.entries(zooms).map(([label, factor]) => (
            <button key={label} type="button" onClick={() => zoomBy(frame(), factor)}>
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
