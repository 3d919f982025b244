import { defineBot, type AnyState, type Move, type Rng } from 'triangle-arena';
import { Budget, timeFor } from './lib/budget.ts';
import { kernel, setup } from './lib/bundled-kernel.ts';
import type { Engine } from './lib/engine.ts';
import { play } from './lib/play.ts';
import { SEARCH_DEFAULTS } from './lib/settings.ts';
import { isTwoPlayerDuel, nodesPerSecond, strongestEngine } from './lib/strongest.ts';

/** At strength 0 it notices this many moves, and in two-player Triangle Duel spends so many nodes on them. */
const LEAST_MOVES = 2;
const LEAST_NODES = 4;
/** The strengths, as shares of the highest, from which it overlooks nothing and trusts its estimates fully. */
const FULL_ATTENTION = 0.7;
const FULL_FORESIGHT = 0.5;
/** Doubling the nodes gains less and less, so they grow faster than geometrically. */
const NODES_CURVE = 2;

/** A random few of the moves, growing to all at an `attention` of 1. A pass is noticed only when it is forced. */
function noticedMoves(state: AnyState, attention: number, rng: Rng): Move[] {
  const moves = state.legalMoves();
  if (state.game === 'trigony' && moves.length > 1) moves.pop();
  const count = LEAST_MOVES * (moves.length / LEAST_MOVES) ** attention;
  return rng.shuffle(moves).slice(0, Math.floor(count + rng.float()));
}

export default defineBot({
  name: 'leveled',
  description: 'The strongest search for the game, held back by overlooking moves and thinking less.',
  params: {
    strength: { default: 50, min: 0, max: 100, description: '0 is a beginner; 100 thinks for about a second a move.' },
  },
  setup,
  create(context) {
    const { params, rng } = context;
    const level = params.strength / 100;
    const attention = Math.min(1, level / FULL_ATTENTION);
    const search = { ...SEARCH_DEFAULTS, foresight: Math.min(1, level / FULL_FORESIGHT) };
    let engine: Engine | undefined;
    return {
      choose(state, limits) {
        engine ??= strongestEngine(kernel, state, rng, search);
        const least = isTwoPlayerDuel(state) ? LEAST_NODES : 1;
        const nodes = Math.round(least * (nodesPerSecond(state) / least) ** (level ** NODES_CURVE));
        // A run's limits can only hold a level back.
        const budget = new Budget(Math.min(nodes, limits.nodes ?? Infinity), timeFor(state, limits));
        return play(context, engine, state, budget, noticedMoves(state, attention, rng));
      },
    };
  },
});
