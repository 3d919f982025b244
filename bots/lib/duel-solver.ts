import { duelGeometry, type DuelState, type Move } from 'triangle-arena';
import type { Kernel } from './kernel.ts';

const TRIANGLES = duelGeometry.triangles.length;
/** Images of a symmetric position keep meeting for about this many moves. */
const SYMMETRY_REACH = 8;

/** What is proved about a margin. */
export interface Bounds {
  lower: number;
  upper: number;
}

/** The solver's usual number of nodes, by legal bands. */
export function solvingCost(legal: number): number {
  return 1.5 ** legal + 1.85 ** legal / 24;
}

/** The mover's lead so far. */
export function leadOf(state: DuelState): number {
  return state.score(state.turn) - state.score(1 - state.turn);
}

/** The symmetries that map the position onto itself, the identity included. */
export function symmetriesOf(state: DuelState): (readonly Move[])[] {
  const moves = state.legalMoves();
  return duelGeometry.symmetries.filter((images) => moves.every((move) => state.isLegal(images[move])));
}

/** Exact final margins of two-player positions, within the kernel's running budget. */
export class DuelSolver {
  readonly #kernel: Kernel;
  readonly #tableBytes: number;
  #symmetricAbove = 48;

  constructor(kernel: Kernel, tableBytes: number) {
    this.#kernel = kernel;
    this.#tableBytes = tableBytes;
  }

  /** Call before working on a position or its moves. What earlier positions proved is kept. */
  prepare(state: DuelState): void {
    if (this.#kernel.takeOver('proofs', this)) this.#kernel.calls.resetProofs(this.#tableBytes);
    const legal = state.legalMoves().length;
    this.#symmetricAbove = symmetriesOf(state).length > 1 ? Math.max(legal - SYMMETRY_REACH, legal >> 1) : legal + 1;
  }

  /** What holds without a search. */
  static widestBounds(state: DuelState): Bounds {
    const left = TRIANGLES - state.score(0) - state.score(1);
    return { lower: leadOf(state) - left, upper: leadOf(state) + left };
  }

  /** Finds out whether the mover's final margin is `target` or more, and tightens `bounds` if the budget lasts. */
  test(state: DuelState, target: number, bounds: Bounds): void {
    const lead = leadOf(state);
    const bound = lead + this.#kernel.calls.proveDuel(state.key(), target - lead, this.#symmetricAbove);
    if (this.#kernel.stopped) return;
    if (bound >= target) bounds.lower = Math.max(bounds.lower, bound);
    else bounds.upper = Math.min(bounds.upper, bound);
  }

  /** Tightens `bounds`, starting from a guess, until they meet or the budget ends. */
  narrow(state: DuelState, guess: number, bounds = DuelSolver.widestBounds(state)): Bounds {
    while (bounds.lower < bounds.upper && !this.#kernel.stopped) {
      // Final margins are even, so an odd target splits them.
      this.test(state, Math.max(bounds.lower + 1, Math.min(bounds.upper - 1, 2 * Math.floor(guess / 2) + 1)), bounds);
    }
    return bounds;
  }

  /** Whether `move` gets the mover a final margin of `target` or more. False when the budget ends. */
  reaches(state: DuelState, move: Move, target: number): boolean {
    state.play(move);
    const bounds = DuelSolver.widestBounds(state);
    this.test(state, 1 - target, bounds);
    state.undo();
    return bounds.upper <= -target;
  }

  /** Bounds on the mover's final margin after `move`. They meet unless the budget ends. */
  boundsAfter(state: DuelState, move: Move, guess: number): Bounds {
    state.play(move);
    const { lower, upper } = this.narrow(state, -guess);
    state.undo();
    return { lower: 0 - upper, upper: 0 - lower };
  }
}
