import { defineBot } from 'triangle-arena';
import { budgetFor } from './lib/budget.ts';
import { kernel, setup } from './lib/bundled-kernel.ts';
import { isForeign, plainBudget, PlainTreeSearch } from './lib/plain-search.ts';
import { play } from './lib/play.ts';
import { TREE_PARAMS } from './lib/settings.ts';
import { TreeSearch } from './lib/tree-search.ts';

export default defineBot({
  name: 'mcts',
  description: 'Monte Carlo tree search with informed playouts.',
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
    const engine = new TreeSearch(kernel, context.params, context.rng);
    return {
      choose: (state, limits) =>
        isForeign(state)
          ? play(context, new PlainTreeSearch(context.rng), state, plainBudget(state, limits, context.params.playouts))
          : play(context, engine, state, budgetFor(state, limits, context.params.playouts)),
    };
  },
});
