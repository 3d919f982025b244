/*
 * What a seat sees around an area, as one number. Each of the three *arms* takes six bits: a neighbour, and the two
 * areas beyond it. Above them stand the seat's own areas in the square, its rivals' areas there, and whether the area
 * itself is taken. A move changes the patterns of its *watchers*, each by one addition.
 */
import { Span } from '../memory';
import { areas, link, MOST_AREAS, seats, START } from '../trigony/board';

const enum Sight {
  Free,
  Own,
  Rival,
  Wall,
}

export const ARMS_BITS = 18;
export const ARMS_MASK = (1 << ARMS_BITS) - 1;
export const TAKEN = 16;
export const WATCHERS = 13;
/** Between the rows of two seats. It leaves room for the wall, and for a vector that overhangs. */
export const ROW = MOST_AREAS + 8;

/** For each area and watcher: the watcher, and what its pattern gains if the seat itself moves there, or a rival. */
export const WATCHING = changetype<Span<i32>>(memory.data(4 * 3 * WATCHERS * MOST_AREAS, 16));
export const START_PATTERNS = changetype<Span<i32>>(memory.data(4 * 8 * ROW, 16));
const EMPTY_PATTERNS = changetype<Span<i32>>(memory.data(4 * ROW, 16));
const WATCHER_COUNTS = changetype<Span<u8, i32>>(memory.data(MOST_AREAS));

function watch(area: i32, watcher: i32, own: i32, rival: i32): void {
  const entry = WATCHING.from(3 * (WATCHERS * area + WATCHER_COUNTS[area]));
  WATCHER_COUNTS[area] += 1;
  entry[0] = watcher;
  entry[1] = own;
  entry[2] = rival;
}

function see(area: i32, watcher: i32, shift: i32): void {
  if (area == areas) EMPTY_PATTERNS[watcher] |= Sight.Wall << shift;
  else watch(area, watcher, Sight.Own << shift, Sight.Rival << shift);
}

/** To be called when the host has linked another board. */
export function defineWatchers(): void {
  memory.fill(changetype<usize>(WATCHER_COUNTS), 0, areas);
  memory.fill(changetype<usize>(EMPTY_PATTERNS), 0, 4 * ROW);
  for (let area = 0; area < areas; area++) {
    watch(area, area, TAKEN << ARMS_BITS, TAKEN << ARMS_BITS);
    for (let arm = 0; arm < 3; arm++) {
      watch(area ^ (arm + 1), area, 1 << ARMS_BITS, 4 << ARMS_BITS);
      const neighbour = link(area, arm);
      see(neighbour, area, 6 * arm);
      for (let slot = 0, shift = 6 * arm + 2; slot < 3 && neighbour != areas; slot++) {
        if (link(neighbour, slot) == area) continue;
        see(link(neighbour, slot), area, shift);
        shift += 2;
      }
    }
  }
  EMPTY_PATTERNS[areas] = TAKEN << ARMS_BITS;
  for (let area = 0; area < areas; area++) while (WATCHER_COUNTS[area] < WATCHERS) watch(area, areas, 0, 0);
}

export function showMove(patterns: Span<i32>, area: i32, mover: i32): void {
  const entries = WATCHING.from(3 * WATCHERS * area);
  for (let seat = 0; seat < seats; seat++) {
    const row = patterns.from(seat * ROW);
    const side = seat == mover ? 1 : 2;
    for (let entry = 0; entry < 3 * WATCHERS; entry += 3) row[entries[entry]] += entries[entry + side];
  }
}

/** To be called after `setTrigony`. */
export function readPatterns(): void {
  for (let seat = 0; seat < seats; seat++) START_PATTERNS.from(seat * ROW).copy(EMPTY_PATTERNS, areas + 1);
  for (let area = 0; area < areas; area++) if (START[area] >> 8 != 0) showMove(START_PATTERNS, area, (START[area] >> 8) - 1);
}

/** Bit 0: a neighbour is the seat's own. Bit 1: one is a rival's. */
@inline
export function contactOf(pattern: i32): i32 {
  const low = pattern & 0x1041;
  const high = (pattern >> 1) & 0x1041;
  return <i32>((low & ~high) != 0) + 2 * <i32>((high & ~low) != 0);
}

@inline
function pairOf(one: i32, other: i32): i32 {
  return (max(one, other) * (max(one, other) + 1)) / 2 + min(one, other);
}

const ARM_KINDS = 31;
const SHAPES = (ARM_KINDS * (ARM_KINDS + 1) * (ARM_KINDS + 2)) / 6;
export const FIRST_SQUARE_FEATURE = SHAPES + 10 * ARM_KINDS;
export const LOCAL_FEATURES = FIRST_SQUARE_FEATURE + TAKEN;
export const LOCAL_COUNT = 5;

@inline
function kindOf(arm: i32): i32 {
  return (arm & 3) == Sight.Wall ? ARM_KINDS - 1 : 10 * (arm & 3) + pairOf((arm >> 2) & 3, (arm >> 4) & 3);
}

/** The whole shape up to symmetry, each arm beside the other two neighbours, which rare shapes lean on, and the square. */
@inline
export function listLocalFeatures(pattern: i32, list: Span<i32>): void {
  const a = kindOf(pattern), b = kindOf(pattern >> 6), c = kindOf(pattern >> 12);
  const least = min(a, min(b, c));
  const most = max(a, max(b, c));
  list[0] = (most * (most + 1) * (most + 2)) / 6 + pairOf(a + b + c - least - most, least);
  list[1] = SHAPES + 10 * a + pairOf((pattern >> 6) & 3, (pattern >> 12) & 3);
  list[2] = SHAPES + 10 * b + pairOf(pattern & 3, (pattern >> 12) & 3);
  list[3] = SHAPES + 10 * c + pairOf(pattern & 3, (pattern >> 6) & 3);
  list[4] = FIRST_SQUARE_FEATURE + (pattern >> ARMS_BITS);
}
