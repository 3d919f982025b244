// The two-player search: principal variation search over the network's estimates.
import { spend, stopped } from '../budget';
import { reserve } from '../memory';
import { Board, boardAt, COIN_POINTS, FRAME, LISTS, rootBoard } from './board';
import { gainOf, listMoves, moveOf, ranked, rankOf } from './moves';
import { estimate, POINT, priorOf } from './network';

const BEYOND = 100 * POINT;
const NO_MOVE = 63;

@unmanaged
class Slot {
  hash: u64;
  lower: i16;
  upper: i16;
  depth: u8;
  move: u8;
}

const SLOT_BYTES = 16;
const MOST_SLOT_BITS = 19;
const table = reserve(SLOT_BYTES << MOST_SLOT_BITS);
let slotShift: u64 = 63;

let foresight = 256;
let tempo = 0;
let doubt = POINT;
let lateness = 0;
let width = 0;

/** Empties the table, and sizes it for about this many nodes, so that small searches stay cheap. */
export function resetDuelSearch(nodes: f64): void {
  const bits = max(4, min(MOST_SLOT_BITS, 30 - clz(<i32>min<f64>(nodes, 1e9))));
  slotShift = 64 - bits;
  memory.fill(table, 0, SLOT_BYTES << bits);
}

export function tuneDuelSearch(
  foresightShare: f64,
  tempoPoints: f64,
  doubtPoints: f64,
  latenessPlies: f64,
  mostLeaves: i32,
): void {
  foresight = <i32>(256 * foresightShare);
  tempo = <i32>(POINT * tempoPoints);
  doubt = max(1, <i32>(POINT * doubtPoints));
  lateness = <i32>(16 * latenessPlies);
  width = mostLeaves;
}

@inline
function evaluate(board: Board): i32 {
  if (!spend()) return 0;
  return board.isBare ? POINT * board.left : ((estimate(board) * foresight) >> 8) + tempo;
}

let bestMove = NO_MOVE;

/** One ply deep: tries the `width` moves that are usually best, and stops at one that reaches `beta`. */
function searchLeaves(board: Board, frame: i32, first: i32, beta: i32): i32 {
  const list = LISTS.from(frame);
  const child = boardAt(frame);
  const count = listMoves(board, list);
  for (let index = 0; index < count; index++) {
    list[index] = ranked(list[index], moveOf(list[index]) == first ? POINT : priorOf(list[index]));
  }
  let best = -BEYOND;
  for (let index = 0; index < min(count, width) && best < beta; index++) {
    const entry = list.takeLargest(index, count);
    child.setAfter(board, moveOf(entry));
    const value = POINT * gainOf(entry) - evaluate(child);
    if (value <= best) continue;
    best = value;
    bestMove = moveOf(entry);
  }
  return best;
}

/** The table's move first, then the others by their estimates. Unpromising ones get less depth unless they surprise. */
function searchMoves(board: Board, frame: i32, first: i32, depth: i32, alpha: i32, beta: i32): i32 {
  const list = LISTS.from(frame);
  const child = boardAt(frame);
  const count = listMoves(board, list);
  let unranked = 0;
  for (let index = 0; index < count; index++) {
    if (moveOf(list[index]) != first) continue;
    const entry = list[index];
    list[index] = list[0];
    list[0] = entry;
    unranked = 1;
  }

  let best = -BEYOND;
  let chosen = NO_MOVE;
  for (let index = 0; index < count && best < beta && !stopped; index++) {
    for (let other = index; index == unranked && other < count; other++) {
      child.setAfter(board, moveOf(list[other]));
      list[other] = ranked(list[other], POINT * gainOf(list[other]) - evaluate(child));
    }
    const entry = index < unranked ? list[0] : list.takeLargest(index, count);
    const gain = POINT * gainOf(entry);
    const floor = max(alpha, best);
    child.setAfter(board, moveOf(entry));

    let value = floor + 1;
    if (index > 0) {
      const cut = (((31 - clz(index)) * lateness) >> 4) + max(0, floor - rankOf(entry)) / doubt;
      value =
        cut >= depth - 1
          ? rankOf(entry)
          : gain - search(child, frame + FRAME, depth - 1 - cut, gain - floor - 1, gain - floor);
    }
    if (value > floor) value = gain - search(child, frame + FRAME, depth - 1, gain - beta, gain - floor);
    if (value <= best) continue;
    best = value;
    chosen = moveOf(entry);
  }
  bestMove = chosen;
  return best;
}

function search(board: Board, frame: i32, depth: i32, alpha: i32, beta: i32): i32 {
  if (depth == 0) return evaluate(board);
  if (!spend()) return 0;
  if (board.isBare) return POINT * COIN_POINTS * board.coin;
  const slot = changetype<Slot>(table + <usize>(board.hash >> slotShift) * SLOT_BYTES);
  let first = NO_MOVE;
  if (slot.hash == board.hash) {
    if (<i32>slot.depth >= depth) {
      if (slot.lower >= beta || slot.lower == slot.upper) return slot.lower;
      if (slot.upper <= alpha) return slot.upper;
    }
    first = slot.move;
  }
  const value =
    depth == 1 ? searchLeaves(board, frame, first, beta) : searchMoves(board, frame, first, depth, alpha, beta);
  if (stopped) return 0;
  slot.hash = board.hash;
  slot.lower = <i16>(value > alpha ? value : -BEYOND);
  slot.upper = <i16>(value < beta ? value : BEYOND);
  slot.depth = <u8>depth;
  slot.move = <u8>(value > alpha || first == NO_MOVE ? bestMove : first);
  return value;
}

/** The points that the mover will still gain on the opponent, as a bound where it lies outside the window. */
export function searchDuel(key: f64, depth: i32, alpha: f64, beta: f64): f64 {
  const low = <i32>max<f64>(POINT * alpha, -BEYOND);
  const high = <i32>min<f64>(POINT * beta, BEYOND);
  return <f64>search(rootBoard(key), FRAME, depth, low, high) / POINT;
}
