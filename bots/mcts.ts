import { defineBot } from 'triangle-arena';
import { budgetFor } from './lib/budget.ts';
import { kernel, setup } from './lib/bundled-kernel.ts';
import { isForeign, type Engine } from './lib/engine.ts';
import { PlainTreeSearch } from './lib/plain/tree-search.ts';
import { play } from './lib/play.ts';
import { TREE_PARAMS } from './lib/settings.ts';
import { TreeSearch } from './lib/tree-search.ts';

export default defineBot({
  name: 'mcts',
  description: 'Monte Carlo tree search, with informed playouts in the built-in games.',
  params: {
    playouts: {
      default: 3000,
      min: 1,
      max: 1_000_000,
      integer: true,
      log: true,
      description: 'Playouts a move, unless the run sets limits.',
    },
    ...TREE_PARAMS,
  },
  setup,
  create(context) {
    const { params, rng } = context;
    let engine: Engine | undefined;
    return {
      choose(state, limits) {
        engine ??= isForeign(state) ? new PlainTreeSearch(rng) : new TreeSearch(kernel, params, rng);
        return play(context, engine, state, budgetFor(state, limits, params.playouts));
      },
    };
  },
});
