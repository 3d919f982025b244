import type { BotContext, Move, ParamsOf, TrigonyState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { kernel } from './bundled-kernel.ts';
import { LearnedSearch, type LEARNED_PARAMS } from './learned-search.ts';
import wasm from './learned.wasm';
import { TREE_DEFAULTS } from './settings.ts';
import { loadTrigony, TrigonySearch } from './trigony-search.ts';
import forMore from './trigony-more.bin';
import forTwo from './trigony-two.bin';

const PLAYOUTS_PER_MS = 100;
/** A two-player ending gets an exact search of up to this share of the budget, a node counting as a playout. */
const ENDING_SHARE = 0.5;

let searches: LearnedSearch[];
/** The player that searched last. In a page, several can share this module. */
let holder: symbol | undefined;

export async function setupTrigony(): Promise<void> {
  searches = await Promise.all([forTwo, forMore].map((weights) => LearnedSearch.load(wasm, weights)));
}

export function trigonyPlayer(
  { params, rng, report }: BotContext<ParamsOf<typeof LEARNED_PARAMS>>,
  players: number,
): (state: TrigonyState, budget: Budget) => Move {
  const search = searches[Number(players > 2)];
  const id = Symbol();
  return (state, budget) => {
    if (holder !== id) search.begin(params);
    holder = id;
    let spent = 0;
    const inPlay = players === 2 ? loadTrigony(kernel, state, TREE_DEFAULTS).length : Infinity;
    if (players === 2 && 2 ** inPlay <= budget.reach(PLAYOUTS_PER_MS)) {
      const ending = new TrigonySearch(kernel, { depth: Infinity, width: inPlay });
      const { move, proved, ...note } = ending.think(state, budget.share(ENDING_SHARE), state.legalMoves());
      if (proved) {
        report({ ...note, note: 'proved' });
        return move;
      }
      spent = note.nodes;
    }
    const { move, nodes, eval: lead, policy } = search.think(state, after(budget, spent), rng);
    report({ nodes: spent + nodes, eval: lead, policy });
    return move;
  };
}

/** What is left of a budget, with the same deadline. */
function after(budget: Budget, spent: number): Budget {
  return Object.assign(budget.share(1), { nodes: budget.nodes - spent });
}
