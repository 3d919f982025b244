import { defineBot } from 'triangle-arena';

export default defineBot({
  name: 'random',
  description: 'Plays a uniformly random move, and passes only when forced.',
  create: ({ rng }) => ({ choose: (state) => state.randomMove(rng) }),
});
