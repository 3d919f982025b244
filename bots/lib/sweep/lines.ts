// A position of Triangle Duel is one state for each of 21 lines, so all that can follow it is a product of small sets.
import { duelGeometry, type Move } from 'triangle-arena';

export interface LineState {
  /** Bit `b` is band `b` of the line's direction. */
  readonly legal: number;
  readonly bands: number;
  /** The triangles that have a drawn side on the line. */
  readonly sides: bigint;
  /** The states that one move leads to. They come earlier. */
  readonly next: readonly number[];
}

export interface Line {
  readonly direction: number;
  /** All its bands, legal or not, as bits of the direction. */
  readonly mask: number;
  /** Those that can still occur: the fully drawn line first, and the present state last. */
  readonly states: readonly LineState[];
}

const { bands, triangles } = duelGeometry;
const BITS = [...Array(16).keys()];

const bitsOf = (mask: number): number[] => BITS.filter((bit) => (mask >> bit) & 1);
const maskOf = (bits: readonly number[]): number => bits.reduce((mask, bit) => mask | (1 << bit), 0);

/** Along a line, each band starts one edge after the one before. */
const MASKS = [0, 1, 2].flatMap((direction) => {
  const startOf = (bit: number): number => bands[16 * direction + bit].firstEdge - bit;
  return [...new Set(BITS.map(startOf))].map((start) => ({
    direction,
    mask: maskOf(BITS.filter((bit) => startOf(bit) === start)),
  }));
});

function lineOf(direction: number, mask: number, present: number): Line {
  const edgesOf = (some: number): number =>
    bitsOf(some).reduce((edges, bit) => edges | (7 << bands[16 * direction + bit].firstEdge), 0);
  const drawnIn = (legal: number): number => edgesOf(mask & ~legal);
  const successorsOf = (legal: number): number[] =>
    bitsOf(legal).map((played) =>
      maskOf(bitsOf(legal).filter((bit) => edgesOf(1 << bit) & ~(drawnIn(legal) | edgesOf(1 << played)))),
    );
  const reached = new Set([present]);
  for (const legal of reached) for (const next of successorsOf(legal)) reached.add(next);
  const order = [...reached].sort((one, other) => bitsOf(one).length - bitsOf(other).length || one - other);
  const states = order.map((legal) => {
    const drawn = drawnIn(legal);
    return {
      legal,
      bands: bitsOf(legal).length,
      sides: triangles.reduce(
        (all, { sides }, at) => ((drawn >> sides[direction]) & 1 ? all | (1n << BigInt(at)) : all),
        0n,
      ),
      next: [...new Set(successorsOf(legal))].map((next) => order.indexOf(next)),
    };
  });
  return { direction, mask, states };
}

const known = new Map<number, Line>();

/** `key` is a position's `key()`: its legal bands as bits. */
export function legalOn({ direction, mask }: Pick<Line, 'direction' | 'mask'>, key: number): number {
  return (Math.floor(key / 2 ** (16 * direction)) % 0x10000) & mask;
}

export function linesOf(key: number): Line[] {
  return MASKS.map((line, at) => {
    const legal = legalOn(line, key);
    const id = 32 * legal + at;
    if (!known.has(id)) known.set(id, lineOf(line.direction, line.mask, legal));
    return known.get(id) as Line;
  });
}

export function countStates(lines: readonly Line[]): number {
  return lines.reduce((product, { states }) => product * states.length, 1);
}

/** The lines' states as digits of one number, the first line's the lowest. */
export function indexIn(lines: readonly Line[], key: number): number {
  return lines.reduceRight((index, line) => {
    const legal = legalOn(line, key);
    return index * line.states.length + line.states.findIndex((state) => state.legal === legal);
  }, 0);
}

export function statesAt(lines: readonly Line[], index: number): LineState[] {
  return lines.map(({ states }) => {
    const state = states[index % states.length];
    index = Math.floor(index / states.length);
    return state;
  });
}

/** The indexes that one move leads to. */
export function successorsAt(lines: readonly Line[], index: number): number[] {
  const successors: number[] = [];
  let stride = 1;
  for (const { states } of lines) {
    const digit = Math.floor(index / stride) % states.length;
    for (const next of states[digit].next) successors.push(index + (next - digit) * stride);
    stride *= states.length;
  }
  return successors;
}

/** The key of a position in which only these bands of the line are legal, after a symmetry. */
export function imageOf({ direction }: Line, legal: number, images: readonly Move[]): number {
  return bitsOf(legal).reduce((key, bit) => key + 2 ** images[16 * direction + bit], 0);
}
