import type { State } from '../../../games/contract.ts';
import type { Place, Shape } from '../../../games/definition.ts';
import { PlainState } from '../../../games/plain/state.ts';
import { point, type Box, type Point } from '../../board/plane.ts';

/** Every drawing is scaled to this, so that outlines and arrow keys suit it whatever its units. */
const LONGER_SIDE = 1000;
const MARGIN = 50;
/** Of a letter in a monospaced font, and of a line, as shares of the font's size. */
const LETTER = { width: 0.6, height: 1.25 };
/** A short text is not blown up to fill the board. */
const LEAST_TEXT = { columns: 32, lines: 5 };

export interface Figure extends Pick<Shape, 'seat' | 'move'> {
  readonly kind: 'dot' | 'line' | 'area' | 'text' | 'row';
  readonly points: readonly Point[];
  readonly size: number;
  readonly text?: string;
}

interface PlainPicture {
  readonly box: Box;
  readonly figures: readonly Figure[];
  /** Where the last moves were made. */
  readonly recent: readonly Figure[];
}

function figureOf(shape: Shape): Figure {
  const { seat, move } = shape;
  const figure = (kind: Figure['kind'], places: readonly Place[], size: number, text?: string): Figure => {
    return { kind, points: places.map(([x, y]) => ({ x, y })), size, text, seat, move };
  };
  if ('area' in shape) return figure('area', shape.area, 0);
  if ('dot' in shape) return figure('dot', [shape.dot], shape.size);
  return 'line' in shape ? figure('line', shape.line, shape.size) : figure('text', [shape.at], shape.size, shape.text);
}

/** A text as rows of one width, which keeps its columns. */
function rowsOf(text: string): Figure[] {
  const lines = text.trimEnd().split('\n');
  const columns = lines.reduce((most, line) => Math.max(most, line.length), 0);
  const above = Math.max(0, (LEAST_TEXT.lines - lines.length) >> 1);
  const before = ' '.repeat(Math.max(0, (LEAST_TEXT.columns - columns) >> 1));
  return Array.from({ length: Math.max(lines.length, LEAST_TEXT.lines) }, (_, row) => ({
    kind: 'row',
    points: [{ x: 0, y: row * LETTER.height }],
    size: 1,
    text: before + (lines[row - above] ?? '').padEnd(columns) + before,
  }));
}

function extentOf(figures: readonly Figure[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { points, size, text } of figures) {
    const reach = (size * (text === undefined ? 1 : text.length * LETTER.width)) / 2;
    for (const { x, y } of points) {
      [left, right] = [Math.min(left, x - reach), Math.max(right, x + reach)];
      [top, bottom] = [Math.min(top, y - size / 2), Math.max(bottom, y + size / 2)];
    }
  }
  return figures.length === 0
    ? { x: 0, y: 0, width: 1, height: 1 }
    : { x: left, y: top, width: right - left, height: bottom - top };
}

function figuresOf(state: State): Figure[] | undefined {
  return state instanceof PlainState ? state.toShapes()?.map(figureOf) : undefined;
}

/** For each of the last moves: the place to click that it had, or for a move without one the shapes that it added. */
function placesOfMoves(state: State, count: number): Figure[] {
  const earlier = state.clone();
  return state.history
    .slice(Math.max(0, state.ply - count))
    .toReversed()
    .flatMap((move) => {
      const after = figuresOf(earlier) ?? [];
      earlier.undo();
      const before = figuresOf(earlier) ?? [];
      const places = before.filter((figure) => figure.move === move);
      const known = new Set(before.map((figure) => JSON.stringify(figure)));
      return places.length > 0
        ? places
        : after.filter((figure) => figure.move === undefined && !known.has(JSON.stringify(figure)));
    });
}

/** What the game's `draw` gives, or else its text. */
export function plainPicture(state: State, marked = 0): PlainPicture {
  const drawn = figuresOf(state) ?? rowsOf(state.toText());
  const extent = extentOf(drawn);
  const scale = LONGER_SIDE / (Math.max(extent.width, extent.height) || 1);
  const placed = ({ x, y }: Point): Point => point((x - extent.x) * scale, (y - extent.y) * scale);
  const scaled = (figure: Figure): Figure => ({
    ...figure,
    points: figure.points.map(placed),
    size: figure.size * scale,
  });
  const far = placed({ x: extent.x + extent.width, y: extent.y + extent.height });
  return {
    box: { x: -MARGIN, y: -MARGIN, width: far.x + 2 * MARGIN, height: far.y + 2 * MARGIN },
    figures: drawn.map(scaled),
    recent: placesOfMoves(state, marked).map(scaled),
  };
}
