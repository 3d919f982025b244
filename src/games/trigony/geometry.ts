/*
 * Area `4 * (row * width + column) + side`, with sides north, east, south, west.
 * The kitty-corner graph has degree 3 and falls into four separate honeycombs.
 */
import { cached } from '../../base/maps.ts';
import { deepFreeze } from '../freeze.ts';

const SIDE_NAMES = 'nesw';
export const MAX_SIDE = 16;

const OUTWARD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

export interface TrigonyBoard {
  readonly areas: number;
  /** The kitty-corner areas of each area; the one in its own square comes first. */
  readonly neighbours: readonly (readonly number[])[];
  /** The same for hot loops: three slots an area, with `areas` in the unused ones. */
  readonly links: Int16Array;
  /** The notation of each move; the last is the pass. */
  readonly names: readonly string[];
  readonly byName: ReadonlyMap<string, number>;
}

function kittyCorners(area: number, width: number, height: number): number[] {
  const [column, row] = [(area >> 2) % width, Math.floor((area >> 2) / width)];
  const [dx, dy] = OUTWARD[area & 3];
  const squares = [
    [column, row],
    [column + dx + dy, row + dy + dx],
    [column + dx - dy, row + dy - dx],
  ];
  return squares
    .filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height)
    .map(([x, y]) => 4 * (y * width + x) + ((area & 3) ^ 2));
}

/** The image of every move under each symmetry: four of them, or eight on a square board. The pass stays a pass. */
export function symmetriesOf(width: number, height: number): number[][] {
  const areas = 4 * width * height;
  return Array.from({ length: width === height ? 8 : 4 }, (_, flips) =>
    Array.from({ length: areas + 1 }, (__, move) => {
      if (move === areas) return move;
      let [column, row] = [(move >> 2) % width, Math.floor((move >> 2) / width)];
      let [dx, dy] = OUTWARD[move & 3];
      if (flips & 1) [column, dx] = [width - 1 - column, -dx];
      if (flips & 2) [row, dy] = [height - 1 - row, -dy];
      if (flips & 4) [column, row, dx, dy] = [row, column, dy, dx];
      return 4 * (row * width + column) + OUTWARD.findIndex(([x, y]) => x === dx && y === dy);
    }),
  );
}

export function columnName(column: number): string {
  return String.fromCodePoint(97 + column);
}

function buildBoard(width: number, height: number): TrigonyBoard {
  const areas = 4 * width * height;
  const neighbours = deepFreeze(Array.from({ length: areas }, (_, area) => kittyCorners(area, width, height)));
  const links = Int16Array.from(
    { length: 3 * areas },
    (_, slot) => neighbours[Math.floor(slot / 3)][slot % 3] ?? areas,
  );
  const names = neighbours.map(
    (_, area) => `${columnName((area >> 2) % width)}${Math.floor((area >> 2) / width) + 1}${SIDE_NAMES[area & 3]}`,
  );
  names.push('pass');
  return { areas, neighbours, links, names, byName: new Map(names.map((name, move) => [name, move])) };
}

const boards = new Map<number, TrigonyBoard>();

export function boardOf(width: number, height: number): TrigonyBoard {
  return cached(boards, width * (MAX_SIDE + 1) + height, () => buildBoard(width, height));
}
