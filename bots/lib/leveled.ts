import type { AnyState, BotContext, Move, Player, Rng } from 'triangle-arena';
import { Budget, timeFor } from './budget.ts';
import { kernel } from './bundled-kernel.ts';
import { isForeign, type Engine } from './engine.ts';
import { play } from './play.ts';
import { SEARCH_DEFAULTS } from './settings.ts';
import { isTwoPlayerDuel, topLevelNodes, levelEngine } from './engines.ts';

/** At strength 0 it notices this many moves. */
const LEAST_MOVES = 2;
/** The strengths, as shares of the highest, from which it overlooks nothing and trusts its estimates fully. */
const FULL_ATTENTION = 0.7;
const FULL_FORESIGHT = 0.5;
/** Doubling the nodes gains less and less, so they grow faster than geometrically. */
const NODES_CURVE = 2;

/** Just enough to tell two moves apart. In a user's game that may take a few playouts. */
function leastNodes(state: AnyState): number {
  if (isForeign(state)) return 32;
  return isTwoPlayerDuel(state) ? 4 : 1;
}

/** A random few of the moves, growing to all at an `attention` of 1. A pass is noticed only when it is forced. */
function noticedMoves(state: AnyState, attention: number, rng: Rng): Move[] {
  const moves = state.legalMoves();
  if (state.game === 'trigony' && moves.length > 1) moves.pop();
  const count = LEAST_MOVES * (moves.length / LEAST_MOVES) ** attention;
  return rng.shuffle(moves).slice(0, Math.floor(count + rng.float()));
}

/** A player of a `strength` from 0 to 100. Its bot needs the `setup` of bundled-kernel.ts. */
export function leveledPlayer(context: BotContext<unknown>, strength: number): Player<AnyState> {
  const { rng } = context;
  const level = strength / 100;
  const attention = Math.min(1, level / FULL_ATTENTION);
  const search = { ...SEARCH_DEFAULTS, foresight: Math.min(1, level / FULL_FORESIGHT) };
  let engine: Engine | undefined;
  return {
    choose(state, limits) {
      const least = leastNodes(state);
      const nodes = Math.round(least * (topLevelNodes(state) / least) ** (level ** NODES_CURVE));
      // A run's limits can only hold a level back.
      const budget = new Budget(Math.min(nodes, limits.nodes ?? Infinity), timeFor(state, limits));
      engine ??= levelEngine(kernel, state, rng, search, budget.nodes);
      return play(context, engine, state, budget, noticedMoves(state, attention, rng));
    },
  };
}
