import type { BotContext, DuelState, Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { kernel } from './bundled-kernel.ts';
import { DuelSearch } from './duel-search.ts';
import type { Engine, Verdict } from './engine.ts';
import { after } from './leftover.ts';
import { play } from './play.ts';
import { strongestEngine } from './engines.ts';
import { layoutOf, offsetIn, type Layout } from './sweep/layout.ts';
import { linesOf } from './sweep/lines.ts';
import { questionOf } from './sweep/question.ts';
import { pointsOf, Sweeper } from './sweep/sweeper.ts';
import wasm from './sweep.wasm';
import { TrapSearch, type Oracle } from './traps.ts';

/** A sweep values so many positions in the time of one node, and so many nodes' worth in a millisecond. */
const POSITIONS_PER_NODE = 256;
const NODES_PER_MS = 3000;
const MOST_BYTES = 128 << 20;
/** A sweep that falls further behind the clock than this share of its time is given up for a search. */
const GRACE = 0.15;

let sweeper: Sweeper;
/** The search whose values it holds. In a page, several players can share this module. */
let holder: symbol | undefined;

export async function setupDuel(): Promise<void> {
  sweeper = await Sweeper.load(wasm);
}

/** Searches until a sweep fits the budget. That values the whole rest of the game, so every later move is perfect. */
class SweepingSearch implements Engine<DuelState> {
  readonly #id = Symbol();
  readonly #search: DuelSearch;
  readonly #traps = new TrapSearch(kernel);
  #swept: { readonly layout: Layout; readonly history: readonly Move[] } | undefined;

  constructor(search: DuelSearch) {
    this.#search = search;
  }

  think(state: DuelState, budget: Budget, candidates: readonly Move[]): Verdict {
    const { history } = state;
    if (holder === this.#id && this.#swept?.history.every((move, ply) => move === history[ply]))
      return this.#lookUp(state, this.#swept.layout, candidates, budget, 0);
    this.#swept = undefined;
    const layout = layoutOf(linesOf(state.key()));
    const nodes = Math.ceil(layout.blockBytes / POSITIONS_PER_NODE);
    if (layout.blockBytes <= MOST_BYTES && nodes <= budget.reach(NODES_PER_MS)) {
      holder = this.#id;
      sweeper.prepare(layout);
      if (sweeper.sweep(0, (done) => !budget.share(GRACE + (1 - GRACE) * done).isLate())) {
        this.#swept = { layout, history };
        return this.#lookUp(state, layout, candidates, budget, nodes);
      }
    }
    return this.#search.think(state, budget, candidates);
  }

  /** Unless it wins anyway, it spends the rest of the budget on giving the rival a chance to go wrong. */
  #lookUp(state: DuelState, layout: Layout, candidates: readonly Move[], budget: Budget, spent: number): Verdict {
    const marginsOf: Oracle = (position, moves) => {
      const { keys, marginsFrom } = questionOf(position, moves);
      return marginsFrom(keys.map((key) => pointsOf(sweeper.block[offsetIn(layout, key)])));
    };
    const margins = marginsOf(state, candidates);
    const margin = Math.max(...margins);
    const best = candidates.filter((_, index) => margins[index] === margin);
    if (margin > 0) return { move: best[0], nodes: spent, eval: margin, proved: true };
    const move = this.#traps.trickiestOf(state, best, marginsOf, after(budget, spent));
    return { move, nodes: spent + kernel.nodes, eval: margin, proved: true };
  }
}

export function duelPlayer(context: BotContext<unknown>, first: DuelState): (state: DuelState, budget: Budget) => Move {
  const engine = strongestEngine(kernel, first, context.rng);
  const best = engine instanceof DuelSearch ? new SweepingSearch(engine) : engine;
  return (state, budget) => play(context, best, state, budget);
}
