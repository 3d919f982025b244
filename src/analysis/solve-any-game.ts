import { DEFAULT_GUARDS } from '../base/defaults.ts';
import { GAME_LIMITS, type Move } from '../games/contract.ts';
import type { AnyState } from '../games/index.ts';
import { PlainAlphaBeta, TrigonySearch, type Bounds, type Kernel, type Verdict } from './engines.ts';
import { BASE_MEMORY_MB, solve, WatchedBudget, type Solution, type SolveOptions } from './solve.ts';

/** No margin in any game is larger. It stands for a bound that is not proved. */
export const WIDEST_MARGIN = 2 * GAME_LIMITS.score;
/** A table that grows is in memory twice for a moment. */
const TABLE_SHARE = 0.5;

/** Solves a position of any two-seat game by search, as far as the limits allow. */
export function solveAnyGame(kernel: Kernel, position: AnyState, options: SolveOptions): Solution {
  if (position.isOver()) {
    const margin = position.score(position.turn) - position.score(1 - position.turn);
    return { lower: margin, upper: margin, best: [], nodes: 0, seconds: 0 };
  }
  return position.game === 'duel' ? solve(kernel, position, options) : searchEachMove(kernel, position, options);
}

function searchEachMove(kernel: Kernel, position: AnyState, options: SolveOptions): Solution {
  const { ms = Infinity, nodes = Infinity, memoryMb = DEFAULT_GUARDS.memoryMb, marginOnly, onProgress } = options;
  const startMs = performance.now();
  const state = position.clone();
  const seat = state.turn;
  // Trigony's search leaves out the areas that only one seat can still take.
  const engine =
    state.game === 'trigony'
      ? new TrigonySearch(kernel, { depth: Infinity, width: state.areaCount })
      : new PlainAlphaBeta(Infinity, TABLE_SHARE * (memoryMb - BASE_MEMORY_MB) * 2 ** 20);
  const bounds = { lower: -WIDEST_MARGIN, upper: WIDEST_MARGIN };
  let spent = 0;
  const sofar = (): Solution => ({ ...bounds, nodes: spent, seconds: (performance.now() - startMs) / 1000 });

  function think(): Verdict & Partial<Bounds> {
    const budget = new WatchedBudget(nodes - spent, ms, startMs);
    if (onProgress) budget.onCheck = () => onProgress(sofar());
    const verdict = engine.think(state as never, budget, state.legalMoves());
    spent += verdict.nodes;
    return verdict;
  }
  function marginAfter(move: Move): number | undefined {
    state.play(move);
    const reply = state.isOver() ? undefined : think();
    const margin = reply ? (state.turn === seat ? 1 : -1) * reply.eval : state.score(seat) - state.score(1 - seat);
    state.undo();
    return reply?.proved === false ? undefined : margin;
  }

  const { eval: margin, proved, lower = -Infinity, upper = Infinity } = think();
  bounds.lower = proved ? margin + 0 : Math.max(lower, bounds.lower);
  bounds.upper = proved ? margin + 0 : Math.min(upper, bounds.upper);
  if (!proved || marginOnly) return sofar();
  const moves = state.legalMoves();
  const margins = moves.map(marginAfter);
  return {
    ...sofar(),
    best: margins.includes(undefined) ? undefined : moves.filter((_, at) => margins[at] === margin),
  };
}
