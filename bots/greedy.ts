import { defineBot } from 'triangle-arena';

export default defineBot({
  name: 'greedy',
  description: 'Takes the most points now, breaks ties at random, and passes only when forced.',
  create: ({ rng }) => ({
    choose(state) {
      const moves = state.legalMoves();
      if (state.game === 'trigony' && moves.length > 1) moves.pop();
      const gains = moves.map((move) => state.gain(move));
      const most = Math.max(...gains);
      return rng.pick(moves.filter((_, index) => gains[index] === most));
    },
  }),
});
