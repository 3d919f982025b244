/*
 * Trigony's tree search under a learned policy and value (PUCT, after Rosin 2011), for any number of seats. A node keeps
 * only the policy's best moves, and holds each of their figures side by side, so that four moves are weighed at once.
 */
import { spend } from '../budget';
import { reserve, Span } from '../memory';
import { randomBelow } from '../random';
import { LEADS, REWARDS, rewardSeats, tuneTree } from '../tree';
import { areas, MOST_AREAS, nextSeat, seats, startTurn } from '../trigony/board';
import { AREA_BITS, estimate, listRanks, LOGIT_UNIT, restart, take } from './estimate';

/** After a search: the visits of each move. */
export const VISITS = changetype<Span<f32>>(memory.data(4 * (MOST_AREAS + 1), 16));

const MOST_WIDTH = 32;
const MOST_DEPTH = 256;
/** Counts stay exact in 32-bit floats up to here. */
const MOST_VISITS: f32 = 16_000_000;

const enum Column {
  Move,
  Child,
  Prior,
  Visits,
  Reward,
  Count,
}

@unmanaged
class Node {
  count: i32;
  /** Of each column: the count, rounded up to whole vectors. */
  stride: i32;
  visits: f32;
  /** The sum of the mover's rewards. */
  reward: f32;

  @inline
  at(column: Column, index: i32): usize {
    return changetype<usize>(this) + 16 + 4 * (column * this.stride + index);
  }

  @inline
  add(column: Column, index: i32, amount: f32): void {
    store<f32>(this.at(column, index), load<f32>(this.at(column, index)) + amount);
  }
}

const POOL_BYTES: usize = 32 << 20;
const pool = reserve(POOL_BYTES + 4096);
let used: usize = 0;
let root: usize = 0;

const RANKS = changetype<Span<i32>>(memory.data(4 * MOST_AREAS, 16));
const PATH = changetype<Span<usize>>(memory.data(4 * MOST_DEPTH, 16));
const CHOICES = changetype<Span<i32>>(memory.data(4 * MOST_DEPTH, 16));

/** Exploration and caution are in so many usual surprises, so that they suit every board and every stage of a game. */
const SURPRISES: f32 = 4;
const LEAST_SURPRISE: f32 = 1e-5;

let exploration: f32 = 0;
let temperature: f32 = 0;
let softness: f32 = 1;
let caution: f32 = 0;
let expandAt: f32 = 1;
let width = MOST_WIDTH;
let expectedLead: f32 = 0;
/** By how much a new estimate usually differs from the mean of the node before it. */
let surprise: f32 = 0;

export function tuneSearch(newExploration: f32, newTemperature: f32, newSoftness: f32, newCaution: f32, spread: f32, newExpandAt: f32, newWidth: i32): void {
  exploration = newExploration;
  temperature = newTemperature;
  softness = newSoftness;
  caution = newCaution;
  expandAt = newExpandAt;
  width = min(newWidth, MOST_WIDTH);
  tuneTree(0, 0, 0, spread, 1, 1);
}

export function resetSearch(): void {
  used = root = 0;
}

/** Keeps what is known below a move that was played, unless the pool is filling up. */
export function advanceSearch(move: i32): void {
  const node = changetype<Node>(root);
  const count = root == 0 || used > POOL_BYTES / 2 ? 0 : node.count;
  root = 0;
  for (let index = 0; index < count; index++) {
    if (load<i32>(node.at(Column.Move, index)) == move) root = load<usize>(node.at(Column.Child, index));
  }
  if (root == 0) used = 0;
}

function judge(turn: i32): void {
  estimate(turn);
  rewardSeats(seats, 0);
}

/** A seat with no area in play gets the pass. When no seat has one, the node has no moves. */
function expand(seat: i32): usize {
  const listed = listRanks(seat, RANKS);
  const noise = <i32>(temperature * LOGIT_UNIT * 2);
  for (let index = 0; index < listed; index++) RANKS[index] += randomBelow(noise) << AREA_BITS;
  if (listed == 0) RANKS[0] = areas;
  const offered = listed == 0 ? 1 : listed;
  const count = max(0, min(offered, width));
  const stride = (count + 3) & ~3;
  const node = changetype<Node>(pool + used);
  used += 16 + 4 * Column.Count * stride;
  memory.fill(changetype<usize>(node), 0, 16 + 4 * Column.Count * stride);
  node.count = count;
  node.stride = stride;
  judge(seat);
  node.visits = 1;
  node.reward = REWARDS[seat];
  let sum: f32 = 0;
  for (let index = 0; index < count; index++) {
    const rank = RANKS.takeLargest(index, offered);
    const odds = Mathf.exp(<f32>((rank >> AREA_BITS) - (RANKS[0] >> AREA_BITS)) / (LOGIT_UNIT * softness));
    store<i32>(node.at(Column.Move, index), rank & ((1 << AREA_BITS) - 1));
    store<f32>(node.at(Column.Prior, index), odds);
    sum += odds;
  }
  for (let index = 0; index < stride; index++) {
    const place = node.at(Column.Prior, index);
    store<f32>(place, index < count ? load<f32>(place) / sum : -Infinity);
  }
  return changetype<usize>(node);
}

function mostUrgent(node: Node): i32 {
  const one = f32x4.splat(1);
  const mean = f32x4.splat(node.reward / node.visits);
  const scale = f32x4.splat(1 / (SURPRISES * max(surprise, LEAST_SURPRISE)));
  const curiosity = f32x4.splat(exploration * sqrt(node.visits));
  let most = f32x4.splat(-Infinity);
  let chosen = i32x4.splat(0);
  for (let index = 0; index < node.stride; index += 4) {
    const visits = v128.load(node.at(Column.Visits, index));
    const advantage = f32x4.mul(scale, f32x4.sub(f32x4.div(v128.load(node.at(Column.Reward, index)), visits), mean));
    const value = v128.bitselect(advantage, f32x4.splat(-caution), f32x4.ge(visits, one));
    const bonus = f32x4.div(f32x4.mul(curiosity, v128.load(node.at(Column.Prior, index))), f32x4.add(visits, one));
    const urgency = f32x4.add(value, bonus);
    chosen = v128.bitselect(i32x4.splat(index), chosen, f32x4.gt(urgency, most));
    most = f32x4.pmax(most, urgency);
  }
  let best = f32x4.pmax(most, f32x4.shuffle(most, most, 2, 3, 0, 1));
  best = f32x4.pmax(best, f32x4.shuffle(best, best, 1, 0, 3, 2));
  const lane = ctz(i32x4.bitmask(f32x4.eq(most, best)));
  v128.store(changetype<usize>(RANKS), chosen);
  return RANKS[lane] + lane;
}

function visitLeaf(number: i32): void {
  restart();
  let turn = startTurn;
  let depth = 0;
  for (let node = changetype<Node>(root); changetype<usize>(node) != 0 && node.count > 0 && depth < MOST_DEPTH; depth++) {
    const chosen = mostUrgent(node);
    const move = load<i32>(node.at(Column.Move, chosen));
    PATH[depth] = changetype<usize>(node);
    CHOICES[depth] = chosen;
    if (move != areas) take(move, turn);
    turn = nextSeat(turn);
    const child = node.at(Column.Child, chosen);
    if (load<usize>(child) == 0 && load<f32>(node.at(Column.Visits, chosen)) >= expandAt && used < POOL_BYTES) {
      store<usize>(child, expand(turn));
    }
    node = changetype<Node>(load<usize>(child));
  }
  judge(turn);
  expectedLead += (LEADS[startTurn] - expectedLead) / <f32>min(number, 1024);
  turn = startTurn;
  for (let ply = 0; ply < depth; ply++, turn = nextSeat(turn)) {
    const node = changetype<Node>(PATH[ply]);
    if (ply == depth - 1) surprise += (abs(REWARDS[turn] - node.reward / node.visits) - surprise) / <f32>min(number, 1024);
    node.visits++;
    node.reward += REWARDS[turn];
    node.add(Column.Visits, CHOICES[ply], 1);
    node.add(Column.Reward, CHOICES[ply], REWARDS[turn]);
  }
}

/** Searches until the budget ends, or for a few leaves when there is no choice. The pass stands for any move that is not in play. */
export function search(): i32 {
  restart();
  if (root == 0) root = expand(startTurn);
  const node = changetype<Node>(root);
  const enough = node.count <= 1 ? 16 : i32.MAX_VALUE;
  expectedLead = surprise = 0;
  for (let number = 1; number <= enough && node.visits < MOST_VISITS && spend(); number++) visitLeaf(number);

  memory.fill(changetype<usize>(VISITS), 0, 4 * (areas + 1));
  let best = areas;
  for (let index = 0; index < node.count; index++) {
    const move = load<i32>(node.at(Column.Move, index));
    VISITS[move] = load<f32>(node.at(Column.Visits, index));
    if (index == 0 || VISITS[move] > VISITS[best]) best = move;
  }
  return best;
}

export function searchLead(): f32 {
  return expectedLead;
}
