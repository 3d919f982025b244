/*
 * The solver's table of proved bounds, in buckets of four 64-bit entries. An entry holds the hash
 * without its top byte, which the bucket tells, so positions are never confused. Below that are
 * four bits for the size of the position, and six each for the least points that the mover and the
 * opponent can secure.
 */
import { reserve } from '../memory';
import { Board } from './board';

const BUCKET_BYTES = 32;
const LEAST_BUCKET_BITS = 8;
let table: usize = 0;
let reservedBits = 0;
let bucketShift: u64 = 63;

/** Empties the table, and gives it the largest power of two of bytes up to `bytes`. */
export function resetProofs(bytes: f64): void {
  const bits = max(LEAST_BUCKET_BITS, 63 - <i32>clz(<u64>bytes / BUCKET_BYTES));
  bucketShift = 64 - bits;
  if (bits > reservedBits) {
    table = reserve((<usize>BUCKET_BYTES) << bits);
    reservedBits = bits;
  } else {
    memory.fill(table, 0, (<usize>BUCKET_BYTES) << bits);
  }
}

@inline
function bucketOf(board: Board): usize {
  return table + <usize>(board.hash >> bucketShift) * BUCKET_BYTES;
}

@inline
function matching(entry: u64, hash: u64): i32 {
  const rest = entry ^ (hash << 8);
  return select<i32>(<i32>rest, 0, rest < 0x10000);
}

/** What is known, for `moverSecures` and `opponentSecures`. Free of branches, so that look-ups overlap. */
@inline
export function recall(board: Board): i32 {
  const hash = board.hash;
  const bucket = bucketOf(board);
  return (
    matching(load<u64>(bucket), hash) |
    matching(load<u64>(bucket, 8), hash) |
    matching(load<u64>(bucket, 16), hash) |
    matching(load<u64>(bucket, 24), hash)
  );
}

@inline
export function moverSecures(known: i32): i32 {
  return known & 63;
}

@inline
export function opponentSecures(known: i32): i32 {
  return (known >> 6) & 63;
}

/** Replaces the position's own entry, or else that of the smallest position in the bucket. */
@inline
export function remember(board: Board, mover: i32, opponent: i32): void {
  const hash = board.hash;
  const bucket = bucketOf(board);
  let least = i32.MAX_VALUE;
  for (let offset = 0; offset < BUCKET_BYTES; offset += 8) {
    const entry = load<u64>(bucket + offset);
    const worth = select<i32>(-0x1000, <i32>entry & 0xf000, (entry ^ (hash << 8)) < 0x10000) + offset;
    least = min(least, worth);
  }
  store<u64>(bucket + (least & 31), (hash << 8) | <u64>((min(15, board.moves >> 1) << 12) | (opponent << 6) | mover));
}
