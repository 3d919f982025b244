import type { Move, ParamsOf, ParamSpecs, Rng, TrigonyState } from 'triangle-arena';
import { Budget } from './budget.ts';
import type { Verdict } from './engine.ts';
import { waitingMove } from './trigony-search.ts';

export const LEARNED_PARAMS = {
  // On larger boards, as with more than two seats, the learned search measures weaker than the hand-made one.
  learnedSide: {
    default: 5,
    min: 0,
    max: 16,
    integer: true,
    description: 'Trigony, two seats: the longest side on which it plays the learned search.',
  },
  exploration: {
    default: 0.1,
    min: 0.01,
    max: 5,
    log: true,
    description: "Trigony: the weight of the policy's advice in the tree.",
  },
  softness: {
    default: 1.2,
    min: 0.5,
    max: 4,
    log: true,
    description: "Trigony: above 1, it flattens the tree's policy.",
  },
  temperature: { default: 0.7, min: 0.1, max: 3, log: true, description: 'Trigony: the share of chance in playouts.' },
  rave: {
    default: 300,
    min: 0,
    max: 1000,
    description: 'Trigony: the most playouts that owning an area later can count for.',
  },
  caution: {
    default: 0.02,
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
    default: 6,
    min: 1,
    max: 64,
    integer: true,
    log: true,
    description: 'Trigony: the visits after which a move gets children.',
  },
  breadth: { default: 24, min: 2, max: 32, integer: true, description: 'Trigony: the most moves that a node keeps.' },
} as const satisfies ParamSpecs;

type Settings = ParamsOf<typeof LEARNED_PARAMS>;
type Address = WebAssembly.Global;

/** What bots/kernel/learned/index.ts exports; each is explained where it is defined. */
interface Exports
  extends
    Record<
      'LINKS' | 'OWNERS' | 'MOVES' | 'MOVE_FEATURES' | 'VISITS' | 'WEIGHTS' | 'WATCHING' | 'START_PATTERNS',
      Address
    >,
    Record<
      'LOCAL_COUNT' | 'LOCAL_FEATURES' | 'FEATURE_COUNT' | 'POLICY_FEATURES' | 'ROW' | 'WATCHERS',
      WebAssembly.Global
    > {
  readonly memory: WebAssembly.Memory;
  startBudget(nodes: number, interval: number): void;
  nodesSpent(): number;
  seedRandom(high: number, low: number): void;
  setTrigony(areas: number, seats: number, lone: number, turn: number): void;
  defineWatchers(): void;
  readPatterns(): void;
  useWeights(): void;
  setTemperature(temperature: number): void;
  tuneSearch(...settings: [number, number, number, number, number, number, number]): void;
  resetSearch(): void;
  advanceSearch(move: number): void;
  search(): number;
  searchLead(): number;
  featuresOfPattern(pattern: number): number;
  listRootMoves(): number;
}

const CLOCK_INTERVAL = 8;

/** Trigony under one set of learned weights. A node is a playout. */
export class LearnedSearch {
  readonly calls: Exports;
  readonly #clock: { budget: Budget };
  #board = '';
  #temperature = NaN;
  /** The moves that lead to the root of the tree. */
  #rootHistory: Move[] | undefined;

  private constructor(calls: Exports, clock: { budget: Budget }) {
    this.calls = calls;
    this.#clock = clock;
  }

  static async load(wasm: Uint8Array<ArrayBuffer>, weights: Uint8Array): Promise<LearnedSearch> {
    const clock = { budget: new Budget(Infinity) };
    const { instance } = await WebAssembly.instantiate(wasm, { host: { isLate: () => clock.budget.isLate() } });
    const calls = instance.exports as unknown as Exports;
    new Uint8Array(calls.memory.buffer).set(weights, calls.WEIGHTS.value as number);
    calls.useWeights();
    return new LearnedSearch(calls, clock);
  }

  /** Forgets the tree, so that no game depends on an earlier one. */
  begin({ exploration, rave, softness, caution, spread, expandAt, breadth, temperature }: Settings): void {
    if (temperature !== this.#temperature) this.calls.setTemperature((this.#temperature = temperature));
    this.calls.tuneSearch(exploration, rave, softness, caution, spread, expandAt, breadth);
    this.#rootHistory = undefined;
  }

  /** Puts a position on the board of `state` into the kernel. `owners` holds seats, or -1. */
  setPosition(state: TrigonyState, owners: readonly number[], turn: number): void {
    const { calls } = this;
    const { areaCount, rules } = state;
    const board = `${rules.width}x${rules.height}`;
    const isNewBoard = board !== this.#board;
    if (isNewBoard) {
      const links = new Uint16Array(calls.memory.buffer, calls.LINKS.value as number, 4 * areaCount).fill(areaCount);
      for (let area = 0; area < areaCount; area++) links.set(state.neighbours(area), 4 * area);
      this.#board = board;
    }
    new Uint8Array(calls.memory.buffer).set(
      owners.map((seat) => seat + 1),
      calls.OWNERS.value as number,
    );
    calls.setTrigony(areaCount, rules.players, rules.lone, turn);
    if (isNewBoard) calls.defineWatchers();
    calls.readPatterns();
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
