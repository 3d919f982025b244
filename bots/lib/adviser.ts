// The search that advises people and judges moves.
import { Rng, type AnyState, type Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import type { Engine } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { isForeign, PLAIN_NODES_PER_SECOND, PlainTreeSearch } from './plain-search.ts';
import { nodesPerSecond, levelEngine } from './engines.ts';

export interface Comparison {
  /** The move itself where it loses nothing. */
  readonly best: Move;
  readonly loss: number;
  /** The mover's final margin after the best move. */
  readonly margin: number;
  readonly proved: boolean;
}

/** With the nodes that take it about so many seconds. */
export function adviserFor(kernel: Kernel, state: AnyState, seconds: number): { engine: Engine; nodes: number } {
  return isForeign(state)
    ? { engine: new PlainTreeSearch(new Rng(0)), nodes: Math.ceil(seconds * PLAIN_NODES_PER_SECOND) }
    : { engine: levelEngine(kernel, state, new Rng(0)), nodes: Math.ceil(seconds * nodesPerSecond(state)) };
}

function toTenths(points: number): number {
  return Math.round(10 * points) / 10 + 0;
}

export function compareWithBest(engine: Engine, state: AnyState, move: Move, budget: Budget): Comparison {
  const choice = engine.think(state, budget, [move, ...state.legalMoves().filter((other) => other !== move)]);
  const agrees = choice.move === move;
  // Estimates compare fairly only when each move has had a whole search to itself.
  const best = agrees || choice.proved ? choice : engine.think(state, budget, [choice.move]);
  const played = agrees ? choice : engine.think(state, budget, [move]);
  const loss = toTenths(Math.max(0, best.eval - played.eval));
  return {
    best: loss > 0 ? choice.move : move,
    loss,
    margin: toTenths(Math.max(best.eval, played.eval)),
    proved: choice.proved && played.proved,
  };
}
