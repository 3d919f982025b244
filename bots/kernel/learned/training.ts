// The learned search's module with the gradient of its network. scripts/ai/trigony-student.ts compiles it.
import { reserve, Span } from '../memory';
import { maySelect, MOST_AREAS, seats, START, startTurn } from '../trigony/board';
import { clearNodes, MOST_WAIT, NODE_AREAS, nodeCount, Output, ownPoints, pointsPerUnit, REGION_ENDS, rivalPoints, viewLayer } from './features';
import { LAYERS } from './layers';
import { ACTIVATION_BYTES, ACTIVATIONS, gather, meanAt, multiply, nodeAt, ROUND_BYTES, ROUNDS, ROW, WEIGHT_COUNT, WEIGHTS, WIDTH } from './network';

export * from './index';
export { LAYER_SCORES } from './estimate';
export { WEIGHT_COUNT };

/** The host writes here a lesson: the final chain points by seat and layer, each area's share of the search, and its final owner. */
export const TARGET_SCORES = changetype<Span<f32>>(memory.data(4 * 8 * LAYERS, 16));
export const TARGET_POLICY = changetype<Span<f32>>(memory.data(4 * MOST_AREAS, 16));
export const FINAL_OWNERS = changetype<Span<i8, i32>>(memory.data(MOST_AREAS));
export const GRADIENT = memory.data(4 * WEIGHT_COUNT, 64);
/** Sums of the value's squared errors, and of the policy's divergence from its target. */
export const LOSSES = changetype<Span<f64>>(memory.data(16, 16));

const VALUE_WEIGHT: f32 = 2;
const PAIR_WEIGHT: f32 = 0.05;
/** A larger error of a layer's value, in units, pulls no harder than this. */
const MOST_ERROR: f32 = 3;

const TRANSPOSED = memory.data(4 * WEIGHT_COUNT, 64);
const ERRORS = reserve(ROW * MOST_AREAS);
const ERROR_PAIRS = reserve(2 * ROW * (MOST_AREAS + 1));
const MEAN = memory.data(4 * WIDTH, 16);
const SHARED = memory.data(4 * WIDTH, 16);
const SLOPES = memory.data(4 * WIDTH, 16);
const ZERO = memory.data(4 * WIDTH, 16);
const ONE = memory.data<f32>([1]);

@inline
function errorAt(node: i32): Span<f32> {
  return changetype<Span<f32>>(ERRORS + ROW * node);
}

/** To be called when the host has written the weights. */
export function transposeWeights(): void {
  for (let block: usize = 0; block < <usize>(3 * ROUNDS); block++) {
    const start = (block / 3) * ROUND_BYTES + (block % 3) * WIDTH * ROW;
    for (let row: usize = 0; row < <usize>WIDTH; row++) {
      for (let column: usize = 0; column < <usize>WIDTH; column++) {
        store<f32>(TRANSPOSED + start + ROW * column + 4 * row, load<f32>(WEIGHTS + start + ROW * row + 4 * column));
      }
    }
  }
}

/** Being a neighbour is mutual, so errors flow back as activations flow forward, through the transposed weights. */
function propagateBack(first: i32, end: i32): void {
  const count = end - first;
  for (let round = ROUNDS - 1; round >= 0; round--) {
    const pairs = ACTIVATIONS + ACTIVATION_BYTES * round;
    const gradient = GRADIENT + ROUND_BYTES * round;
    const weights = TRANSPOSED + ROUND_BYTES * round;
    for (let input: usize = 0; input < <usize>(2 * WIDTH); input++) {
      const row = gradient + ROW * input;
      multiply(row, row, pairs + 2 * ROW * first + 4 * input, 2 * ROW, ERRORS + ROW * first, count);
    }
    multiply(SLOPES, ZERO, ONE, 0, ERRORS + ROW * first, count);
    for (let input: usize = 0; input <= <usize>WIDTH; input++) {
      const row = gradient + ROW * (2 * WIDTH + input);
      multiply(row, row, input == <usize>WIDTH ? ONE : meanAt(pairs, first) + 4 * input, 0, SLOPES, 1);
    }
    if (round == 0) return;

    for (let node = first; node < end; node++) memory.copy(ERROR_PAIRS + 2 * ROW * node, ERRORS + ROW * node, ROW);
    gather(ERROR_PAIRS, first, end, MEAN);
    multiply(SHARED, ZERO, MEAN, 4, weights + 2 * WIDTH * ROW, WIDTH);
    for (let node = first; node < end; node++) {
      multiply(SLOPES, SHARED, ERROR_PAIRS + 2 * ROW * node, 4, weights, 2 * WIDTH);
      for (let part: usize = 0; part < ROW; part += 16) {
        const isActive = f32x4.gt(v128.load(pairs + 2 * ROW * node + part), f32x4.splat(0));
        const place = ERRORS + ROW * node + part;
        v128.store(place, f32x4.add(v128.load(place), v128.and(isActive, v128.load(SLOPES + part))));
      }
    }
  }
}

function blameGain(first: i32, output: i32, missing: f32): void {
  let error = -missing / pointsPerUnit();
  for (let node = first; node < nodeCount; node++) error += nodeAt(node)[output];
  const weight: f32 = 1 / <f32>(nodeCount - first + 4);
  LOSSES[0] += weight * error * error;
  for (let node = first; node < nodeCount; node++) {
    errorAt(node)[output] = VALUE_WEIGHT * weight * max(-MOST_ERROR, min(MOST_ERROR, error));
  }
}

function blamePairs(output: i32, seat: i32): void {
  for (let node = 0; node < nodeCount; node++) {
    const isOwned = FINAL_OWNERS[NODE_AREAS[node]] == seat && FINAL_OWNERS[NODE_AREAS[node] ^ 2] == seat;
    errorAt(node)[output] = PAIR_WEIGHT * (max<f32>(0, min<f32>(1, nodeAt(node)[output])) - <f32>isOwned);
  }
}

function blamePolicy(): void {
  let most: f32 = -Infinity;
  let total: f32 = 0;
  for (let node = 0; node < nodeCount; node++) {
    if (!maySelect(START[NODE_AREAS[node]], startTurn)) continue;
    most = max(most, nodeAt(node)[Output.Logit]);
    total += TARGET_POLICY[NODE_AREAS[node]];
  }
  if (total == 0) return;
  let sum: f32 = 0;
  for (let node = 0; node < nodeCount; node++) {
    // The floor keeps slow denormal numbers away.
    const odds = Mathf.exp(max<f32>(-20, nodeAt(node)[Output.Logit] - most));
    if (!maySelect(START[NODE_AREAS[node]], startTurn)) continue;
    errorAt(node)[Output.Logit] = odds;
    sum += odds;
  }
  for (let node = 0; node < nodeCount; node++) {
    const chance = errorAt(node)[Output.Logit] / sum;
    const target = TARGET_POLICY[NODE_AREAS[node]] / total;
    if (target > 0) LOSSES[1] += target * Mathf.log(target / chance);
    errorAt(node)[Output.Logit] = chance - target;
  }
}

/** Adds to the gradient the lesson as it is seen by the seat that must wait so many turns. */
export function learn(wait: i32): void {
  const seat = (startTurn + wait) % seats;
  clearNodes();
  for (let layer = 0; layer < LAYERS; layer++) {
    const first = nodeCount;
    viewLayer(START, layer, seat, true);
    memory.fill(ERRORS + ROW * first, 0, ROW * (nodeCount - first));
    blameGain(first, Output.OwnGain + min(wait, MOST_WAIT), TARGET_SCORES[LAYERS * seat + layer] - ownPoints);
    if (seats == 2) blameGain(first, Output.RivalGain, TARGET_SCORES[LAYERS * (1 - seat) + layer] - rivalPoints);
  }
  blamePairs(Output.OwnPair, seat);
  if (seats == 2) blamePairs(Output.RivalPair, 1 - seat);
  if (wait == 0) blamePolicy();
  for (let first = 0; first < nodeCount; first = REGION_ENDS[first]) propagateBack(first, REGION_ENDS[first]);
}
