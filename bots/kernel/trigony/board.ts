/*
 * Trigony as one 16-bit cell an area: the owner plus one in the high byte, and in the low byte the
 * seats that own a kitty-corner area. Missing neighbours point to a wall cell after the last area.
 */
import { Span } from '../memory';
import { SCORES } from '../tree';

export const MOST_AREAS = 1024;
const MOST_SEATS = 8;
const WALL = MOST_SEATS + 1;
export const SQUARE_BONUS = 16;

export type Cells = Span<u16, i32>;

/** The host writes here four slots an area, three of them its neighbours. */
export const LINKS = changetype<Span<u16, i32>>(memory.data(2 * 4 * MOST_AREAS, 16));
/** The host writes here each area's owner plus one. Playouts leave their final owners here. */
export const OWNERS = changetype<Span<u8, i32>>(memory.data(MOST_AREAS + 1, 16));
export const START = changetype<Cells>(memory.data(2 * (MOST_AREAS + 1), 16));
/** `flood` lists here what it found. */
export const STACK = changetype<Span<u16, i32>>(memory.data(2 * (MOST_AREAS + 4), 16));
export const MARKS = changetype<Span<u8, i32>>(memory.data(MOST_AREAS + 1, 16));

export let areas = 0;
export let seats = 0;
export let startTurn = 0;
export let lone = 0;

export function setTrigony(areaCount: i32, seatCount: i32, lonePoints: i32, turn: i32): void {
  areas = areaCount;
  seats = seatCount;
  lone = lonePoints;
  startTurn = turn;
  memory.fill(changetype<usize>(START), 0, 2 * areas);
  START[areas] = WALL << 8;
  for (let area = 0; area < areas; area++) if (OWNERS[area] != 0) claim(START, area, OWNERS[area] - 1);
  OWNERS[areas] = 0;
}

@inline
export function link(area: i32, slot: i32): i32 {
  return LINKS[4 * area + slot];
}

@inline
export function nextSeat(seat: i32): i32 {
  return select<i32>(0, seat + 1, seat + 1 == seats);
}

@inline
export function isFree(cell: i32): bool {
  return cell < 256;
}

@inline
export function isWall(cell: i32): bool {
  return cell >> 8 == WALL;
}

@inline
export function maySelect(cell: i32, seat: i32): bool {
  return <bool>(<i32>(cell == 0) | (<i32>isFree(cell) & (cell >> seat)));
}

@inline
export function claim(cells: Cells, area: i32, seat: i32): void {
  cells[area] |= (seat + 1) << 8;
  cells[link(area, 0)] |= 1 << seat;
  cells[link(area, 1)] |= 1 << seat;
  cells[link(area, 2)] |= 1 << seat;
}

/** Pushes the area if it has the mark, and takes the mark away. */
@inline
function visit(area: i32, mark: i32, top: i32): i32 {
  const found = MARKS[area] == mark;
  STACK[top] = area;
  MARKS[area] = select<i32>(0, MARKS[area], found);
  return top + <i32>found;
}

/** Unmarks all that is connected to a marked area by the same mark, and returns how many those are. */
@inline
export function flood(start: i32): i32 {
  const mark = MARKS[start];
  let size = 0;
  for (let top = visit(start, mark, 0); size < top; size++) {
    const area = STACK[size];
    top = visit(link(area, 2), mark, visit(link(area, 1), mark, visit(link(area, 0), mark, top)));
  }
  return size;
}

/** Fills `OWNERS` and `SCORES`. */
export function score(cells: Cells): void {
  const count = areas;
  for (let seat = 0; seat < seats; seat++) SCORES[seat] = 0;
  for (let area = 0; area < count; area++) OWNERS[area] = cells[area] >> 8;
  MARKS.copy(OWNERS, count);
  MARKS[count] = 0;
  for (let area = 0; area < count; area += 4) {
    const owner = OWNERS[area];
    const isWhole = load<i32>(changetype<usize>(OWNERS) + area) == owner * 0x01010101;
    if (isWhole && owner != 0) SCORES[owner - 1] += <f32>SQUARE_BONUS;
  }
  for (let area = 0; area < count; area++) {
    if (MARKS[area] == 0) continue;
    const size = flood(area);
    SCORES[OWNERS[area] - 1] += <f32>(size == 1 ? lone : size * size);
  }
}

/**
 * Lists the free areas that are still *in play*. The others lie in regions where one seat alone has
 * an option on every area: nobody else can ever enter, so taking them is no better than passing.
 */
export function listInPlay(cells: Cells, list: Span<i32>): i32 {
  for (let area = 0; area <= areas; area++) MARKS[area] = <i32>isFree(cells[area]);
  let count = 0;
  for (let area = 0; area < areas; area++) {
    if (MARKS[area] == 0) continue;
    const options = cells[area];
    const size = flood(area);
    let differences = popcnt(options) ^ 1;
    for (let index = 0; index < size; index++) {
      list[count + index] = STACK[index];
      differences |= cells[STACK[index]] ^ options;
    }
    if (differences != 0) count += size;
  }
  return count;
}
