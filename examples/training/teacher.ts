import { defineBot } from 'triangle-arena';
import { alphabeta } from 'triangle-arena/bots';

/** The learner will have to judge the positions after bad moves too, so they must be in its data. */
const RANDOM_SHARE = 0.3;

// It searches as alphabeta does and reports that evaluation, but often plays another move.
export default defineBot({
  ...alphabeta,
  name: 'teacher',
  description: 'Makes training games for learned.ts.',
  create(context) {
    const search = alphabeta.create(context);
    return {
      choose(state, limits) {
        const best = search.choose(state, limits);
        return context.rng.float() < RANDOM_SHARE ? state.randomMove(context.rng) : best;
      },
    };
  },
});
