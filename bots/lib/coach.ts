import { defineBot } from 'triangle-arena';
import { adviserFor, compareWithBest } from './adviser.ts';
import { Budget } from './budget.ts';
import { kernel, setup } from './bundled-kernel.ts';

const SECONDS = { hint: 0.4, review: 0.05 };

export default defineBot({
  name: 'coach',
  description: 'Gives the hints and the reviews of the play page.',
  params: {
    game: { default: '', description: 'The move numbers of a game to review. Its eval is then the loss of the next.' },
  },
  setup,
  create({ params, report }) {
    const played = params.game.match(/\d+/g)?.map(Number);
    return {
      choose(state) {
        const { engine, nodes } = adviserFor(kernel, state, played ? SECONDS.review : SECONDS.hint);
        if (!played) return engine.think(state, new Budget(nodes), state.legalMoves()).move;
        const { best, loss, proved } = compareWithBest(engine, state, played[state.ply], new Budget(nodes));
        report({ eval: loss, note: proved ? 'proved' : undefined });
        return best;
      },
    };
  },
});
