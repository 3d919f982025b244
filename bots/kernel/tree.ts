/*
 * Monte Carlo tree search for any number of seats, each playing to finish ahead of as many rivals
 * as it can. A move's value blends its own results, its results when played later (RAVE, after Gelly
 * and Silver 2011), and the game's prior.
 */
import { spend } from './budget';
import { reserve, Span } from './memory';

const MOST_SEATS = 8;
const MOST_MOVES = 1025;
const MOST_DEPTH = 256;
/** A prior counts as this many playouts. */
const PRIOR_WEIGHT: f32 = 2;

/** A game writes here the final scores of a playout, and the moves with priors of a position. */
export const SCORES = changetype<Span<f32>>(memory.data(4 * MOST_SEATS, 16));
export const MOVES = changetype<Span<i32>>(memory.data(4 * MOST_MOVES, 16));
export const PRIORS = changetype<Span<f32>>(memory.data(4 * MOST_MOVES, 16));
/** The host marks here, by move, what the mover may choose from. */
export const CANDIDATES = changetype<Span<u8, i32>>(memory.data(MOST_MOVES));

@unmanaged
class Node {
  move: u16;
  childCount: u16;
  children: usize;
  visits: f32;
  reward: f32;
  laterVisits: f32;
  laterReward: f32;
  prior: f32;
  lead: f32;

  @inline
  child(index: i32): Node {
    return changetype<Node>(this.children + NODE_BYTES * index);
  }
}

const NODE_BYTES = 32;
const POOL_BYTES: usize = 32 << 20;
const pool = reserve(POOL_BYTES);
let used: usize = 0;
let root = changetype<Node>(pool);

const PATH = changetype<Span<usize>>(memory.data(4 * (MOST_DEPTH + 1), 16));
const MOVERS = changetype<Span<i32>>(memory.data(4 * MOST_DEPTH, 16));
export const LEADS = changetype<Span<f32>>(memory.data(4 * MOST_SEATS, 16));
export const REWARDS = changetype<Span<f32>>(memory.data(4 * MOST_SEATS, 16));
/** Each seat's recent mean reward: what an untried move is taken to be worth. */
export const USUAL = changetype<Span<f32>>(memory.data(4 * MOST_SEATS, 16));

let exploration: f32 = 0;
let rave: f32 = 0;
let bias: f32 = 0;
let spread: f32 = 0;
let expandAt: f32 = 1;
/** Multiplies the exploration of the other seats. The higher, the less they are trusted to find their best move. */
let rivalWhim: f32 = 1;
let rootSeat = 0;

export function tuneTree(
  newExploration: f32,
  newRave: f32,
  newBias: f32,
  newSpread: f32,
  newExpandAt: f32,
  newRivalWhim: f32,
): void {
  exploration = newExploration;
  rave = newRave;
  bias = newBias;
  spread = newSpread;
  expandAt = newExpandAt;
  rivalWhim = newRivalWhim;
}

function allocate(count: i32): usize {
  const start = pool + used;
  used += NODE_BYTES * count;
  memory.fill(start, 0, NODE_BYTES * count);
  return start;
}

export function resetTree(): void {
  used = 0;
  root = changetype<Node>(allocate(1));
}

/** Keeps what is known below a move that was played, unless the pool is filling up. */
export function advanceTree(move: i32): void {
  for (let index = 0; index < <i32>root.childCount && used < POOL_BYTES / 2; index++) {
    if (<i32>root.child(index).move != move) continue;
    root = root.child(index);
    return;
  }
  resetTree();
}

function expand(node: Node, count: i32): void {
  node.children = allocate(count);
  node.childCount = <u16>count;
  for (let index = 0; index < count; index++) {
    node.child(index).move = <u16>MOVES[index];
    node.child(index).prior = bias * PRIORS[index];
  }
}

/** Drops the root's moves that are no candidates. If none is left, the mover can only wait. */
function keepCandidates(pass: i32): void {
  let kept = 0;
  for (let index = 0; index < <i32>root.childCount; index++) {
    if (CANDIDATES[root.child(index).move] == 0) continue;
    memory.copy(changetype<usize>(root.child(kept++)), changetype<usize>(root.child(index)), NODE_BYTES);
  }
  root.childCount = <u16>kept;
  if (kept > 0) return;
  MOVES[0] = pass;
  expand(root, 1);
}

@inline
function valueOf(node: Node, usual: f32): f32 {
  const later = rave / (node.laterVisits + rave + 1);
  const reward = node.reward + later * node.laterReward + PRIOR_WEIGHT * (usual + node.prior);
  return reward / (node.visits + later * node.laterVisits + PRIOR_WEIGHT);
}

function mostUrgent(node: Node, seat: i32): Node {
  const usual = USUAL[seat];
  const weight = seat == rootSeat ? exploration : exploration * rivalWhim;
  const curiosity = weight * weight * Mathf.log(node.visits + 2);
  let best: f32 = -Infinity;
  let chosen = 0;
  for (let index = 0, count = <i32>node.childCount; index < count; index++) {
    const child = node.child(index);
    const urgency = valueOf(child, usual) + sqrt(curiosity / (child.visits + 1));
    if (urgency <= best) continue;
    best = urgency;
    chosen = index;
  }
  return node.child(chosen);
}

/** Runs from 0 to 1 with the lead. A lead of `spread` times the two scores gets three quarters. */
@inline
function rewardAgainst(own: f32, rival: f32): f32 {
  const lead = own - rival;
  return 0.5 + (0.5 * lead) / (abs(lead) + spread * (own + rival + 1));
}

/** Every rival counts. A seat that looked at the leader alone would give up its own place to hurt that one. */
export function rewardSeats(seats: i32, weight: f32): void {
  for (let seat = 0; seat < seats; seat++) {
    let bestRival: f32 = 0;
    let rewards: f32 = 0;
    for (let rival = 0; rival < seats; rival++) {
      if (rival == seat) continue;
      bestRival = max(bestRival, SCORES[rival]);
      rewards += rewardAgainst(SCORES[seat], SCORES[rival]);
    }
    LEADS[seat] = SCORES[seat] - bestRival;
    REWARDS[seat] = rewards / <f32>(seats - 1);
    USUAL[seat] += weight * (REWARDS[seat] - USUAL[seat]);
  }
}

function runPlayout<Game>(game: Game, number: i32): void {
  game.restart();
  let node = root;
  let depth = 0;
  PATH[0] = changetype<usize>(root);
  while (depth < MOST_DEPTH) {
    if (node.childCount == 0 && node.visits >= expandAt && used + NODE_BYTES * MOST_MOVES < POOL_BYTES) {
      expand(node, game.listMoves());
    }
    if (node.childCount == 0) break;
    MOVERS[depth] = game.turn;
    node = mostUrgent(node, game.turn);
    PATH[++depth] = changetype<usize>(node);
    game.play(node.move);
  }
  game.playOut();
  rewardSeats(game.seats, 1 / <f32>min(number, 256));

  root.visits++;
  for (let ply = 0; ply < depth; ply++) {
    const seat = MOVERS[ply];
    const reward = REWARDS[seat];
    const parent = changetype<Node>(PATH[ply]);
    node = changetype<Node>(PATH[ply + 1]);
    node.visits++;
    node.reward += reward;
    node.lead += LEADS[seat];
    for (let index = 0, count = rave > 0 ? <i32>parent.childCount : 0; index < count; index++) {
      const child = parent.child(index);
      const played = <f32>game.wasPlayedBy(child.move, seat);
      child.laterVisits += played;
      child.laterReward += played * reward;
    }
  }
}

let expectedLead: f32 = 0;

export function treeLead(): f32 {
  return expectedLead;
}

/** Counts stay exact in 32-bit floats up to here. */
const MOST_VISITS: f32 = 16_000_000;

/** Searches until the budget ends, or after a few playouts when there is no choice. Returns the move. */
export function searchTree<Game>(game: Game, pass: i32): i32 {
  game.restart();
  rootSeat = game.turn;
  if (root.childCount == 0) expand(root, game.listMoves());
  const enough = root.childCount == 1 ? root.visits + 16 : MOST_VISITS;
  keepCandidates(pass);
  for (let other = 0; other < MOST_SEATS; other++) USUAL[other] = 0.5;
  for (let number = 1; root.visits < enough && spend(); number++) runPlayout<Game>(game, number);

  let best = root.child(0);
  for (let index = 1; index < <i32>root.childCount; index++) {
    const child = root.child(index);
    if (child.visits + valueOf(child, USUAL[rootSeat]) > best.visits + valueOf(best, USUAL[rootSeat])) best = child;
  }
  expectedLead = best.lead / max<f32>(1, best.visits);
  return best.move;
}
