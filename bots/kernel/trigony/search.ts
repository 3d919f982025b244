/*
 * Alpha-beta for Trigony, over the areas in play. With more than two seats it is paranoid: all the
 * others play against the seat that searches. A position is worth what comes of every seat growing
 * outwards at the same pace, which is exact once nothing is in play.
 */
import { spend, stopped } from '../budget';
import { reserve, Span } from '../memory';
import { MOVES, SCORES } from '../tree';
import {
  areas,
  Cells,
  claim,
  isFree,
  link,
  listInPlay,
  maySelect,
  MOST_AREAS,
  nextSeat,
  score,
  seats,
  START,
  startTurn,
} from './board';
import { urgencyOf } from './urgency';

/** The host searches no deeper than this. */
const MOST_DEPTH = 128;
const FRAME = MOST_AREAS + 8;
const BOARDS = changetype<Cells>(reserve(2 * FRAME * (MOST_DEPTH + 2)));
const LISTS = changetype<Span<i32>>(reserve(4 * FRAME * (MOST_DEPTH + 2)));
/** Entries are `area << 3 | seat`: an area has at most three neighbours to be reached from. */
const QUEUE = changetype<Span<u16, i32>>(memory.data(2 * (3 * MOST_AREAS + 8), 16));
/** By ply, the area that last refuted a move. */
const KILLERS = changetype<Span<i32>>(memory.data(4 * (MOST_DEPTH + 2), 16));

let width = 0;
let guessed = false;

@inline
function enqueue(cells: Cells, area: i32, seat: i32, end: i32): i32 {
  QUEUE[end] = (area << 3) | seat;
  return end + <i32>((cells[area] & (0xff00 | (1 << seat))) == 0);
}

/** Gives each free area to the seat that is nearest, the earlier in turn on a tie. Changes `cells`. */
function evaluate(cells: Cells, turn: i32): f32 {
  let end = 0;
  for (let waiting = seats, seat = turn; waiting > 0; waiting--, seat = nextSeat(seat)) {
    for (let area = 0, count = areas; area < count; area++) {
      QUEUE[end] = (area << 3) | seat;
      end += <i32>((cells[area] & (0xff00 | (1 << seat))) == 1 << seat);
    }
  }
  for (let next = 0; next < end; next++) {
    const area = QUEUE[next] >> 3;
    const seat = QUEUE[next] & 7;
    if (!isFree(cells[area])) continue;
    for (let slot = 0; slot < 3; slot++) end = enqueue(cells, link(area, slot), seat, end);
    claim(cells, area, seat);
  }
  score(cells);
  let rival: f32 = 0;
  for (let seat = 0; seat < seats; seat++) if (seat != startTurn) rival = max(rival, SCORES[seat]);
  return SCORES[startTurn] - rival;
}

function searchAfter(ply: i32, move: i32, turn: i32, depth: i32, alpha: f32, beta: f32): f32 {
  if (!spend()) return 0;
  const cells = BOARDS.from(FRAME * ply);
  cells.copy(ply == 0 ? START : BOARDS.from(FRAME * (ply - 1)), areas + 1);
  if (move != areas) claim(cells, move, turn);
  turn = nextSeat(turn);
  if (depth == 0) {
    guessed = true;
    return evaluate(cells, turn);
  }

  const list = LISTS.from(FRAME * ply);
  const inPlay = listInPlay(cells, list);
  if (inPlay == 0) return evaluate(cells, turn);
  let count = 0;
  for (let index = 0; index < inPlay; index++) {
    const area = list[index];
    const urgency = area == KILLERS[ply] ? 0xffff : urgencyOf(cells, area, turn);
    if (maySelect(cells[area], turn)) list[count++] = (urgency << 11) | area;
  }
  if (count == 0) return searchAfter(ply + 1, areas, turn, depth - 1, alpha, beta);
  if (count > width) guessed = true;

  for (let index = 0; index < min(count, width) && alpha < beta && !stopped; index++) {
    const area = list.takeLargest(index, count) & 2047;
    const value = searchAfter(ply + 1, area, turn, depth - 1, alpha, beta);
    if (turn == startTurn) alpha = max(alpha, value);
    else beta = min(beta, value);
    if (alpha >= beta) KILLERS[ply] = area;
  }
  return turn == startTurn ? alpha : beta;
}

/** Below the first move, only the `mostMoves` most urgent areas are tried. */
export function resetTrigonySearch(mostMoves: i32): void {
  width = mostMoves;
  for (let ply = 0; ply < MOST_DEPTH + 2; ply++) KILLERS[ply] = -1;
}

/** The mover's final lead after `move`, looking `depth` plies further; `alpha` if it is no more than that. */
export function searchTrigony(move: i32, depth: i32, alpha: f32): f32 {
  guessed = false;
  return searchAfter(0, move, startTurn, depth, alpha, Infinity);
}

/** Whether the last search tried every move to the end of the game. */
export function trigonySearchWasExact(): bool {
  return !guessed;
}

/** Writes the areas in play to `MOVES`, and returns their number. */
export function listTrigonyInPlay(): i32 {
  return listInPlay(START, MOVES);
}

export function trigonyUrgency(area: i32): i32 {
  return urgencyOf(START, area, startTurn);
}
