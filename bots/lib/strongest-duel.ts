import type { BotContext, DuelState, Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { DuelSearch } from './duel-search.ts';
import type { Engine, Verdict } from './engine.ts';
import { Kernel } from './kernel.ts';
import kernelWasm from './kernel.wasm';
import { play } from './play.ts';
import { levelEngine } from './engines.ts';
import { SEARCH_DEFAULTS } from './settings.ts';
import { layoutOf, offsetIn, type Layout } from './sweep/layout.ts';
import { linesOf } from './sweep/lines.ts';
import { questionOf } from './sweep/question.ts';
import { pointsOf, Sweeper } from './sweep/sweeper.ts';
import sweepWasm from './sweep.wasm';
import weights from './swept-weights.bin';

/** A sweep values so many positions in the time of one node, and so many nodes' worth in a millisecond. */
const POSITIONS_PER_NODE = 256;
const NODES_PER_MS = 3000;
const MOST_BYTES = 128 << 20;
/** A sweep that falls further behind the clock than this share of its time is given up for a search. */
const GRACE = 0.15;

/** Its own, since the shared one holds the weights that the levels must keep. */
let kernel: Kernel;
let sweeper: Sweeper;
/** The search whose values it holds. In a page, several players can share this module. */
let holder: symbol | undefined;

export async function setupDuel(): Promise<void> {
  [kernel, sweeper] = await Promise.all([Kernel.load(kernelWasm, weights), Sweeper.load(sweepWasm)]);
}

/** Searches until a sweep fits the budget. That values the whole rest of the game, so every later move is perfect and free. */
class SweepingSearch implements Engine<DuelState> {
  readonly #id = Symbol();
  readonly #search: DuelSearch;
  #swept: { readonly layout: Layout; readonly history: readonly Move[] } | undefined;

  constructor(search: DuelSearch) {
    this.#search = search;
  }

  think(state: DuelState, budget: Budget, candidates: readonly Move[]): Verdict {
    const { history } = state;
    if (holder === this.#id && this.#swept?.history.every((move, ply) => move === history[ply]))
      return this.#lookUp(state, this.#swept.layout, candidates, 0);
    this.#swept = undefined;
    const layout = layoutOf(linesOf(state.key()));
    const nodes = Math.ceil(layout.blockBytes / POSITIONS_PER_NODE);
    if (layout.blockBytes <= MOST_BYTES && nodes <= budget.reach(NODES_PER_MS)) {
      holder = this.#id;
      sweeper.prepare(layout);
      if (sweeper.sweep(0, (done) => !budget.share(GRACE + (1 - GRACE) * done).isLate())) {
        this.#swept = { layout, history };
        return this.#lookUp(state, layout, candidates, nodes);
      }
    }
    return this.#search.think(state, budget, candidates);
  }

  #lookUp(state: DuelState, layout: Layout, candidates: readonly Move[], nodes: number): Verdict {
    const { keys, marginsFrom } = questionOf(state, candidates);
    const margins = marginsFrom(keys.map((key) => pointsOf(sweeper.block[offsetIn(layout, key)])));
    const margin = Math.max(...margins);
    return { move: candidates[margins.indexOf(margin)], nodes, eval: margin, proved: true };
  }
}

export function duelPlayer(context: BotContext<unknown>, first: DuelState): (state: DuelState, budget: Budget) => Move {
  const engine = levelEngine(kernel, first, context.rng, { ...SEARCH_DEFAULTS, avoidsLosses: true });
  const best = engine instanceof DuelSearch ? new SweepingSearch(engine) : engine;
  return (state, budget) => play(context, best, state, budget);
}
