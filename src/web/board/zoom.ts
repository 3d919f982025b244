// Zooming and panning work on the frame's element alone, so they draw nothing anew.
import type { Point } from './plane.ts';

const MOST_ZOOM = 6;
const DRAG_PIXELS = 6;
/** Kept free around a move that is followed. */
const MARGIN_PIXELS = 30;

function zoomOf(frame: HTMLElement): number {
  return Number(frame.style.getPropertyValue('--zoom') || 1);
}

/** The point of the window stays over the same place of the board. By default it is the frame's centre. */
export function zoomBy(frame: HTMLElement, factor: number, focus?: Point): void {
  const board = frame.querySelector('.board') as Element;
  const [outer, before] = [frame, board].map((element) => element.getBoundingClientRect());
  const { x, y } = focus ?? { x: outer.x + outer.width / 2, y: outer.y + outer.height / 2 };
  frame.style.setProperty('--zoom', String(Math.min(MOST_ZOOM, Math.max(1, zoomOf(frame) * factor))));
  const after = board.getBoundingClientRect();
  const growth = after.width / before.width;
  frame.scrollBy(after.x + (x - before.x) * growth - x, after.y + (y - before.y) * growth - y);
}

/** Brings the marks into sight, and the last of them first of all. The page itself stays where it is. */
export function followMarks(frame: HTMLElement, selector: string): void {
  for (const mark of frame.querySelectorAll(selector)) {
    const [outer, { left, right, top, bottom }] = [frame, mark].map((element) => element.getBoundingClientRect());
    const shift = (before: number, beyond: number): number =>
      before < 0 ? before - MARGIN_PIXELS : beyond > 0 ? beyond + MARGIN_PIXELS : 0;
    frame.scrollBy(
      shift(left - outer.left, right - outer.left - frame.clientWidth),
      shift(top - outer.top, bottom - outer.top - frame.clientHeight),
    );
  }
}

/** Two fingers or Ctrl with the wheel zoom, and the mouse drags. One finger scrolls by itself. */
export function listenForGestures(frame: HTMLElement, signal: AbortSignal): void {
  const options = { signal, passive: false, capture: true };
  let [spread, dragged] = [0, 0];
  const pinch = (event: TouchEvent): void => {
    if (event.touches.length !== 2) return;
    const [one, other] = Array.from(event.touches);
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const focus = { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
    if (event.type === 'touchmove') zoomBy(frame, now / spread, focus);
    spread = now;
    if (event.cancelable) event.preventDefault();
  };
  const wheel = (event: WheelEvent): void => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(frame, Math.exp(-event.deltaY / 300), event);
  };
  const drag = ({ pointerType, buttons, movementX, movementY }: PointerEvent): void => {
    if (pointerType !== 'mouse' || buttons !== 1 || zoomOf(frame) === 1) return;
    dragged += Math.hypot(movementX, movementY);
    if (dragged > DRAG_PIXELS) frame.scrollBy(-movementX, -movementY);
  };
  frame.addEventListener('touchstart', pinch, options);
  frame.addEventListener('touchmove', pinch, options);
  frame.addEventListener('wheel', wheel, options);
  frame.addEventListener('pointerdown', () => (dragged = 0), options);
  frame.addEventListener('pointermove', drag, options);
  frame.addEventListener('click', (event) => dragged > DRAG_PIXELS && event.stopPropagation(), options);
}
