/*
 * Trigony's tree search under a learned policy (PUCT, after Rosin 2011). A node keeps only the policy's best moves,
 * and holds each of their figures side by side, so that four moves are weighed at once.
 */
import { spend } from '../budget';
import { reserve, Span } from '../memory';
import { randomBelow } from '../random';
import { LEADS, REWARDS, rewardSeats, tuneTree, USUAL } from '../tree';
import { areas, claim, MOST_AREAS, nextSeat, OWNERS, seats, START, startTurn } from '../trigony/board';
import { LOCAL_FEATURES, ROW, showMove, START_PATTERNS } from './patterns';
import { CELLS, PATTERNS, playOut, setPlayoutWeights, WEIGHT_UNIT } from './playouts';
import { FEATURE_COUNT, listMoves, MOVE_FEATURES, MOVES, POLICY_FEATURES } from './policy';

/** The host writes here the weights of the playouts, and then those of the tree. */
export const WEIGHTS = changetype<Span<i8, i32>>(memory.data(LOCAL_FEATURES + POLICY_FEATURES, 16));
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
  /** The playouts at whose end the mover owned the area (RAVE). */
  OwnedVisits,
  OwnedReward,
  Count,
}

@unmanaged
class Node {
  count: i32;
  /** Of each column: the count, rounded up to whole vectors. */
  stride: i32;
  visits: f32;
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

let exploration: f32 = 0;
let rave: f32 = 0;
let softness: f32 = 1;
let caution: f32 = 0;
let expandAt: f32 = 1;
let width = MOST_WIDTH;
let expectedLead: f32 = 0;

/** To be called when the host has written the `WEIGHTS`. */
export function useWeights(): void {
  setPlayoutWeights(WEIGHTS);
}

export function tuneSearch(newExploration: f32, newRave: f32, newSoftness: f32, newCaution: f32, spread: f32, newExpandAt: f32, newWidth: i32): void {
  exploration = newExploration;
  rave = newRave;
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

/** A seat with no area in play gets the pass. When no seat has one, the node has no moves. */
function expand(seat: i32): usize {
  const listed = listMoves(CELLS, PATTERNS.from(seat * ROW), seat);
  for (let index = 0; index < listed; index++) {
    let weight = 0;
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      weight += WEIGHTS[LOCAL_FEATURES + MOVE_FEATURES[FEATURE_COUNT * index + feature]];
    }
    RANKS[index] = (weight << 16) | (randomBelow(32) << 11) | MOVES[index];
  }
  if (listed == 0) RANKS[0] = areas;
  const offered = listed == 0 ? 1 : listed;
  const count = max(0, min(offered, width));
  const stride = (count + 3) & ~3;
  const node = changetype<Node>(pool + used);
  used += 16 + 4 * Column.Count * stride;
  memory.fill(changetype<usize>(node), 0, 16 + 4 * Column.Count * stride);
  node.count = count;
  node.stride = stride;
  let sum: f32 = 0;
  for (let index = 0; index < count; index++) {
    const rank = RANKS.takeLargest(index, offered);
    const odds = Mathf.exp(<f32>((rank >> 16) - (RANKS[0] >> 16)) / (WEIGHT_UNIT * softness));
    store<i32>(node.at(Column.Move, index), rank & 2047);
    store<f32>(node.at(Column.Prior, index), odds);
    sum += odds;
  }
  for (let index = 0; index < stride; index++) {
    const place = node.at(Column.Prior, index);
    store<f32>(place, index < count ? load<f32>(place) / sum : -Infinity);
  }
  return changetype<usize>(node);
}

function mostUrgent(node: Node, seat: i32): i32 {
  const one = f32x4.splat(1);
  const untried = f32x4.splat((node.reward + USUAL[seat]) / (node.visits + 1) - caution);
  const curiosity = f32x4.splat(exploration * sqrt(node.visits + 1));
  const raves = f32x4.splat(rave);
  let most = i32x4.splat(0);
  for (let index = 0; index < node.stride; index += 4) {
    const visits = f32x4.add(v128.load(node.at(Column.Visits, index)), one);
    const owned = v128.load(node.at(Column.OwnedVisits, index));
    const trust = f32x4.div(raves, f32x4.add(f32x4.add(owned, raves), one));
    const reward = f32x4.add(v128.load(node.at(Column.Reward, index)), f32x4.mul(trust, v128.load(node.at(Column.OwnedReward, index))));
    const value = f32x4.div(f32x4.add(reward, untried), f32x4.add(visits, f32x4.mul(trust, owned)));
    const bonus = f32x4.div(f32x4.mul(curiosity, v128.load(node.at(Column.Prior, index))), visits);
    // Positive floats compare as their bits do, the lowest of which make way for the index.
    const urgency = v128.or(f32x4.add(f32x4.add(value, bonus), one), i32x4.splat(MOST_WIDTH - 1));
    most = i32x4.max_s(most, i32x4.sub(urgency, i32x4.add(i32x4.splat(index), i32x4(0, 1, 2, 3))));
  }
  most = i32x4.max_s(most, i32x4.shuffle(most, most, 2, 3, 0, 1));
  return ~max(i32x4.extract_lane(most, 0), i32x4.extract_lane(most, 1)) & (MOST_WIDTH - 1);
}

function restart(): void {
  CELLS.copy(START, areas + 1);
  for (let row = 0; row < seats * ROW; row += ROW) PATTERNS.from(row).copy(START_PATTERNS.from(row), areas + 1);
}

function record(node: Node, chosen: i32, seat: i32): void {
  const reward = REWARDS[seat];
  node.visits++;
  node.reward += reward;
  node.add(Column.Visits, chosen, 1);
  node.add(Column.Reward, chosen, reward);
  for (let index = 0, count = rave > 0 ? node.count : 0; index < count; index++) {
    const isOwned = <f32>(OWNERS[load<i32>(node.at(Column.Move, index))] == seat + 1);
    node.add(Column.OwnedVisits, index, isOwned);
    node.add(Column.OwnedReward, index, isOwned * reward);
  }
}

function runPlayout(number: i32): void {
  restart();
  let turn = startTurn;
  let depth = 0;
  for (let node = changetype<Node>(root); changetype<usize>(node) != 0 && node.count > 0 && depth < MOST_DEPTH; depth++) {
    const chosen = mostUrgent(node, turn);
    const move = load<i32>(node.at(Column.Move, chosen));
    PATH[depth] = changetype<usize>(node);
    CHOICES[depth] = chosen;
    if (move != areas) {
      claim(CELLS, move, turn);
      showMove(PATTERNS, move, turn);
    }
    turn = nextSeat(turn);
    const child = node.at(Column.Child, chosen);
    if (load<usize>(child) == 0 && load<f32>(node.at(Column.Visits, chosen)) >= expandAt && used < POOL_BYTES) {
      store<usize>(child, expand(turn));
    }
    node = changetype<Node>(load<usize>(child));
  }
  playOut(turn);
  rewardSeats(seats, 1 / <f32>min(number, 256));
  expectedLead += (LEADS[startTurn] - expectedLead) / <f32>min(number, 1024);
  turn = startTurn;
  for (let ply = 0; ply < depth; ply++, turn = nextSeat(turn)) record(changetype<Node>(PATH[ply]), CHOICES[ply], turn);
}

/** Searches until the budget ends, or for a few playouts when there is no choice. The pass stands for any move that is not in play. */
export function search(): i32 {
  restart();
  if (root == 0) root = expand(startTurn);
  const node = changetype<Node>(root);
  for (let seat = 0; seat < seats; seat++) USUAL[seat] = 0.5;
  const enough = node.count <= 1 ? 16 : i32.MAX_VALUE;
  expectedLead = 0;
  for (let number = 1; number <= enough && node.visits < MOST_VISITS && spend(); number++) runPlayout(number);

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

/** For training: lists the mover's moves and their features, as `listMoves` does. */
export function listRootMoves(): i32 {
  return listMoves(START, START_PATTERNS.from(startTurn * ROW), startTurn);
}
