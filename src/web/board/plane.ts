export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** Keeps exported drawings short. */
function rounded(value: number): number {
  return Math.round(value * 10) / 10;
}

export function point(x: number, y: number): Point {
  return { x: rounded(x), y: rounded(y) };
}

export function distance(one: Point, other: Point): number {
  return Math.hypot(other.x - one.x, other.y - one.y);
}

/** The point that lies the given share of the way from one point to another. */
export function towards(from: Point, to: Point, share: number): Point {
  return point(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
}

export function centreOf(corners: readonly Point[]): Point {
  const mean = (axis: 'x' | 'y'): number => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return point(mean('x'), mean('y'));
}

export function shrunk(corners: readonly Point[], anchor: Point, share: number): Point[] {
  return corners.map((corner) => towards(anchor, corner, share));
}

/** The `points` attribute of a polygon. */
export function outline(corners: readonly Point[]): string {
  return corners.map(({ x, y }) => `${x},${y}`).join(' ');
}

export function viewBox({ x, y, width, height }: Box): string {
  return `${x} ${y} ${width} ${height}`;
}
