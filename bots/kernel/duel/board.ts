/*
 * Triangle Duel as three 64-bit sets of undrawn edges, one for each direction. The posts lie on a
 * grid eight cells wide, an edge is the bit of its first post, and the directions are steps of
 * 1, 8 and 9 cells. So the other sides of every triangle are a shift away.
 */
import { Span } from '../memory';

const POSTS: u64 = 0x787c7e7f3f1f0f;
export const EDGES_A: u64 = POSTS & (POSTS >> 1);
export const EDGES_B: u64 = POSTS & (POSTS >> 8);
export const EDGES_C: u64 = POSTS & (POSTS >> 9);
/** Triangles by their first post: those that point up, and those that point down. */
export const UPWARD: u64 = EDGES_B & EDGES_C & (EDGES_A >> 8);
export const DOWNWARD: u64 = EDGES_A & EDGES_C & (EDGES_B >> 1);

export const BANDS = 48;
/** The move that takes the coin of a `Board`. */
export const TAKE_COIN = BANDS;
export const COIN_POINTS = 2;

/** Four words a move: the edges that it draws in each direction, and one to spare. */
const STROKES = changetype<Span<u64>>(memory.data(32 * (BANDS + 1), 16));

@inline
export function stepOf(direction: i32): u64 {
  return direction == 0 ? 1 : direction == 1 ? 8 : 9;
}

@inline
export function edgesOf(direction: i32): u64 {
  return direction == 0 ? EDGES_A : direction == 1 ? EDGES_B : EDGES_C;
}

/** The three edges of a band that starts in cell 0. */
@inline
export function bandShape(direction: i32): u64 {
  return 1 | ((<u64>1) << stepOf(direction)) | ((<u64>1) << (2 * stepOf(direction)));
}

export function defineStroke(band: i32, cell: i32): void {
  STROKES[4 * band + (band >> 4)] = bandShape(band >> 4) << cell;
}

@inline
export function stroke(move: i32, direction: i32): u64 {
  return STROKES[4 * move + direction];
}

/** The first cells of the bands that would add one of the `undrawn` edges. */
@inline
export function legalStarts(undrawn: u64, direction: i32): u64 {
  const step = stepOf(direction);
  const all = edgesOf(direction);
  return (undrawn | (undrawn >> step) | (undrawn >> (2 * step))) & all & (all >> step) & (all >> (2 * step));
}

@inline
export function countOpen(a: u64, b: u64, c: u64): i32 {
  return <i32>(popcnt((b | c | (a >> 8)) & UPWARD) + popcnt((a | c | (b >> 1)) & DOWNWARD));
}

/** The triangles that lack exactly one side. */
@inline
export function countRipe(a: u64, b: u64, c: u64): i32 {
  const upward = (b ^ c ^ (a >> 8)) & ~(b & c) & UPWARD;
  const downward = (a ^ c ^ (b >> 1)) & ~(a & c) & DOWNWARD;
  return <i32>(popcnt(upward) + popcnt(downward));
}

/**
 * A two-player position, reduced. A *coin* is a lone undrawn edge whose two triangles lack nothing
 * else: a region of its own, worth two points to whoever draws it. All coins are alike, and two of
 * them cancel, since either player can answer one with the other. So coins leave the board, and
 * only whether their number is odd is kept.
 */
@unmanaged
export class Board {
  a: u64;
  b: u64;
  c: u64;
  /** One to one with the position. Its low eight bits are zero. */
  hash: u64;
  coin: i32;
  /** The legal bands, and the coin. */
  moves: i32;
  /** The points still to be had. */
  left: i32;

  @inline
  set(a: u64, b: u64, c: u64, coin: i32): void {
    const coinsA = a & ~(c | (b >> 1) | ((b | c) << 8) | (a << 1) | (a >> 1));
    const coinsB = b & ~(c | (a >> 8) | ((a | c) << 1) | (b << 8) | (b >> 8));
    const coinsC = c & ~(b | (a >> 8) | a | (b >> 1) | (c << 9) | (c >> 9));
    const odd = (coin ^ <i32>popcnt(coinsA ^ coinsB ^ coinsC)) & 1;
    a ^= coinsA;
    b ^= coinsB;
    c ^= coinsC;
    this.a = a;
    this.b = b;
    this.c = c;
    this.coin = odd;
    this.left = countOpen(a, b, c) + COIN_POINTS * odd;

    // Each direction's 16 starts form a rhombus, which these folds pack without overlap.
    const startsA = legalStarts(a, 0);
    const startsB = legalStarts(b, 1);
    const startsC = legalStarts(c, 2);
    const key =
      ((startsA | (startsA >> 20) | (startsA >> 40)) & 0xfffff) |
      (((startsB & 0x1fff) | ((startsB >> 18) << 4)) << 20) |
      (((startsC | (startsC >> 12)) & 0xffff) << 37) |
      ((<u64>odd) << 53);
    this.moves = <i32>popcnt(key);
    const mixed = key * 0xd6e8feb86659fd00;
    this.hash = (mixed ^ ((mixed >> 40) << 8)) * 0x9e3779b97f4a7c15;
  }

  @inline
  setAfter(from: Board, move: i32): void {
    const coin = from.coin ^ <i32>(move == TAKE_COIN);
    this.set(from.a & ~stroke(move, 0), from.b & ~stroke(move, 1), from.c & ~stroke(move, 2), coin);
  }

  @inline
  get isBare(): bool {
    return (this.a | this.b | this.c) == 0;
  }
}

/** A search's frame has a board and a list entry for every move, the coin included. */
export const FRAME = 64;
const FRAMES = BANDS + 4;
const BOARD_BYTES = 48;
const BOARDS = memory.data(BOARD_BYTES * FRAME * FRAMES, 16);
export const LISTS = changetype<Span<i32>>(memory.data(4 * FRAME * FRAMES, 16));

@inline
export function boardAt(slot: i32): Board {
  return changetype<Board>(BOARDS + BOARD_BYTES * slot);
}

/** The edges of one direction that no illegal band covers. Bit `b` of `legal` is band `b`. */
export function undrawnEdges(legal: u64, direction: i32): u64 {
  let undrawn = edgesOf(direction);
  for (let drawn = ~(legal >> (16 * direction)) & 0xffff; drawn != 0; drawn &= drawn - 1) {
    undrawn &= ~stroke(16 * direction + <i32>ctz(drawn), direction);
  }
  return undrawn;
}

/** The board of a position's key, in the first frame. */
export function rootBoard(key: f64): Board {
  const legal = <u64>key;
  const board = boardAt(0);
  board.set(undrawnEdges(legal, 0), undrawnEdges(legal, 1), undrawnEdges(legal, 2), 0);
  return board;
}
