/*
 * Estimates the margin that the mover will still gain. Each legal band adds the 32 numbers of its
 * feature; so do two features of the whole position, which tell who runs out of moves first. The
 * sum goes through one hidden layer of 16. Where a band lies plays no part, so all symmetric
 * positions get one value. scripts/ai/train.ts makes the weights.
 */
import { Span } from '../memory';
import { Board, LISTS, rootBoard } from './board';
import { BAND_FEATURES, featureOf, FEATURES_PER_KIND, Kind, listMoves } from './moves';

/** Estimates are in 64ths of a point. */
export const POINT = 64;

const STUB_FEATURES = 64;
const PHASE_FEATURES = 50;
export const FEATURES = BAND_FEATURES + STUB_FEATURES + PHASE_FEATURES;

// 16-bit weights, in 256ths: embeddings, hidden weights by pair of inputs, hidden biases, outputs, priors.
const HIDDEN_WEIGHTS = 2 * 32 * FEATURES;
const HIDDEN_BIASES = HIDDEN_WEIGHTS + 2 * 32 * 16;
const OUTPUT_WEIGHTS = HIDDEN_BIASES + 2 * 16;
const PRIORS = OUTPUT_WEIGHTS + 2 * 16;
export const WEIGHTS = memory.data(PRIORS + 2 * BAND_FEATURES, 64);

const SUMS = memory.data(64, 16);
const SCRATCH = changetype<Span<i32>>(memory.data(4 * 64, 16));

/** By feature: one byte each to count what takes one move, and the stubs of two and of three. */
const STUB_COUNTS = changetype<Span<i32>>(memory.data(4 * BAND_FEATURES, 16));
for (let feature = 0; feature < BAND_FEATURES; feature++) {
  const kind = feature / FEATURES_PER_KIND;
  if (kind == Kind.Rim || kind == Kind.OneOfOne) STUB_COUNTS[feature] = 1;
  if (kind == Kind.TwoOfTwo) STUB_COUNTS[feature] = 1 << 8;
  if (kind == Kind.ThreeOfThree) STUB_COUNTS[feature] = 1 << 16;
}

/** What a band with this feature loses on average against the best move, negated, in 64ths of a point. */
@inline
export function priorOf(entry: i32): i32 {
  return <i32>load<i16>(WEIGHTS + 2 * featureOf(entry), PRIORS) >> 2;
}

/** Lists the moves and then the two features of the whole position. */
@inline
function listFeatures(board: Board, list: Span<i32>): i32 {
  const count = listMoves(board, list);
  let stubs = 0;
  for (let index = 0; index < count; index++) stubs += STUB_COUNTS[list[index] >> 8];
  const twos = (stubs >> 8) & 255;
  const threes = stubs >> 16;
  list[count] = (BAND_FEATURES + (stubs & 1) + 2 * min(twos, 7) + 16 * min(threes, 3)) << 8;
  list[count + 1] = (BAND_FEATURES + STUB_FEATURES + (count & ~1) + ((stubs + twos + threes) & 1)) << 8;
  return count + 2;
}

@inline
function activate(sums: v128, place: i32): v128 {
  const biases = i32x4.shl(v128.load16x4_s(WEIGHTS + HIDDEN_BIASES + 8 * place), 8);
  return i32x4.shr_s(i32x4.add(sums, biases), 8);
}

export function estimate(board: Board): i32 {
  const count = listFeatures(board, SCRATCH);
  const zero = i32x4.splat(0);
  let s0 = zero,
    s1 = zero,
    s2 = zero,
    s3 = zero;
  for (let index = 0; index < count; index++) {
    const row = WEIGHTS + 64 * (SCRATCH[index] >> 8);
    s0 = i16x8.add(s0, v128.load(row));
    s1 = i16x8.add(s1, v128.load(row, 16));
    s2 = i16x8.add(s2, v128.load(row, 32));
    s3 = i16x8.add(s3, v128.load(row, 48));
  }
  v128.store(SUMS, i16x8.max_s(s0, zero));
  v128.store(SUMS, i16x8.max_s(s1, zero), 16);
  v128.store(SUMS, i16x8.max_s(s2, zero), 32);
  v128.store(SUMS, i16x8.max_s(s3, zero), 48);

  s0 = s1 = s2 = s3 = zero;
  for (let pair = 0; pair < 16; pair++) {
    const inputs = v128.load32_splat(SUMS + 4 * pair);
    const row = WEIGHTS + HIDDEN_WEIGHTS + 64 * pair;
    s0 = i32x4.add(s0, i32x4.dot_i16x8_s(inputs, v128.load(row)));
    s1 = i32x4.add(s1, i32x4.dot_i16x8_s(inputs, v128.load(row, 16)));
    s2 = i32x4.add(s2, i32x4.dot_i16x8_s(inputs, v128.load(row, 32)));
    s3 = i32x4.add(s3, i32x4.dot_i16x8_s(inputs, v128.load(row, 48)));
  }
  const low = i16x8.max_s(i16x8.narrow_i32x4_s(activate(s0, 0), activate(s1, 1)), zero);
  const high = i16x8.max_s(i16x8.narrow_i32x4_s(activate(s2, 2), activate(s3, 3)), zero);
  const sums = i32x4.add(
    i32x4.dot_i16x8_s(low, v128.load(WEIGHTS + OUTPUT_WEIGHTS)),
    i32x4.dot_i16x8_s(high, v128.load(WEIGHTS + OUTPUT_WEIGHTS, 16)),
  );
  const sum =
    i32x4.extract_lane(sums, 0) +
    i32x4.extract_lane(sums, 1) +
    i32x4.extract_lane(sums, 2) +
    i32x4.extract_lane(sums, 3);
  return max(-POINT * board.left, min(POINT * board.left, sum >> 10));
}

/** For training: writes a position's entries to `LISTS`, and returns their number. */
export function duelFeatures(key: f64): i32 {
  return listFeatures(rootBoard(key), LISTS);
}
