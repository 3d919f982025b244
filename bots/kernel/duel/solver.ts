/*
 * The exact two-player solver. It asks only whether the mover can secure `need` of the points that
 * are left, which makes the bounds from what can still be claimed, and from parity, automatic.
 */
import { spend, stopped } from '../budget';
import { Board, boardAt, countRipe, FRAME, LISTS, rootBoard } from './board';
import { gainOf, listMoves, moveOf, ranked } from './moves';
import { priorOf } from './network';
import { moverSecures, opponentSecures, recall, remember } from './proofs';
import { standardize } from './symmetry';

let symmetryAbove = 0;

/** What the mover gets by a move after which the opponent secures `reply` of `child.left`. */
@inline
function pointsBy(board: Board, entry: i32, child: Board, reply: i32): i32 {
  // Coins that cancel go half to each player.
  const gain = gainOf(entry);
  return gain + ((board.left - gain - child.left) >> 1) + child.left - reply;
}

/**
 * Usually good moves come first, above all those that leave little to search. A fixed rule beats
 * the network here: it answers alike in alike positions, so that lines meet again in the table.
 */
@inline
function promise(entry: i32, child: Board): i32 {
  return priorOf(entry) - 16 * child.moves - 28 * child.left - 20 * countRipe(child.a, child.b, child.c);
}

function proveByMoves(board: Board, frame: i32, need: i32): i32 {
  const list = LISTS.from(frame);
  const moves = listMoves(board, list);
  for (let index = 0; index < moves; index++) {
    const child = boardAt(frame + moveOf(list[index]));
    child.setAfter(board, moveOf(list[index]));
    if (moves > symmetryAbove) standardize(child);
  }

  // The table may already hold a move that is good enough, and refutations of others.
  let proved = 0;
  let best = 0;
  let count = 0;
  for (let index = 0; index < moves; index++) {
    const entry = list[index];
    const child = boardAt(frame + moveOf(entry));
    const known = recall(child);
    const most = pointsBy(board, entry, child, moverSecures(known));
    proved = max(proved, pointsBy(board, entry, child, child.left - opponentSecures(known)));
    best = max(best, select<i32>(most, 0, most < need));
    list[count] = entry;
    count += <i32>(most >= need);
  }
  if (proved >= need) return proved;

  for (let index = 0; index < count; index++) {
    list[index] = ranked(list[index], promise(list[index], boardAt(frame + moveOf(list[index]))));
  }
  for (let index = 0; index < count && best < need && !stopped; index++) {
    const entry = list.takeLargest(index, count);
    const child = boardAt(frame + moveOf(entry));
    const most = pointsBy(board, entry, child, 0);
    best = max(best, most - prove(child, frame + FRAME, most - need + 1));
  }
  return best;
}

/** A result of `need` or more is points that the mover secures; a smaller one is the most it can get. */
function prove(board: Board, frame: i32, need: i32): i32 {
  if (board.isBare) return board.left;
  if (need <= 0) return 0;
  if (need > board.left) return board.left;
  if (!spend()) return 0;
  const known = recall(board);
  const least = moverSecures(known);
  const most = board.left - opponentSecures(known);
  if (least >= need) return least;
  if (most < need) return most;
  const points = proveByMoves(board, frame, need);
  if (stopped) return 0;
  if (points >= need) remember(board, points, board.left - most);
  else remember(board, least, board.left - points);
  return points;
}

/**
 * Tests whether the mover can still gain `target` points on the opponent. A result of `target` or
 * more is a lower bound, a smaller one an upper bound. Positions with more than `symmetricAbove`
 * moves share their table entry with their images.
 */
export function proveDuel(key: f64, target: i32, symmetricAbove: i32): i32 {
  const board = rootBoard(key);
  symmetryAbove = symmetricAbove;
  return 2 * prove(board, FRAME, (board.left + target + 1) >> 1) - board.left;
}
