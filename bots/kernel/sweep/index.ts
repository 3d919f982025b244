/*
 * Values a *block* of two-player Triangle Duel positions, last first. `npm run kernel` compiles it to
 * bots/lib/sweep.wasm, and bots/lib/sweep/layout.ts explains slices, rows and lanes.
 *
 * If the mover gets P of the triangles that are left, then P = left - min P(successor). A byte holds 64 - P, so that a
 * missing successor is 0 and the best move is the largest byte.
 */
import { Span } from '../memory';

const FINISHED = 64;
/** With the triangles closed so far, and less the best successor's byte, it gives a position's byte. */
const BASE = 2 * FINISHED - 54;

const MOST_STATES = 11;
const MOST_LINES = 21;
const MOST_SUCCESSORS = 48;

/** One state of one line. Its successors lie so many bytes before it. */
@unmanaged
class LineState {
  sides: u64;
  direction: i32;
  bands: i32;
  count: i32;
  step0: i32;
  step1: i32;
  step2: i32;
  step3: i32;
}

const STATE_BYTES = 40;
/** The host writes here the lines of the rows and then those of the slices, each with room for `MOST_STATES`. */
export const STATES = memory.data(STATE_BYTES * MOST_STATES * MOST_LINES, 16);
export const RADICES = changetype<Span<i32>>(memory.data(4 * MOST_LINES, 16));
/** For each lane, the triangles that have a side on its lines. */
export const LANE_SIDES = changetype<Span<u64>>(memory.data(8 * 16, 16));
/** The moves within a vector: one shuffle for the lanes with one legal band, two for those with two, up to four. */
export const SHUFFLES = memory.data(16 * 10, 16);
/** By direction, the triangles that have that side in all positions of the block. */
export const BLOCK_SIDES = changetype<Span<u64>>(memory.data(8 * 3, 16));

const SIDES = changetype<Span<u64>>(memory.data(8 * 3, 16));
const STEPS = changetype<Span<i32>>(memory.data(4 * (MOST_SUCCESSORS + 4), 16));
const LANES_CLOSED = memory.data(16, 16);

/** Its steps follow it, in whole pairs. A step of 0 fills up. */
@unmanaged
class Row {
  sides: u64;
  offset: i32;
  pairs: i32;
}

let rowTable: usize = 0;
let rowCount = 0;
let rowLines = 0;
let lines = 0;
let direction = 0;
let bands = 0;

/** Adds the states that `index` stands for to `SIDES`, and lists their `STEPS`. Returns how many those are. */
@inline
function unfold(index: u32, firstLine: i32, endLine: i32): i32 {
  let count = 0;
  bands = 0;
  for (let line = firstLine; line < endLine; line++) {
    const radix = <u32>RADICES[line];
    const address = STATES + STATE_BYTES * (MOST_STATES * line + (index % radix));
    const state = changetype<LineState>(address);
    index /= radix;
    SIDES[state.direction] |= state.sides;
    bands += state.bands;
    v128.store(changetype<usize>(STEPS.from(count)), v128.load(address, offsetof<LineState>('step0')));
    count += state.count;
  }
  v128.store(changetype<usize>(STEPS.from(count)), i32x4.splat(0));
  return count;
}

/** Lists the rows at `table` in the order of their legal bands, so that few wait for the one before. Returns the table's end. */
export function defineBlock(table: usize, rows: i32, linesOfRows: i32, allLines: i32, laneDirection: i32): usize {
  rowTable = table;
  rowCount = rows;
  rowLines = linesOfRows;
  lines = allLines;
  direction = laneDirection;
  for (let level = 0, listed = 0; listed < rows; level++) {
    for (let index = 0; index < rows; index++) {
      SIDES[direction] = 0;
      const pairs = (unfold(index, 0, rowLines) + 1) >> 1;
      if (bands != level) continue;
      const row = changetype<Row>(table);
      row.sides = SIDES[direction];
      row.offset = 16 * index;
      row.pairs = pairs;
      memory.copy(table + 16, changetype<usize>(STEPS), 8 * pairs);
      table += 16 + 8 * pairs;
      listed++;
    }
  }
  return table;
}

@inline
function withMove(best: v128, values: v128, shuffle: i32): v128 {
  return i8x16.max_u(best, i8x16.swizzle(values, v128.load(SHUFFLES + 16 * shuffle)));
}

/** Each byte of the slice already holds its best successor outside the slice. */
function sweepRows(slice: usize, ripe: u64, sides: u64): void {
  for (let lane = 0; lane < 16; lane++) store<u8>(LANES_CLOSED + lane, BASE + <i32>popcnt(ripe & ~sides & LANE_SIDES[lane]));
  const lanesClosed = v128.load(LANES_CLOSED);
  let entry = rowTable;
  for (let left = rowCount; left > 0; left--) {
    const row = changetype<Row>(entry);
    const place = slice + row.offset;
    let best = v128.load(place);
    entry += 16;
    for (const end = entry + 8 * row.pairs; entry < end; entry += 8) {
      best = i8x16.max_u(best, i8x16.max_u(v128.load(place - load<i32>(entry)), v128.load(place - load<i32>(entry, 4))));
    }
    const base = i8x16.add(lanesClosed, i8x16.splat(<i8>popcnt(ripe & (sides | row.sides))));
    let values = i8x16.sub(base, best);
    values = i8x16.sub(base, (best = withMove(best, values, 0)));
    values = i8x16.sub(base, (best = withMove(withMove(best, values, 1), values, 2)));
    values = i8x16.sub(base, (best = withMove(withMove(withMove(best, values, 3), values, 4), values, 5)));
    best = withMove(withMove(withMove(withMove(best, values, 6), values, 7), values, 8), values, 9);
    v128.store(place, i8x16.sub(base, best));
  }
}

/** Each byte of these slices must hold its best successor in other blocks, or 0. Earlier slices must be done. */
export function sweepSlices(block: usize, first: i32, end: i32, isLastBlock: bool): void {
  const bytes = 16 * rowCount;
  for (let index = first; index < end; index++) {
    const slice = block + <usize>index * bytes;
    SIDES.copy(BLOCK_SIDES, 3);
    const count = unfold(index, rowLines, lines);
    for (let step = 0; step < count; step += 4) {
      const a = STEPS[step], b = STEPS[step + 1], c = STEPS[step + 2], d = STEPS[step + 3];
      for (let place = slice; place < slice + bytes; place += 16) {
        const one = i8x16.max_u(v128.load(place - a), v128.load(place - b));
        const other = i8x16.max_u(v128.load(place - c), v128.load(place - d));
        v128.store(place, i8x16.max_u(v128.load(place), i8x16.max_u(one, other)));
      }
    }
    if (index == 0 && isLastBlock) store<u8>(slice, FINISHED);
    sweepRows(slice, SIDES[(direction + 1) % 3] & SIDES[(direction + 2) % 3], SIDES[direction]);
  }
}

/** Takes the larger of each two bytes. It goes on to the next multiple of 32, so both need that much room. */
export function absorb(target: usize, source: usize, bytes: usize): void {
  for (const end = target + bytes; target < end; target += 32, source += 32) {
    v128.store(target, i8x16.max_u(v128.load(target), v128.load(source)));
    v128.store(target, i8x16.max_u(v128.load(target, 16), v128.load(source, 16)), 16);
  }
}

/** The same for a whole block that is stored as its image. `images` has the offsets of 16 lanes, of the rows and of the slices. */
export function absorbImage(target: usize, source: usize, images: Span<i32>, slices: i32): void {
  for (let slice = 0; slice < slices; slice++) {
    for (let row = 0; row < rowCount; row++, target += 16) {
      const start = source + images[16 + rowCount + slice] + images[16 + row];
      let low: u64 = 0, high: u64 = 0;
      for (let lane = 7; lane >= 0; lane--) {
        low = (low << 8) | load<u8>(start + images[lane]);
        high = (high << 8) | load<u8>(start + images[8 + lane]);
      }
      v128.store(target, i8x16.max_u(v128.load(target), i64x2(low, high)));
    }
  }
}
