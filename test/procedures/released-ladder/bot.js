import { defineBot } from 'triangle-arena';

export default defineBot({
  params: { strength: { default: 1, min: 0, max: 1 } },
  create: ({ params, rng }) => ({
    choose(state) {
      if (rng.float() >= params.strength) return state.randomMove(rng);
      return rng
        .shuffle(state.legalMoves())
        .reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));
    },
  }),
});
