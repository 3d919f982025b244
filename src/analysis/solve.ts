import { DEFAULT_GUARDS } from '../base/defaults.ts';
import type { Move } from '../games/contract.ts';
import type { DuelState } from '../games/duel/state.ts';
import {
  Budget,
  DuelSearch,
  DuelSolver,
  solvingCost,
  symmetriesOf,
  SEARCH_DEFAULTS,
  type Bounds,
  type Kernel,
} from './engines.ts';

/** What Node and the kernel take before the solver's table. */
export const BASE_MEMORY_MB = 80;
const MOST_TABLE_BYTES = 2 ** 31;
/** Of the solver's usual cost, what the search for a first guess may take. */
const GUESSING_SHARE = 0.01;
const MOST_GUESSING_NODES = 200_000;
/** Under a limit, margins this far from the guess are ruled out first. That is cheap, and leaves useful bounds. */
const APPROACH = [32, 24, 16, 12, 8, 4];
const CLOCK_INTERVAL = 1024;

export interface SolveOptions {
  readonly ms?: number;
  readonly nodes?: number;
  readonly memoryMb?: number;
  readonly marginOnly?: boolean;
  /** Called a thousand times a second, or more. */
  readonly onProgress?: (sofar: Solution) => void;
}

/** The bounds are on the mover's final score less the opponent's, and meet once that is proved. */
export interface Solution extends Readonly<Bounds> {
  /** Every move that reaches the margin; missing until all moves have been tested. */
  readonly best?: readonly Move[];
  readonly nodes: number;
  readonly seconds: number;
}

export class WatchedBudget extends Budget {
  onCheck = (): void => {};

  override isLate(): boolean {
    this.onCheck();
    return super.isLate();
  }
}

function bestMoves(kernel: Kernel, solver: DuelSolver, state: DuelState, margin: number): Move[] | undefined {
  const symmetries = symmetriesOf(state);
  const best: Move[] = [];
  for (const move of state.legalMoves()) {
    const twin = Math.min(...symmetries.map((images) => images[move]));
    if (twin < move ? best.includes(twin) : solver.reaches(state, move, margin)) best.push(move);
  }
  return kernel.stopped ? undefined : best;
}

/** Solves a two-player position of Triangle Duel, as far as the limits allow. The game must not be over. */
export function solve(kernel: Kernel, position: DuelState, options: SolveOptions = {}): Solution {
  const { ms = Infinity, nodes = Infinity, memoryMb = DEFAULT_GUARDS.memoryMb, marginOnly, onProgress } = options;
  const startMs = performance.now();
  const state = position.clone();
  const budget = new WatchedBudget(nodes, ms);
  const bounds = DuelSolver.widestBounds(state);
  const sofar = (): Solution => ({ ...bounds, nodes: kernel.nodes, seconds: (performance.now() - startMs) / 1000 });
  if (onProgress) budget.onCheck = () => onProgress(sofar());

  const moves = state.legalMoves();
  const cost = Math.min(solvingCost(moves.length), budget.reach(2000));
  const guessing = new Budget(Math.ceil(Math.min(MOST_GUESSING_NODES, GUESSING_SHARE * cost)), ms / 4);
  const guess = new DuelSearch(kernel, SEARCH_DEFAULTS).think(state, guessing, moves).eval;

  const solver = new DuelSolver(kernel, Math.min(MOST_TABLE_BYTES, 32 * cost, (memoryMb - BASE_MEMORY_MB) * 2 ** 20));
  solver.prepare(state);
  kernel.start(budget, CLOCK_INTERVAL);
  for (const distance of ms === Infinity && nodes === Infinity ? [] : APPROACH) {
    for (const target of [guess - distance, guess + distance]) solver.test(state, Math.round(target), bounds);
  }
  solver.narrow(state, guess, bounds);
  const best = marginOnly || kernel.stopped ? undefined : bestMoves(kernel, solver, state, bounds.lower);
  return { ...sofar(), best };
}
