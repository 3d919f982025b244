import { defineBot, type DuelState, type Move, type TrigonyState } from 'triangle-arena';
import { budgetFor, type Budget } from './lib/budget.ts';
import { setup } from './lib/bundled-kernel.ts';
import { isForeign } from './lib/engine.ts';
import { LEARNED_PARAMS } from './lib/learned-search.ts';
import { PlainSearch } from './lib/plain-search.ts';
import { play } from './lib/play.ts';
import { duelPlayer, setupDuel } from './lib/strongest-duel.ts';
import { setupTrigony, trigonyPlayer } from './lib/strongest-trigony.ts';
import { nodesPerSecond } from './lib/engines.ts';

export default defineBot({
  name: 'strongest',
  description: 'The best that the arena has for the game and its seats. It may improve with every release.',
  params: {
    effort: {
      default: 100,
      min: 1,
      max: 60_000,
      log: true,
      description: 'The nodes of about so many milliseconds a move, unless the run sets limits.',
    },
    ...LEARNED_PARAMS,
  },
  async setup() {
    await Promise.all([setup(), setupDuel(), setupTrigony()]);
  },
  create(context) {
    const { effort } = context.params;
    let plain: PlainSearch | undefined;
    let duel: ((state: DuelState, budget: Budget) => Move) | undefined;
    let trigony: ((state: TrigonyState, budget: Budget) => Move) | undefined;
    return {
      choose(state, limits) {
        const budget = budgetFor(state, limits, Math.ceil((effort * nodesPerSecond(state)) / 1000));
        if (isForeign(state)) return play(context, (plain ??= new PlainSearch(context.rng)), state, budget);
        if (state.game === 'duel') return (duel ??= duelPlayer(context, state))(state, budget);
        return (trigony ??= trigonyPlayer(context, state, budget))(state, budget);
      },
    };
  },
});
