// Alpha-beta for any State. Beside each estimate it carries the bounds that finished games prove, so one search both
// plays and solves.
import type { Move, State } from 'triangle-arena';
import { Budget } from '../budget.ts';
import type { Engine, Verdict } from '../engine.ts';
import { guessScores, leadIn, readScores } from './leads.ts';
import { Table } from './table.ts';

/** With `proved`, `eval` is the exact final margin and `move` reaches it. Otherwise both are estimates. */
export interface Proof extends Verdict {
  /** The final margin that `move` is proved to reach, and that no candidate can exceed. Infinite where nothing is proved. */
  readonly lower: number;
  readonly upper: number;
  /** The candidates that are not proved to lose, the most promising first. If all lose, the one that holds out best. */
  readonly hopeful: readonly Move[];
}

// Values are whole numbers. A win outranks every guess, then the margin counts, and then a quicker win or a slower loss.
const POINT = 2 ** 14;
const WON = 2 ** 46;
const MOST_PLIES = 8192;
const MOST_SEATS = 8;

/** The call stack has room for this many plies. */
const MOST_DEPTH = 1000;
const TABLE_BYTES = 32 << 20;
/** Only so many moves are put in order. If none of them refutes, a later one seldom does. */
const ORDERED_MOVES = 12;

function valueOfEnd(margin: number, ply: number): number {
  return margin * POINT + Math.sign(margin) * (WON + MOST_PLIES - ply);
}

function marginOf(value: number): number {
  return (Math.abs(value) < WON ? value / POINT : Math.trunc((value - Math.sign(value) * WON) / POINT)) + 0;
}

function historyIndex(move: Move, side: number): number {
  return 2 * move + (side > 0 ? 1 : 0);
}

interface RootMove {
  readonly move: Move;
  value: number;
  lower: number;
  upper: number;
}

/**
 * Principal variation search on the mover's lead, with all other seats against it. An instance serves one game under
 * one set of rules, and keeps its table from call to call, whatever the position and the seat.
 */
export class PlainAlphaBeta implements Engine {
  readonly #maxDepth: number;
  readonly #table: Table;
  /** How well each move has refuted others, for each of the two sides. */
  #history = new Float64Array(0);
  #scores = new Float64Array(0);
  /** The seat that is a side of its own. */
  #seat = 0;
  #budget = new Budget(0);
  #nodes = 0;
  #isStopped = false;
  /** What is proved of the value that was returned last. It holds even when the budget has ended. */
  #lower = -Infinity;
  #upper = Infinity;

  constructor(maxDepth = MOST_DEPTH, tableBytes = TABLE_BYTES) {
    this.#maxDepth = Math.min(maxDepth, MOST_DEPTH);
    this.#table = new Table(tableBytes);
  }

  /**
   * Searches until the best of `candidates` is proved, or the budget ends. With one candidate, that gives the margin
   * of that move. Only games of two seats have proofs. The game must not be over.
   */
  think(state: State, budget: Budget, candidates: readonly Move[] = state.legalMoves()): Proof {
    const { players } = state.rules;
    this.#begin(state, budget);
    const guess = this.#sideOf(state) * this.#guess(state);
    const moves = candidates.map((move): RootMove => ({ move, value: guess, lower: -Infinity, upper: Infinity }));
    let [lower, upper] = [-Infinity, Infinity];
    // Deep searches are those of narrow games, where one more ply tells little.
    for (let depth = 0; lower < upper && depth < this.#maxDepth && !this.#isStopped;) {
      depth = Math.min(this.#maxDepth, depth + 1 + (depth >> 3));
      this.#searchRoot(state, moves, depth);
      lower = marginOf(moves[0].lower);
      upper = marginOf(moves.reduce((most, each) => Math.max(most, each.upper), -Infinity));
    }
    const hopeful = moves.filter((each, at) => at === 0 || each.upper >= 0).map(({ move }) => move);
    const verdict = { move: hopeful[0], hopeful, nodes: this.#nodes, eval: marginOf(moves[0].value) };
    if (players > 2) return { ...verdict, proved: false, lower: -Infinity, upper: Infinity };
    return { ...verdict, proved: lower === upper, lower, upper };
  }

  #begin(state: State, budget: Budget): void {
    if (this.#scores.length === 0) {
      this.#scores = new Float64Array(state.rules.players);
      this.#history = new Float64Array(2 * state.moveRange);
    }
    for (let at = 0; at < this.#history.length; at++) this.#history[at] /= 4;
    this.#seat = state.rules.players === 2 ? 0 : state.turn;
    this.#budget = budget;
    this.#nodes = 0;
    this.#isStopped = false;
  }

  /** Brings the best move to the front, also when the budget ends on the way. */
  #searchRoot(state: State, moves: RootMove[], depth: number): void {
    const side = this.#sideOf(state);
    const isBetter = (root: RootMove, alpha: number, beta: number): boolean => {
      const value = this.#valueAfter(state, root.move, side, depth - 1, alpha, beta);
      root.lower = Math.max(root.lower, this.#lower);
      root.upper = Math.min(root.upper, this.#upper);
      root.value = Math.max(root.lower, Math.min(root.upper, this.#isStopped ? root.value : value));
      return (this.#isStopped ? root.lower : root.value) > alpha;
    };
    let best = -Infinity;
    for (let at = 0; at < moves.length && !this.#isStopped; at++) {
      const root = moves[at];
      if (at > 0 && depth > 1 && !isBetter(root, best, best + 1)) continue;
      // A move that has passed that test is the better one, even if the budget ends before its value is known.
      if (!isBetter(root, best, Infinity) && !(this.#isStopped && at > 0 && depth > 1)) continue;
      best = root.value;
      moves.copyWithin(1, 0, at)[0] = root;
    }
    if (depth === 1 && !this.#isStopped) moves.sort((one, other) => other.value - one.value);
    // A move that is proved to lose gives way to any that is not, even to one that this depth has not reached.
    const hopeful = moves.findIndex(({ upper }) => upper >= 0);
    if (hopeful > 0) moves.unshift(...moves.splice(hopeful, 1));
  }

  /** 1 where the seat that is a side of its own is to move, and otherwise -1. */
  #sideOf(state: State): number {
    return state.turn === this.#seat ? 1 : -1;
  }

  #lead(state: State): number {
    return leadIn(readScores(state, this.#scores), this.#seat);
  }

  #guess(state: State): number {
    const value = Math.round(POINT * leadIn(guessScores(state, this.#scores), this.#seat));
    return Math.max(1 - WON, Math.min(WON - 1, value));
  }

  /** The value of a move for `side`, which makes it. The next move may be of either side. */
  #valueAfter(state: State, move: Move, side: number, depth: number, alpha: number, beta: number): number {
    this.#isStopped ||= this.#nodes >= this.#budget.nodes || this.#budget.isLate();
    this.#lower = -Infinity;
    this.#upper = Infinity;
    if (this.#isStopped) return 0;
    this.#nodes++;
    state.play(move);
    let value: number;
    if (state.isOver()) value = this.#lower = this.#upper = side * valueOfEnd(this.#lead(state), state.ply);
    else if (depth === 0) value = side * this.#guess(state);
    else if (this.#sideOf(state) === side) value = this.#search(state, side, depth, alpha, beta);
    else {
      value = -this.#search(state, -side, depth, -beta, -alpha);
      const lower = -this.#upper;
      this.#upper = -this.#lower;
      this.#lower = lower;
    }
    state.undo();
    return value;
  }

  /** A key may leave out the scores so far and the seat to move. The ply matters where a game ends at `maxPlies`. */
  #contextOf(state: State): number {
    return ((this.#lead(state) * MOST_PLIES + state.ply) * MOST_SEATS + state.turn) * MOST_SEATS + this.#seat;
  }

  #search(state: State, side: number, depth: number, alpha: number, beta: number): number {
    const key = state.key();
    const context = this.#contextOf(state);
    const known = this.#table.find(key, context);
    let lower = known ? known.lower : -Infinity;
    let upper = known ? known.upper : Infinity;
    const isDeepEnough = known !== undefined && known.depth >= depth;
    const least = isDeepEnough ? Math.max(lower, known.least) : lower;
    const most = isDeepEnough ? Math.min(upper, known.most) : upper;
    if (least >= beta || most <= alpha || least === most) {
      this.#lower = lower;
      this.#upper = upper;
      return least >= beta ? least : most;
    }

    const moves = state.legalMoves();
    const first = known ? moves.indexOf(known.move) : -1;
    if (first > 0) [moves[0], moves[first]] = [moves[first], moves[0]];
    let best = -Infinity;
    let bestMove = moves[0];
    let highestUpper = -Infinity;
    let tried = 0;
    for (; tried < moves.length && best < beta; tried++) {
      if ((tried > 0 || first < 0) && tried < ORDERED_MOVES) this.#bringForward(moves, tried, side);
      const move = moves[tried];
      const floor = Math.max(alpha, best);
      const isScout = tried > 0 && depth > 1 && floor + 1 < beta;
      let value = this.#valueAfter(state, move, side, depth - 1, floor, isScout ? floor + 1 : beta);
      lower = Math.max(lower, this.#lower);
      if (isScout && value > floor && value < beta) value = this.#valueAfter(state, move, side, depth - 1, floor, beta);
      lower = Math.max(lower, this.#lower);
      if (this.#isStopped) {
        this.#lower = lower;
        this.#upper = upper;
        return 0;
      }
      highestUpper = Math.max(highestUpper, this.#upper);
      if (value > floor || tried === 0) bestMove = move;
      best = Math.max(best, value);
    }
    if (tried === moves.length) upper = Math.min(upper, highestUpper);
    if (best >= beta) this.#history[historyIndex(bestMove, side)] += depth * depth;
    const value = Math.max(lower, Math.min(upper, best));
    this.#table.store(key, context, {
      lower: (this.#lower = lower),
      upper: (this.#upper = upper),
      least: best > alpha ? value : -Infinity,
      most: best < beta ? value : Infinity,
      depth,
      move: bestMove,
    });
    return value;
  }

  /** Of the moves from `place` on, swaps the one that has refuted most into that place. */
  #bringForward(moves: Move[], place: number, side: number): void {
    const history = this.#history;
    let best = place;
    for (let at = place + 1; at < moves.length; at++) {
      if (history[historyIndex(moves[at], side)] > history[historyIndex(moves[best], side)]) best = at;
    }
    const move = moves[best];
    moves[best] = moves[place];
    moves[place] = move;
  }
}
