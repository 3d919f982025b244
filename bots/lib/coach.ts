import { defineBot } from 'triangle-arena';
import { Budget } from './budget.ts';
import { kernel, setup } from './bundled-kernel.ts';
import { levelEngine, nodesPerSecond } from './engines.ts';
import { play } from './play.ts';

export default defineBot({
  name: 'coach',
  description: 'Stands in for strongest as the judge of an exported replay, which has no room for its networks.',
  params: { effort: { default: 100, description: 'The nodes of about so many milliseconds a move.' } },
  setup,
  create: (context) => ({
    choose(state) {
      const nodes = Math.ceil((context.params.effort * nodesPerSecond(state)) / 1000);
      return play(context, levelEngine(kernel, state, context.rng, undefined, nodes), state, new Budget(nodes));
    },
  }),
});
