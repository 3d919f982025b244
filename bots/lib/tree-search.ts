import type { AnyState, DuelState, Move, Rng, TrigonyState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { DuelSearch } from './duel-search.ts';
import { solvingCost } from './duel-solver.ts';
import type { Engine, Verdict } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { DUEL_PLAYOUTS, SEARCH_DEFAULTS, type TreeSettings } from './settings.ts';
import { loadTrigony, TrigonySearch, waitingMove } from './trigony-search.ts';

const CLOCK_INTERVAL = 16;
const MOST_GAIN = 6;
const DUEL_PLAYOUTS_PER_MS = 1000;
const TRIGONY_PLAYOUTS_PER_MS = 100;
/** A two-player ending gets an exact search of up to this share of the budget, a node counting as a playout. */
const ENDING_SHARE = 0.5;

/** Monte Carlo tree search for both games and any number of seats. A node is a playout. */
export class TreeSearch implements Engine {
  readonly #kernel: Kernel;
  readonly #settings: TreeSettings;
  readonly #rng: Rng;
  #duelEnding: DuelSearch | undefined;
  /** The moves that lead to the root of the kernel's tree. */
  #rootHistory: Move[] = [];

  constructor(kernel: Kernel, settings: TreeSettings, rng: Rng) {
    this.#kernel = kernel;
    this.#settings = settings;
    this.#rng = rng;
  }

  think(state: AnyState, budget: Budget, candidates: readonly Move[]): Verdict {
    return state.game === 'duel'
      ? this.#thinkDuel(state, budget, candidates)
      : this.#thinkTrigony(state, budget, candidates);
  }

  #thinkDuel(state: DuelState, budget: Budget, candidates: readonly Move[]): Verdict {
    const { calls } = this.#kernel;
    const { players } = state.rules;
    const { duelExploration, duelBias, duelSpread, duelPlayout, duelCaution, rivalSlack, rivalWhim, expandAt } =
      this.#settings;
    let spent = 0;
    if (players === 2 && solvingCost(state.legalMoves().length) <= ENDING_SHARE * budget.reach(DUEL_PLAYOUTS_PER_MS)) {
      this.#duelEnding ??= new DuelSearch(this.#kernel, SEARCH_DEFAULTS);
      const verdict = this.#duelEnding.think(state, budget.share(ENDING_SHARE), candidates);
      if (verdict.proved) return verdict;
      spent = verdict.nodes;
    }
    this.#kernel.setDuel(state);
    // The network and sharp replies suit two seats; with more, the rivals are expected to grab points.
    const playout = players > 2 && duelPlayout === 'network' ? 'greedy' : duelPlayout;
    calls.tuneDuelPlayouts(DUEL_PLAYOUTS.indexOf(playout), players > 2 ? rivalSlack : MOST_GAIN, duelCaution);
    calls.tuneTree(duelExploration, 0, duelBias, duelSpread, expandAt, players > 2 ? rivalWhim : 1);
    return this.#grow(state, budget, candidates, spent, () => calls.searchDuelTree());
  }

  #thinkTrigony(state: TrigonyState, budget: Budget, candidates: readonly Move[]): Verdict {
    const kernel = this.#kernel;
    const { exploration, rave, bias, spread, expandAt, samples, reply } = this.#settings;
    const inPlay = loadTrigony(kernel, state, this.#settings).length;
    let spent = 0;
    if (inPlay === 0 || (state.rules.players === 2 && 2 ** inPlay <= budget.reach(TRIGONY_PLAYOUTS_PER_MS))) {
      const ending = new TrigonySearch(kernel, { depth: Infinity, width: inPlay });
      const verdict = ending.think(state, budget.share(ENDING_SHARE), candidates);
      if (verdict.proved || inPlay === 0) return verdict;
      spent = verdict.nodes;
      loadTrigony(kernel, state, this.#settings);
    }
    kernel.calls.tuneTrigonyPlayouts(samples, reply);
    kernel.calls.tuneTree(exploration, rave, bias, spread, expandAt, 1);
    const verdict = this.#grow(state, budget, candidates, spent, () => kernel.calls.searchTrigonyTree());
    return verdict.move === state.passMove ? { ...verdict, move: waitingMove(state, candidates) } : verdict;
  }

  #grow(state: AnyState, budget: Budget, candidates: readonly Move[], spent: number, search: () => Move): Verdict {
    const kernel = this.#kernel;
    this.#moveRoot(state);
    const marks = kernel.view(Uint8Array, kernel.calls.CANDIDATES, state.moveRange).fill(0);
    for (const move of candidates) marks[move] = 1;
    kernel.seed(this.#rng);
    // After a try at the ending the count goes on, so that both stay within the budget together.
    if (spent === 0) kernel.start(budget, CLOCK_INTERVAL);
    else kernel.extend(budget);
    return { move: search(), nodes: kernel.nodes, eval: kernel.calls.treeLead(), proved: false };
  }

  #moveRoot({ history, rules }: AnyState): void {
    const { calls } = this.#kernel;
    const known = this.#rootHistory;
    // A tree serves the seat that it was grown for.
    const plies = history.length - known.length;
    const follows = plies > 0 && plies % rules.players === 0 && known.every((move, ply) => move === history[ply]);
    if (this.#kernel.takeOver('tree', this) || !follows) calls.resetTree();
    else for (const move of history.slice(known.length)) calls.advanceTree(move);
    this.#rootHistory = history;
  }
}
