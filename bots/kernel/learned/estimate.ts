/*
 * The position's final scores and its moves' logits, put together from each layer's *view*. A move changes one layer, and
 * a search meets the same layer in many orders of moves, so most views come from a table. It changes speed only.
 */
import { reserve, Span } from '../memory';
import { SCORES } from '../tree';
import { areas, Cells, claim, maySelect, MOST_AREAS, seats, SQUARE_BONUS, START } from '../trigony/board';
import { clearNodes, HOLDERS, MOST_WAIT, NODE_AREAS, NODE_OF, nodeCount, Output, ownPoints, pointsPerUnit, rivalPoints, viewLayer } from './features';
import { areasOf, LAYER_OF, LAYER_SIZES, LAYERS } from './layers';
import { NO_NODE, nodeAt } from './network';

/** Logits are kept in 256ths, above the area's number. */
export const LOGIT_UNIT: f32 = 256;
export const AREA_BITS = 11;

export const CELLS = changetype<Cells>(memory.data(2 * (MOST_AREAS + 1), 16));
const HASHES = changetype<Span<u64>>(memory.data(8 * LAYERS, 16));
const START_HASHES = changetype<Span<u64>>(memory.data(8 * LAYERS, 16));
/** After `estimate`: the points of each seat's chains, by seat and then layer. */
export const LAYER_SCORES = changetype<Span<f32>>(memory.data(4 * 8 * LAYERS, 16));

const VIEW_HEAD = 48;

@unmanaged
class View {
  hash: u64;
  inPlay: i32;
  moveCount: i32;

  /** By `Output`, for the gains. */
  @inline
  get points(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + 16);
  }

  /** Two for each square: the chances that the seat, and that its rival, owns both areas. */
  @inline
  get pairs(): Span<f32> {
    return changetype<Span<f32>>(changetype<usize>(this) + VIEW_HEAD);
  }

  @inline
  get ranks(): Span<i32> {
    return changetype<Span<i32>>(changetype<usize>(this) + VIEW_HEAD + 4 * LAYER_SIZES[0]);
  }
}

const TABLE_BYTES = 24 << 20;
const table = reserve(TABLE_BYTES);
let viewBytes: usize = 0;
let viewsPerLayer: u64 = 0;
let epoch: u64 = 0;

@inline
function scramble(value: u64): u64 {
  value = (value + 1) * 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 32)) * 0xd6e8feb86659fd93;
  return value ^ (value >> 29);
}

/** To be called when the rules or the weights have changed. */
export function forgetViews(): void {
  epoch += 1 << 16;
  viewBytes = VIEW_HEAD + 8 * LAYER_SIZES[0];
  viewsPerLayer = TABLE_BYTES / LAYERS / <i32>viewBytes;
}

/** To be called after `setTrigony`. */
export function hashStart(): void {
  for (let layer = 0; layer < LAYERS; layer++) START_HASHES[layer] = 0;
  for (let area = 0; area < areas; area++) {
    if (START[area] >> 8 != 0) START_HASHES[LAYER_OF[area]] ^= scramble(8 * area + (START[area] >> 8) - 1);
  }
}

export function restart(): void {
  CELLS.copy(START, areas + 1);
  HASHES.copy(START_HASHES, LAYERS);
}

export function take(area: i32, seat: i32): void {
  claim(CELLS, area, seat);
  HASHES[LAYER_OF[area]] ^= scramble(8 * area + seat);
}

@inline
function chanceAt(node: i32, output: Output): f32 {
  return max<f32>(0, min<f32>(1, nodeAt(node)[output]));
}

/** `holder` is the one seat, plus one, that the output speaks of. */
function pairChance(one: i32, other: i32, holder: i32, output: Output): f32 {
  if ((HOLDERS[one] != 0 && HOLDERS[one] != holder) || (HOLDERS[other] != 0 && HOLDERS[other] != holder)) return 0;
  if (NODE_OF[one] == NO_NODE) return NODE_OF[other] == NO_NODE ? 1 : chanceAt(NODE_OF[other], output);
  return NODE_OF[other] == NO_NODE ? chanceAt(NODE_OF[one], output) : (chanceAt(NODE_OF[one], output) + chanceAt(NODE_OF[other], output)) / 2;
}

function fill(view: View, layer: i32, seat: i32): void {
  clearNodes();
  viewLayer(CELLS, layer, seat, false);
  for (let output: i32 = Output.OwnGain; output <= Output.RivalGain; output++) {
    let gain: f32 = 0;
    for (let node = 0; node < nodeCount; node++) gain += nodeAt(node)[output];
    view.points[output] = (output == Output.RivalGain ? rivalPoints : ownPoints) + max<f32>(0, gain) * pointsPerUnit();
  }
  const list = areasOf(layer);
  for (let index = 0; index < LAYER_SIZES[layer]; index += 2) {
    view.pairs[index] = pairChance(list[index], list[index + 1], seat + 1, Output.OwnPair);
    view.pairs[index + 1] = pairChance(list[index], list[index + 1], 2 - seat, Output.RivalPair);
  }
  view.inPlay = nodeCount;
  view.moveCount = 0;
  for (let node = 0; node < nodeCount; node++) {
    const logit = <i32>(LOGIT_UNIT * max<f32>(-1000, min<f32>(1000, nodeAt(node)[Output.Logit])));
    if (maySelect(CELLS[NODE_AREAS[node]], seat)) view.ranks[view.moveCount++] = (logit << AREA_BITS) | NODE_AREAS[node];
  }
}

/** Valid until the next view of the same layer. */
function viewOf(layer: i32, seat: i32): View {
  const hash = HASHES[layer] ^ scramble(epoch + seat);
  const view = changetype<View>(table + viewBytes * <usize>(viewsPerLayer * layer + (((hash >> 32) * viewsPerLayer) >> 32)));
  if (view.hash != hash) fill(view, layer, seat);
  view.hash = hash;
  return view;
}

/** Adds what two layers with the same squares bring `seat`, who is the views' own seat or its one rival. */
function addScores(one: View, other: View, layer: i32, seat: i32, output: i32): void {
  let squares: f32 = 0;
  for (let index = <i32>(output == Output.RivalGain), end = LAYER_SIZES[layer]; index < end; index += 2) {
    squares += one.pairs[index] * other.pairs[index];
  }
  LAYER_SCORES[LAYERS * seat + layer] = one.points[output];
  LAYER_SCORES[LAYERS * seat + layer + 1] = other.points[output];
  SCORES[seat] += one.points[output] + other.points[output] + <f32>SQUARE_BONUS * squares;
}

/** Fills `SCORES`, which are exact once nothing is in play. With two seats the mover's views tell of both. */
export function estimate(turn: i32): void {
  for (let seat = 0; seat < seats; seat++) SCORES[seat] = 0;
  for (let wait = 0; wait < (seats == 2 ? 1 : seats); wait++) {
    const seat = (turn + wait) % seats;
    for (let layer = 0; layer < LAYERS; layer += 2) {
      const one = viewOf(layer, seat);
      const other = viewOf(layer + 1, seat);
      addScores(one, other, layer, seat, Output.OwnGain + min(wait, MOST_WAIT));
      if (seats == 2) addScores(one, other, layer, 1 - seat, Output.RivalGain);
    }
  }
}

/** Lists the seat's areas in play with their logits. Returns their number, or -1 if no seat has any. */
export function listRanks(seat: i32, ranks: Span<i32>): i32 {
  let count = 0;
  let inPlay = 0;
  for (let layer = 0; layer < LAYERS; layer++) {
    const view = viewOf(layer, seat);
    ranks.from(count).copy(view.ranks, view.moveCount);
    count += view.moveCount;
    inPlay += view.inPlay;
  }
  return inPlay == 0 ? -1 : count;
}
