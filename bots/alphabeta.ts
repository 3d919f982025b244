import { defineBot, type AnyState } from 'triangle-arena';
import { Budget, budgetFor } from './lib/budget.ts';
import { kernel, setup } from './lib/bundled-kernel.ts';
import { DuelSearch } from './lib/duel-search.ts';
import { isForeign, type Engine } from './lib/engine.ts';
import { PlainAlphaBeta } from './lib/plain/alpha-beta.ts';
import { play } from './lib/play.ts';
import { SEARCH_PARAMS, TREE_DEFAULTS } from './lib/settings.ts';
import { TreeSearch } from './lib/tree-search.ts';
import { TrigonySearch } from './lib/trigony-search.ts';

/** Other searches have dearer nodes than two-player Triangle Duel, and get fewer for the same effort. */
const DEAR_NODE = 8;
/** What one more ply of `depth` multiplies the tree search's playouts by. */
const PLAYOUTS_PER_PLY = 8;

export default defineBot({
  name: 'alphabeta',
  description: 'Alpha-beta search with exact endgames, and a learned evaluation in Triangle Duel.',
  params: {
    effort: {
      default: 20_000,
      min: 10,
      max: 10_000_000,
      integer: true,
      log: true,
      description: 'Nodes a move, unless the run sets limits.',
    },
    exact: {
      default: 20,
      min: 0,
      max: 28,
      integer: true,
      description: 'Duel: from so many legal bands on, it solves the game whatever its effort.',
    },
    ...SEARCH_PARAMS,
  },
  setup,
  create(context) {
    const { params, rng } = context;
    let engine: Engine | undefined;

    function engineFor(state: AnyState): Engine {
      if (isForeign(state)) return new PlainAlphaBeta(params.depth);
      if (state.game === 'trigony') return new TrigonySearch(kernel, params);
      if (state.rules.players > 2) return new TreeSearch(kernel, TREE_DEFAULTS, rng);
      return new DuelSearch(kernel, { ...params, avoidsLosses: true });
    }

    function usualNodes(state: AnyState): number {
      if (!(engine instanceof DuelSearch)) return Math.ceil(params.effort / DEAR_NODE);
      return state.legalMoves().length <= Math.min(params.exact, params.depth) ? Infinity : params.effort;
    }

    return {
      choose(state, limits) {
        engine ??= engineFor(state);
        const { nodes, ms } = budgetFor(state, limits, usualNodes(state));
        const mostNodes = engine instanceof TreeSearch ? PLAYOUTS_PER_PLY ** params.depth : Infinity;
        return play(context, engine, state, new Budget(Math.min(nodes, mostNodes), ms));
      },
    };
  },
});
