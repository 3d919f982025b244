import type { Move, ParamsOf, ParamSpecs, Rng, TrigonyState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import type { Verdict } from './engine.ts';
import { instantiate, SearchModule, type Address, type SearchExports } from './search-module.ts';
import { waitingMove } from './trigony-search.ts';

export const LEARNED_PARAMS = {
  learnedSide: {
    default: 16,
    min: 0,
    max: 16,
    integer: true,
    description: 'Trigony: on a board with a longer side, it plays the search of mcts.',
  },
  exploration: {
    default: 1,
    min: 0.01,
    max: 5,
    log: true,
    description: "Trigony: the weight of the policy's advice in the tree.",
  },
  softness: { default: 1.2, min: 0.5, max: 4, log: true, description: 'Trigony: above 1, it flattens the policy.' },
  temperature: { default: 0.1, min: 0.1, max: 3, log: true, description: 'Trigony: the noise added to the policy.' },
  caution: {
    default: 0.2,
    min: 0,
    max: 0.5,
    description: 'Trigony: by how much an untried move is taken to be worse.',
  },
  spread: {
    default: 0.1,
    min: 0.01,
    max: 2,
    log: true,
    description: 'Trigony: low plays for the win, high for the margin.',
  },
  expandAt: {
    default: 1,
    min: 1,
    max: 64,
    integer: true,
    log: true,
    description: 'Trigony: the visits after which a move gets children.',
  },
  breadth: { default: 24, min: 2, max: 32, integer: true, description: 'Trigony: the most moves that a node keeps.' },
} as const satisfies ParamSpecs;

export type LearnedSettings = Omit<ParamsOf<typeof LEARNED_PARAMS>, 'learnedSide'>;

/** What bots/kernel/learned/index.ts exports; each is explained where it is defined. */
export interface LearnedExports extends SearchExports {
  readonly VISITS: Address;
  defineLayers(width: number): void;
  forgetViews(): void;
  hashStart(): void;
  restart(): void;
  estimate(turn: number): void;
  tuneSearch(...settings: [number, number, number, number, number, number, number]): void;
  resetSearch(): void;
  advanceSearch(move: number): void;
  search(): number;
  searchLead(): number;
}

const CLOCK_INTERVAL = 4;

/** Trigony under one set of learned weights. A node is a position that the network judges. */
export class LearnedSearch extends SearchModule<LearnedExports> {
  #rules = '';
  /** The moves that lead to the root of the tree. */
  #rootHistory: Move[] | undefined;

  static async load(wasm: Uint8Array<ArrayBuffer>, weights: Uint8Array): Promise<LearnedSearch> {
    return new LearnedSearch(await instantiate(wasm), weights);
  }

  /** Forgets the tree, so that no game depends on an earlier one. */
  begin({ exploration, temperature, softness, caution, spread, expandAt, breadth }: LearnedSettings): void {
    this.calls.tuneSearch(exploration, temperature, softness, caution, spread, expandAt, breadth);
    this.#rootHistory = undefined;
  }

  override setTrigony(state: TrigonyState, owners?: ArrayLike<number>, turn?: number): void {
    super.setTrigony(state, owners, turn);
    const rules = JSON.stringify(state.rules);
    if (rules !== this.#rules) {
      this.#rules = rules;
      this.calls.defineLayers(state.rules.width);
      this.calls.forgetViews();
    }
    this.calls.hashStart();
  }

  /** The `policy` is each legal move's share of the search. */
  think(state: TrigonyState, budget: Budget, rng: Rng): Verdict & { policy: number[] } {
    const { calls } = this;
    const { history } = state;
    const known = this.#rootHistory;
    if (!known || known.length >= history.length || known.some((move, ply) => move !== history[ply]))
      calls.resetSearch();
    else for (const move of history.slice(known.length)) calls.advanceSearch(move);
    this.#rootHistory = history;
    this.setTrigony(state);
    this.seed(rng);
    this.start(budget, CLOCK_INTERVAL);
    const [chosen, legal] = [calls.search(), state.legalMoves()];
    const visits = this.view(Float32Array, calls.VISITS, state.moveRange);
    const total = visits.reduce((sum, count) => sum + count) || 1;
    return {
      move: chosen === state.passMove ? waitingMove(state, legal) : chosen,
      nodes: this.nodes,
      eval: calls.searchLead(),
      proved: false,
      policy: legal.map((move) => visits[move] / total),
    };
  }
}
