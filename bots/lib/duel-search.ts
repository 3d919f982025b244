import type { DuelState, Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { Deepening } from './deepening.ts';
import { DuelSolver, leadOf, solvingCost, symmetriesOf } from './duel-solver.ts';
import type { Engine, Verdict } from './engine.ts';
import type { Kernel } from './kernel.ts';
import type { SearchSettings } from './settings.ts';

const NODES_PER_MS = 5000;
const CLOCK_INTERVAL = 512;
const MOST_PROOF_BYTES = 16 << 20;
/** The kernel's smallest difference between two values. */
const GRAIN = 1 / 64;
/** Of a budget: the end of the search that orders the solver's moves, and the end of the solver's try. */
const ORDERING_SHARE = 0.1;
const SOLVING_SHARE = 0.8;

/** One move of each set that a symmetry of the position makes alike. Only the first plies have any worth finding. */
function distinctMoves(state: DuelState, moves: readonly Move[]): Move[] {
  if (state.ply > 4) return [...moves];
  const symmetries = symmetriesOf(state);
  return moves.filter((move, index) => !symmetries.some((images) => moves.slice(0, index).includes(images[move])));
}

/** Two-player Triangle Duel: alpha-beta, and the solver as soon as the budget reaches the end. */
export class DuelSearch implements Engine<DuelState> {
  readonly #kernel: Kernel;
  readonly #settings: SearchSettings;
  #solver: DuelSolver | undefined;

  constructor(kernel: Kernel, settings: SearchSettings) {
    this.#kernel = kernel;
    this.#settings = settings;
  }

  think(state: DuelState, budget: Budget, candidates: readonly Move[]): Verdict {
    const kernel = this.#kernel;
    const { depth, foresight, tempo, doubt, lateness, width } = this.#settings;
    const legal = state.legalMoves().length;
    const reach = Math.min(budget.reach(NODES_PER_MS), 50 * 4 ** depth);
    if (kernel.takeOver('estimates', this)) kernel.calls.resetDuelSearch(reach);
    kernel.calls.tuneDuelSearch(foresight, tempo, doubt, lateness, width);

    const moves = distinctMoves(state, candidates).sort((one, other) => state.gain(other) - state.gain(one));
    const root = new Deepening(kernel, moves, leadOf(state), (...given) => this.#searchMove(state, ...given));
    kernel.start(budget, CLOCK_INTERVAL);
    root.deepenTo(1);
    if (legal <= depth && solvingCost(legal) <= reach) {
      kernel.extend(budget.share(ORDERING_SHARE));
      root.deepenTo(Math.floor(legal / 4));
      kernel.extend(budget.share(SOLVING_SHARE));
      const verdict = this.#solve(state, root, reach);
      if (verdict) return verdict;
      kernel.extend(budget);
    }
    root.deepenTo(Math.min(depth, legal));
    return { move: root.moves[0], nodes: kernel.nodes, eval: root.value, proved: false };
  }

  #searchMove(state: DuelState, move: Move, depth: number, floor: number): number {
    const { calls } = this.#kernel;
    const lead = leadOf(state) + state.gain(move);
    state.play(move);
    const key = state.key();
    state.undo();
    const beta = lead - floor;
    const isRefuted = floor > -Infinity && calls.searchDuel(key, depth - 1, beta - GRAIN, beta) >= beta;
    return isRefuted ? floor : lead - calls.searchDuel(key, depth - 1, -Infinity, beta);
  }

  /** Undefined when the budget ends before a win or the best move is proved. The root then keeps the hopeful moves. */
  #solve(state: DuelState, { moves, value }: Deepening, reach: number): Verdict | undefined {
    const kernel = this.#kernel;
    const solver = (this.#solver ??= new DuelSolver(kernel, Math.min(MOST_PROOF_BYTES, 16 * reach)));
    solver.prepare(state);
    let best = moves[0];
    let { lower, upper } = solver.boundsAfter(state, best, value);
    const untried: Move[] = [];
    for (const move of moves.slice(1)) {
      if (!kernel.stopped && solver.reaches(state, move, lower + 2)) {
        const bounds = solver.boundsAfter(state, move, lower + 2);
        [best, lower, upper] = [move, Math.max(lower + 2, bounds.lower), bounds.upper];
      } else if (kernel.stopped) untried.push(move);
    }
    if (!kernel.stopped || lower > 0) return { move: best, nodes: kernel.nodes, eval: lower, proved: !kernel.stopped };
    const hopeful = upper < 0 && untried.length > 0 ? untried : [best, ...untried];
    if (this.#settings.avoidsLosses) moves.splice(0, moves.length, ...hopeful);
    return undefined;
  }
}
