/*
 * Playouts by the learned pattern weights. Each seat keeps a key for every area: the weight plus Gumbel noise, above
 * the area's number. The largest key is then a draw from the softmax, and a move renews only its watchers' keys.
 */
import { Span } from '../memory';
import { randomBelow, seedRandom } from '../random';
import { areas, Cells, isFree, MOST_AREAS, nextSeat, score, seats } from '../trigony/board';
import { ARMS_BITS, ARMS_MASK, contactOf, FIRST_SQUARE_FEATURE, listLocalFeatures, LOCAL_COUNT, ROW, TAKEN, WATCHERS, WATCHING } from './patterns';

/** Weights are bytes, in 16ths of a natural logarithm. */
export const WEIGHT_UNIT: f32 = 16;
const AREA_BITS = 11;
/** No legal area's key is below half of this. */
const ILLEGAL = -8000;
const NOISE_STARTS = 2048;

const ARM_WEIGHTS = changetype<Span<i16, i32>>(memory.data(2 << ARMS_BITS, 16));
const SQUARE_WEIGHTS = changetype<Span<i32>>(memory.data(4 * 2 * TAKEN, 16));
const NOISE = changetype<Span<i16, i32>>(memory.data(2 * (NOISE_STARTS + 8 * ROW), 16));
const KEYS = changetype<Span<i32>>(memory.data(4 * 8 * ROW, 16));
const FREE_WATCHERS = changetype<Span<Span<i32>>>(memory.data(4 * 16, 16));
/** The position that a playout starts from, and changes. */
export const CELLS = changetype<Cells>(memory.data(2 * (MOST_AREAS + 1), 16));
export const PATTERNS = changetype<Span<i32>>(memory.data(4 * 8 * ROW, 16));
const FEATURES = changetype<Span<i32>>(memory.data(4 * LOCAL_COUNT, 16));

export function setPlayoutWeights(weights: Span<i8, i32>): void {
  for (let pattern = 0; pattern <= ARMS_MASK; pattern++) {
    listLocalFeatures(pattern, FEATURES);
    const weight = weights[FEATURES[0]] + weights[FEATURES[1]] + weights[FEATURES[2]] + weights[FEATURES[3]];
    ARM_WEIGHTS[pattern] = contactOf(pattern) == 2 ? ILLEGAL : weight;
  }
  for (let square = 0; square < TAKEN; square++) {
    SQUARE_WEIGHTS[square] = weights[FIRST_SQUARE_FEATURE + square];
    SQUARE_WEIGHTS[TAKEN + square] = ILLEGAL;
  }
}

/** The noise is the same in every game. It replaces the state of the random numbers. */
export function setTemperature(temperature: f32): void {
  seedRandom(0, 1);
  for (let index = 0; index < NOISE_STARTS + 8 * ROW; index++) {
    const uniform = (<f32>randomBelow(1 << 16) + 0.5) / 65536;
    NOISE[index] = <i32>(-temperature * WEIGHT_UNIT * Mathf.log(-Mathf.log(uniform)));
  }
}

@inline
function keyOf(pattern: i32, noise: i32, area: i32): i32 {
  return ((ARM_WEIGHTS[pattern & ARMS_MASK] + SQUARE_WEIGHTS[pattern >> ARMS_BITS] + noise) << AREA_BITS) | area;
}

/** The seat's move, or -1. */
@inline
function choose(seat: i32): i32 {
  let most = i32x4.splat(i32.MIN_VALUE);
  const start = changetype<usize>(KEYS.from(seat * ROW));
  let place = start;
  const end = start + 4 * areas;
  for (; place + 64 <= end; place += 64) {
    const low = i32x4.max_s(v128.load(place), v128.load(place, 16));
    most = i32x4.max_s(most, i32x4.max_s(low, i32x4.max_s(v128.load(place, 32), v128.load(place, 48))));
  }
  for (; place < end; place += 16) most = i32x4.max_s(most, v128.load(place));
  most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  const key = max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1));
  return key >> AREA_BITS < ILLEGAL / 2 ? -1 : key & ((1 << AREA_BITS) - 1);
}

/** Plays to the end, and leaves the result in `SCORES` and `OWNERS`. */
export function playOut(turn: i32): void {
  const count = areas;
  const firstNoise = NOISE.from(randomBelow(NOISE_STARTS));
  for (let row = 0; row < seats * ROW; row += ROW) {
    for (let area = 0; area < count; area++) KEYS[row + area] = keyOf(PATTERNS[row + area], firstNoise[row + area], area);
  }
  // A seat without a move never gets one again.
  let active = (1 << seats) - 1;
  for (let mover = turn; (active & (active - 1)) != 0; mover = nextSeat(mover)) {
    if (((active >> mover) & 1) == 0) continue;
    const area = choose(mover);
    if (area < 0) {
      active ^= 1 << mover;
      continue;
    }
    let free = 0;
    for (let entry = WATCHING.from(3 * WATCHERS * area), left = WATCHERS; left > 0; left--, entry = entry.from(3)) {
      FREE_WATCHERS[free] = entry;
      free += <i32>isFree(CELLS[entry[0]]);
    }
    CELLS[area] = (mover + 1) << 8;
    const noise = NOISE.from(randomBelow(NOISE_STARTS));
    for (let rest = active; rest != 0; rest &= rest - 1) {
      const seat = ctz(rest);
      const side = seat == mover ? 1 : 2;
      for (let index = 0; index < free; index++) {
        const entry = FREE_WATCHERS[index];
        const place = seat * ROW + entry[0];
        const pattern = PATTERNS[place] + entry[side];
        PATTERNS[place] = pattern;
        KEYS[place] = keyOf(pattern, noise[16 * seat + index], entry[0]);
      }
    }
  }
  for (let area = 0; area < count; area++) if (isFree(CELLS[area])) CELLS[area] = (ctz(active) + 1) << 8;
  score(CELLS);
}

/** For training: where the features of a pattern stand. */
export function featuresOfPattern(pattern: i32): Span<i32> {
  listLocalFeatures(pattern, FEATURES);
  return FEATURES;
}
