/*
 * Where each position's byte lies. The states of the *outer* lines choose a block. Within it, some lines of one
 * direction choose one of the 16 *lanes* of a vector, the others of that direction choose the vector's *row*, and the
 * lines of the other two directions choose the row's *slice*.
 */
import { countStates, indexIn, type Line } from './lines.ts';

export interface Layout {
  readonly outer: readonly Line[];
  readonly direction: number;
  readonly lanes: readonly Line[];
  readonly rows: readonly Line[];
  readonly slices: readonly Line[];
  readonly sliceBytes: number;
  readonly blockBytes: number;
}

/** So many legal bands never make more than 16 states. */
export const LANE_BANDS = 4;

export const bandsIn = (lines: readonly Line[]): number =>
  lines.reduce((sum, { states }) => sum + states[states.length - 1].bands, 0);

/** The lines whose states fill a vector best. */
function lanesAmong(lines: readonly Line[]): Line[] {
  let best: Line[] = [];
  for (let chosen = 1; chosen < 2 ** lines.length; chosen++) {
    const some = lines.filter((_, at) => (chosen >> at) & 1);
    if (bandsIn(some) <= LANE_BANDS && countStates(some) > countStates(best)) best = some;
  }
  return best;
}

/** A slice should be long, and its vectors full. */
function meritOf({ lanes, rows }: Pick<Layout, 'lanes' | 'rows'>): number {
  return countStates(lanes) / (1 + 8 / countStates(rows));
}

export function layoutOf(lines: readonly Line[], outer: readonly Line[] = []): Layout {
  const inner = lines.filter((line) => !outer.includes(line));
  const [{ direction, lanes, rows }] = [0, 1, 2]
    .map((each) => {
      const own = inner.filter((line) => line.direction === each);
      const chosen = lanesAmong(own.filter(({ states }) => states.length > 1));
      return { direction: each, lanes: chosen, rows: own.filter((line) => !chosen.includes(line)) };
    })
    .sort((one, other) => meritOf(other) - meritOf(one));
  const slices = inner.filter((line) => line.direction !== direction);
  const sliceBytes = 16 * countStates(rows);
  return { outer, direction, lanes, rows, slices, sliceBytes, blockBytes: sliceBytes * countStates(slices) };
}

/** Within its block. */
export function offsetIn({ lanes, rows, slices, sliceBytes }: Layout, key: number): number {
  return indexIn(lanes, key) + 16 * indexIn(rows, key) + sliceBytes * indexIn(slices, key);
}
