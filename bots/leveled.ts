import { defineBot } from 'triangle-arena';
import { setup } from './lib/bundled-kernel.ts';
import { leveledPlayer } from './lib/leveled.ts';

export default defineBot({
  name: 'leveled',
  description: "The levels' search, held back by overlooking moves and thinking less.",
  params: {
    strength: { default: 50, min: 0, max: 100, description: '0 is a beginner; 100 thinks for about a second a move.' },
  },
  setup,
  create: (context) => leveledPlayer(context, context.params.strength),
});
