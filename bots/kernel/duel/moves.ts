/*
 * Lists the legal bands, each with its *feature*: its kind, the triangles that it claims, and those
 * that it leaves one side short. An entry is `feature << 8 | move`.
 *
 * Drawn runs are at least three edges long, so a line is untouched, or has an undrawn *stub* of one
 * to three edges at either end. A kind says which of these a band lies on, and how much it takes.
 */
import { Span } from '../memory';
import {
  bandShape,
  Board,
  COIN_POINTS,
  defineStroke,
  DOWNWARD,
  edgesOf,
  legalStarts,
  stepOf,
  TAKE_COIN,
  UPWARD,
} from './board';

export const enum Kind {
  Rim,
  Four,
  FiveEnd,
  FiveMiddle,
  SixEnd,
  SixMiddle,
  OneOfOne,
  OneOfTwo,
  TwoOfTwo,
  OneOfThree,
  TwoOfThree,
  ThreeOfThree,
}

/** A band touches at most six triangles: `7 * claimed + ripened` is below this. */
export const FEATURES_PER_KIND = 43;
export const BAND_FEATURES = 12 * FEATURES_PER_KIND;

// By direction and first cell of a band.
const LINES = changetype<Span<u64>>(memory.data(8 * 3 * 64, 16));
const LINE_STARTS = changetype<Span<u8, i32>>(memory.data(3 * 64));
/** Further by the undrawn edges of its line: its entry, before triangles are counted. */
const ENTRIES = changetype<Span<i32>>(memory.data(4 * 3 * 64 * 64, 16));
const GAINS = changetype<Span<u8, i32>>(memory.data(BAND_FEATURES));
for (let feature = 0; feature < BAND_FEATURES; feature++) GAINS[feature] = (feature % FEATURES_PER_KIND) / 7;

function kindOf(length: i32, offset: i32, undrawn: i32): i32 {
  const atEnd = offset == 0 || offset == length - 3;
  if (undrawn == (1 << length) - 1) {
    if (length < 5) return length == 3 ? Kind.Rim : Kind.Four;
    return (length == 5 ? Kind.FiveEnd : Kind.SixEnd) + <i32>!atEnd;
  }
  const firstStub = ctz(~undrawn);
  const stub = offset < firstStub ? firstStub : popcnt(undrawn) - firstStub;
  return Kind.OneOfOne + (stub * (stub - 1)) / 2 + popcnt((undrawn >> offset) & 7) - 1;
}

/** The host tells where each band starts, so that moves have the same numbers on both sides. */
export function defineBand(band: i32, cell: i32): void {
  defineStroke(band, cell);
  const direction = band >> 4;
  const step = <i32>stepOf(direction);
  const edges = edgesOf(direction);
  let start = cell;
  while (start >= step && ((edges >> (start - step)) & 1) != 0) start -= step;
  let line: u64 = 0;
  for (let edge = start; ((edges >> edge) & 1) != 0; edge += step) line |= (<u64>1) << edge;

  const place = 64 * direction + cell;
  const length = <i32>popcnt(line);
  LINES[place] = line;
  LINE_STARTS[place] = start;
  for (let undrawn = 0; undrawn < 1 << length; undrawn++) {
    ENTRIES[64 * place + undrawn] = ((kindOf(length, (cell - start) / step, undrawn) * FEATURES_PER_KIND) << 8) | band;
  }
}

/** Each edge has a triangle on either side: `has` says where it exists, `p` and `q` are its other sides. */
@inline
function listDirection(
  list: Span<i32>,
  count: i32,
  direction: i32,
  undrawn: u64,
  has1: u64,
  p1: u64,
  q1: u64,
  has2: u64,
  p2: u64,
  q2: u64,
): i32 {
  const claims1 = undrawn & has1 & ~(p1 | q1);
  const claims2 = undrawn & has2 & ~(p2 | q2);
  const ripens1 = undrawn & (p1 ^ q1);
  const ripens2 = undrawn & (p2 ^ q2);
  // Multiplying by this brings the edges of a line together in the top byte.
  const gather: u64 = direction == 0 ? 0x0100000000000000 : direction == 1 ? 0x0102040810204080 : 0x0101010101010101;
  for (let starts = legalStarts(undrawn, direction); starts != 0; starts &= starts - 1) {
    const cell = ctz(starts);
    const place = 64 * direction + <i32>cell;
    const band = bandShape(direction) << cell;
    const line = <i32>((((undrawn & LINES[place]) >> LINE_STARTS[place]) * gather) >> 56);
    const triangles =
      7 * (popcnt(band & claims1) + popcnt(band & claims2)) + popcnt(band & ripens1) + popcnt(band & ripens2);
    list[count++] = ENTRIES[64 * place + line] + ((<i32>triangles) << 8);
  }
  return count;
}

export function listMoves(board: Board, list: Span<i32>): i32 {
  const a = board.a;
  const b = board.b;
  const c = board.c;
  list[0] = ((Kind.OneOfOne * FEATURES_PER_KIND + 7 * COIN_POINTS) << 8) | TAKE_COIN;
  let count = listDirection(list, board.coin, 0, a, DOWNWARD, c, b >> 1, UPWARD << 8, b << 8, c << 8);
  count = listDirection(list, count, 1, b, UPWARD, c, a >> 8, DOWNWARD << 1, a << 1, c << 1);
  return listDirection(list, count, 2, c, UPWARD, b, a >> 8, DOWNWARD, a, b >> 1);
}

@inline
export function moveOf(entry: i32): i32 {
  return entry & 63;
}

@inline
export function featureOf(entry: i32): i32 {
  return (entry >> 8) & 1023;
}

@inline
export function gainOf(entry: i32): i32 {
  return GAINS[featureOf(entry)];
}

/** The entry with a rank of 14 bits above it, so that entries compare by rank. */
@inline
export function ranked(entry: i32, rank: i32): i32 {
  return (rank << 18) | (entry & 0x3ffff);
}

@inline
export function rankOf(entry: i32): i32 {
  return entry >> 18;
}
