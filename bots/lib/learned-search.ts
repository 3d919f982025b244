import type { Move, ParamsOf, ParamSpecs, Rng, TrigonyState } from 'triangle-arena';
import { Budget } from './budget.ts';
import type { Verdict } from './engine.ts';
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
  rave: { default: 300, min: 0, max: 1000, description: 'Has no effect. It is accepted so that older specs run.' },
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

export type LearnedSettings = Omit<ParamsOf<typeof LEARNED_PARAMS>, 'learnedSide' | 'rave'>;

/** What bots/kernel/learned/index.ts exports; each is explained where it is defined. */
export interface LearnedExports extends Record<
  'LINKS' | 'OWNERS' | 'SCORES' | 'VISITS' | 'WEIGHTS',
  WebAssembly.Global
> {
  readonly memory: WebAssembly.Memory;
  startBudget(nodes: number, interval: number): void;
  nodesSpent(): number;
  seedRandom(high: number, low: number): void;
  setTrigony(areas: number, seats: number, lone: number, turn: number): void;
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
export class LearnedSearch {
  readonly calls: LearnedExports;
  readonly #clock: { budget: Budget };
  #rules = '';
  /** The moves that lead to the root of the tree. */
  #rootHistory: Move[] | undefined;

  private constructor(calls: LearnedExports, clock: { budget: Budget }) {
    this.calls = calls;
    this.#clock = clock;
  }

  static async load(wasm: Uint8Array<ArrayBuffer>, weights: Uint8Array): Promise<LearnedSearch> {
    const clock = { budget: new Budget(Infinity) };
    const { instance } = await WebAssembly.instantiate(wasm, { host: { isLate: () => clock.budget.isLate() } });
    const calls = instance.exports as unknown as LearnedExports;
    new Uint8Array(calls.memory.buffer).set(weights, calls.WEIGHTS.value as number);
    return new LearnedSearch(calls, clock);
  }

  /** Forgets the tree, so that no game depends on an earlier one. */
  begin({ exploration, temperature, softness, caution, spread, expandAt, breadth }: LearnedSettings): void {
    this.calls.tuneSearch(exploration, temperature, softness, caution, spread, expandAt, breadth);
    this.#rootHistory = undefined;
  }

  /** Puts a position on the board of `state` into the kernel. `owners` holds seats, or -1. */
  setPosition(state: TrigonyState, owners: ArrayLike<number>, turn: number): void {
    const { calls } = this;
    const { width, height, players, lone } = state.rules;
    const { areaCount } = state;
    const rules = `${width} ${height} ${players} ${lone}`;
    const isNewBoard = rules !== this.#rules;
    if (isNewBoard) {
      const links = new Uint16Array(calls.memory.buffer, calls.LINKS.value as number, 4 * areaCount).fill(areaCount);
      for (let area = 0; area < areaCount; area++) links.set(state.neighbours(area), 4 * area);
      this.#rules = rules;
    }
    const held = new Uint8Array(calls.memory.buffer, calls.OWNERS.value as number, areaCount);
    for (let area = 0; area < areaCount; area++) held[area] = owners[area] + 1;
    calls.setTrigony(areaCount, players, lone, turn);
    if (isNewBoard) {
      calls.defineLayers(width);
      calls.forgetViews();
    }
    calls.hashStart();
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
    this.setPosition(state, state.owners(), state.turn);
    calls.seedRandom(rng.bits(), rng.bits());
    this.#clock.budget = budget;
    calls.startBudget(budget.nodes, CLOCK_INTERVAL);
    const [chosen, legal] = [calls.search(), state.legalMoves()];
    const visits = new Float32Array(calls.memory.buffer, calls.VISITS.value as number, state.moveRange);
    const total = visits.reduce((sum, count) => sum + count) || 1;
    return {
      move: chosen === state.passMove ? waitingMove(state, legal) : chosen,
      nodes: calls.nodesSpent(),
      eval: calls.searchLead(),
      proved: false,
      policy: legal.map((move) => visits[move] / total),
    };
  }
}
