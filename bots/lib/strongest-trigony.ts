import type { BotContext, Move, ParamsOf, TrigonyState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { kernel } from './bundled-kernel.ts';
import { levelEngine } from './engines.ts';
import { LearnedSearch, type LEARNED_PARAMS } from './learned-search.ts';
import wasm from './learned.wasm';
import { play } from './play.ts';
import { TREE_DEFAULTS } from './settings.ts';
import { loadTrigony, TrigonySearch } from './trigony-search.ts';
import weights from './trigony-weights.bin';

type Context = BotContext<ParamsOf<typeof LEARNED_PARAMS>>;
type Chooser = (state: TrigonyState, budget: Budget) => Move;

const PLAYOUTS_PER_MS = 100;
/** An ending gets an exact search of up to this share of the budget, a node counting as a playout. */
const ENDING_SHARE = 0.5;

let search: LearnedSearch;
/** The player that searched last. In a page, several can share this module. */
let holder: symbol | undefined;

export async function setupTrigony(): Promise<void> {
  search = await LearnedSearch.load(wasm, weights);
}

function learnedPlayer({ params, rng, report }: Context): Chooser {
  const id = Symbol();
  return (state, budget) => {
    if (holder !== id) search.begin(params);
    holder = id;
    let spent = 0;
    const inPlay = loadTrigony(kernel, state, TREE_DEFAULTS).length;
    if (state.rules.players === 2 && 2 ** inPlay <= budget.reach(PLAYOUTS_PER_MS)) {
      const ending = new TrigonySearch(kernel, { depth: Infinity, width: inPlay });
      const { move, proved, ...note } = ending.think(state, budget.share(ENDING_SHARE), state.legalMoves());
      if (proved) {
        report({ ...note, note: 'proved' });
        return move;
      }
      spent = note.nodes;
    }
    const { move, nodes, eval: lead, policy } = search.think(state, budget.after(spent), rng);
    report({ nodes: spent + nodes, eval: lead, policy });
    return move;
  };
}

/** `first` and `firstBudget` are those of its first move. */
export function trigonyPlayer(context: Context, first: TrigonyState, firstBudget: Budget): Chooser {
  const { width, height } = first.rules;
  if (Math.max(width, height) <= context.params.learnedSide) return learnedPlayer(context);
  const engine = levelEngine(kernel, first, context.rng, undefined, firstBudget.reach(PLAYOUTS_PER_MS));
  return (state, budget) => play(context, engine, state, budget);
}
