/*
 * A graph network over one *region*: free areas that are connected. Each area is a *node* of 24 numbers. In each round a
 * node adds what the weights make of itself, of the sum of its neighbours and of the region's mean. No weight belongs to
 * a place or a direction, so one network serves every board.
 */
import { reserve, Span } from '../memory';
import { MOST_AREAS } from '../trigony/board';

export const WIDTH = 24;
export const ROUNDS = 6;
/** The bytes of a node, and of a row of weights. */
export const ROW: usize = 4 * WIDTH;
/** A round has `WIDTH` rows each for the node, its neighbours and the mean, and then one row of biases. */
export const ROUND_BYTES: usize = ROW * (3 * WIDTH + 1);
export const WEIGHT_COUNT = ROUNDS * WIDTH * (3 * WIDTH + 1);
export const WEIGHTS = memory.data(4 * WEIGHT_COUNT, 64);

/** Stands for a neighbour that is no node. Its activations stay 0. */
export const NO_NODE = MOST_AREAS;
/** Four slots a node, three of them used. */
export const NEIGHBOURS = changetype<Span<u16, i32>>(memory.data(2 * 4 * MOST_AREAS, 16));
const NODES = reserve(ROW * MOST_AREAS);
/** Two rows a node: its activations and its neighbours' sum. After all nodes comes the mean of each region's first node. */
export const ACTIVATION_BYTES: usize = ROW * (3 * MOST_AREAS + 2);
export const ACTIVATIONS = reserve(ACTIVATION_BYTES * ROUNDS);
const SHARED = memory.data(4 * WIDTH, 16);

/** The features before `runNetwork`, and the outputs after it. */
@inline
export function nodeAt(node: i32): Span<f32> {
  return changetype<Span<f32>>(NODES + ROW * node);
}

@inline
export function meanAt(activations: usize, first: i32): usize {
  return activations + ROW * (2 * MOST_AREAS + 2 + first);
}

/** Writes `base` plus `count` rows, each times its factor. The factors lie `step` bytes apart. */
export function multiply(target: usize, base: usize, factors: usize, step: usize, rows: usize, count: i32): void {
  let a = v128.load(base), b = v128.load(base, 16), c = v128.load(base, 32);
  let d = v128.load(base, 48), e = v128.load(base, 64), f = v128.load(base, 80);
  const end = rows + ROW * count;
  do {
    const factor = v128.load32_splat(factors);
    a = f32x4.add(a, f32x4.mul(factor, v128.load(rows)));
    b = f32x4.add(b, f32x4.mul(factor, v128.load(rows, 16)));
    c = f32x4.add(c, f32x4.mul(factor, v128.load(rows, 32)));
    d = f32x4.add(d, f32x4.mul(factor, v128.load(rows, 48)));
    e = f32x4.add(e, f32x4.mul(factor, v128.load(rows, 64)));
    f = f32x4.add(f, f32x4.mul(factor, v128.load(rows, 80)));
    factors += step;
    rows += ROW;
  } while (rows != end);
  v128.store(target, a);
  v128.store(target, b, 16);
  v128.store(target, c, 32);
  v128.store(target, d, 48);
  v128.store(target, e, 64);
  v128.store(target, f, 80);
}

/** Of the first row of each node's pair: writes the neighbours' sum to the second row, and the mean to `mean`. */
export function gather(pairs: usize, first: i32, end: i32, mean: usize): void {
  const share = f32x4.splat(1 / <f32>(end - first));
  for (let part: usize = 0; part < ROW; part += 16) v128.store(mean + part, f32x4.splat(0));
  for (let node = first; node < end; node++) {
    const own = pairs + 2 * ROW * node;
    const a = pairs + 2 * ROW * NEIGHBOURS[4 * node];
    const b = pairs + 2 * ROW * NEIGHBOURS[4 * node + 1];
    const c = pairs + 2 * ROW * NEIGHBOURS[4 * node + 2];
    for (let part: usize = 0; part < ROW; part += 16) {
      v128.store(own + part, f32x4.add(v128.load(a + part), f32x4.add(v128.load(b + part), v128.load(c + part))), ROW);
      v128.store(mean + part, f32x4.add(v128.load(mean + part), f32x4.mul(share, v128.load(own + part))));
    }
  }
}

/** Training keeps the activations of every round. A search reuses one place, which stays in the processor's cache. */
export function runNetwork(first: i32, end: i32, keepsRounds: bool): void {
  for (let round: usize = 0; round < <usize>ROUNDS; round++) {
    const weights = WEIGHTS + round * ROUND_BYTES;
    const pairs = ACTIVATIONS + (keepsRounds ? round * ACTIVATION_BYTES : 0);
    for (let node = first; node < end; node++) {
      for (let part: usize = 0; part < ROW; part += 16) {
        v128.store(pairs + 2 * ROW * node + part, f32x4.pmax(v128.load(NODES + ROW * node + part), f32x4.splat(0)));
      }
    }
    const mean = meanAt(pairs, first);
    gather(pairs, first, end, mean);
    multiply(SHARED, weights + 3 * WIDTH * ROW, mean, 4, weights + 2 * WIDTH * ROW, WIDTH);
    for (let node = first; node < end; node++) {
      const row = NODES + ROW * node;
      for (let part: usize = 0; part < ROW; part += 16) v128.store(row + part, f32x4.add(v128.load(row + part), v128.load(SHARED + part)));
      multiply(row, row, pairs + 2 * ROW * node, 4, weights, 2 * WIDTH);
    }
  }
}
