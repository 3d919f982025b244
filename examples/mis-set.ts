// A bot with a known optimum, for trying `arena tune`: it is best at aim=0.3, steps=12 and scale=100.
import { defineBot } from 'triangle-arena';

export default defineBot({
  name: 'mis-set',
  params: {
    aim: { default: 0.9, min: 0, max: 1 },
    steps: { default: 1, min: 0, max: 20, integer: true },
    scale: { default: 2, min: 1, max: 10_000, log: true },
  },
  create({ params: { aim, steps, scale }, rng }) {
    const slip = (aim - 0.3) ** 2 + ((steps - 12) / 20) ** 2 + (Math.log10(scale / 100) / 4) ** 2;
    return {
      choose(state) {
        if (rng.float() < slip) return state.randomMove(rng);
        const moves = rng.shuffle(state.legalMoves());
        return moves.reduce((best, move) => (state.gain(move) > state.gain(best) ? move : best));
      },
    };
  },
});
