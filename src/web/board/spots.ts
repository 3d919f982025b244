// Places on a board as buttons: one tab stop a board, and arrow keys from each to the next.
import { useRef, useState } from 'preact/hooks';
import { distance, type Point } from './plane.ts';

const ARROWS: Readonly<Record<string, Point | undefined>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Small enough that an arrow prefers the next row to a straight jump over it, on both boards. */
const SIDEWAYS_COST = 1.5;

function nextSpot(points: readonly Point[], from: number, arrow: Point): number {
  let [next, least] = [from, Infinity];
  points.forEach((candidate, spot) => {
    const [dx, dy] = [candidate.x - points[from].x, candidate.y - points[from].y];
    const ahead = dx * arrow.x + dy * arrow.y;
    const aside = dx * arrow.y + dy * arrow.x;
    // Of two equally near spots, opposite arrows take opposite sides, so one undoes the other.
    const cost = ahead + SIDEWAYS_COST * Math.abs(aside) - Math.sign(aside);
    if (ahead > 1 && cost < least) [next, least] = [spot, cost];
  });
  return next;
}

interface SpotAttributes {
  readonly class: string;
  readonly role: 'button';
  readonly tabindex: number;
  readonly onClick: (event: MouseEvent) => void;
  readonly onFocus: () => void;
  readonly onKeyDown: (event: KeyboardEvent) => void;
}

/** Gives the attributes of each spot. The spots' elements must share a parent. */
export function useSpots(
  points: readonly Point[],
  select: (spot: number) => void,
  visit?: (spot: number) => void,
): (spot: number) => SpotAttributes {
  // Spots may come and go, so the tab stop is the one nearest to where the focus was.
  const [place, setPlace] = useState<Point>();
  const gaps = points.map((each) => (place ? distance(each, place) : 0));
  const current = gaps.reduce((nearest, gap, spot) => (gap < gaps[nearest] ? spot : nearest), 0);
  // A spot that has not changed keeps the handlers that it was drawn with.
  const latest = useRef(select);
  latest.current = select;
  return (spot) => ({
    class: 'spot',
    role: 'button',
    tabindex: spot === current ? 0 : -1,
    // The second half of a double click would move for the next person.
    onClick: (event) => event.detail > 1 || latest.current(spot),
    onFocus: () => setPlace(points[spot]),
    onKeyDown(event) {
      const arrow = ARROWS[event.key];
      if (arrow) {
        const next = nextSpot(points, spot, arrow);
        const siblings = (event.currentTarget as Element).parentElement?.querySelectorAll<SVGElement>('.spot');
        siblings?.[next].focus();
        visit?.(next);
      } else if (event.key === 'Enter' || event.key === ' ') {
        if (!event.repeat) latest.current(spot);
      } else return;
      event.preventDefault();
    },
  });
}
