import type { AnyState, Limits } from 'triangle-arena';
import { isForeign } from './engine.ts';

/** Kept back from a time limit for the way out of the search. */
const RESERVE_MS = 1;

/** What one move may cost. Without a time limit it never looks at the clock. */
export class Budget {
  readonly nodes: number;
  readonly ms: number;
  readonly #start: number;

  constructor(nodes: number, ms = Infinity, start = ms === Infinity ? 0 : performance.now()) {
    this.nodes = nodes;
    this.ms = ms;
    this.#start = start;
  }

  isLate(): boolean {
    return this.ms !== Infinity && performance.now() - this.#start >= this.ms;
  }

  /** The first part of this budget. */
  share(fraction: number): Budget {
    return new Budget(Math.floor(fraction * this.nodes), fraction * this.ms, this.#start);
  }

  /** What is left of it, with the same deadline. */
  after(spent: number): Budget {
    return new Budget(this.nodes - spent, this.ms, this.#start);
  }

  /** About how many nodes it allows a search of this speed. */
  reach(nodesPerMs: number): number {
    return Math.min(this.nodes, this.ms * nodesPerMs);
  }
}

/** Nobody knows how long a user's game lasts, so a move takes a twentieth of the clock. */
const UNKNOWN_MOVES_LEFT = 17;

function ownMovesLeft(state: AnyState): number {
  if (isForeign(state)) return UNKNOWN_MOVES_LEFT;
  // The last bands, and the last areas, take next to no thought.
  const plies =
    state.game === 'duel' ? state.legalMoves().length - 16 : state.owners().filter((seat) => seat < 0).length / 2;
  return Math.max(0, plies) / state.rules.players;
}

/** The time that a run's limits leave for this move; Infinity when they set none. */
export function timeFor(state: AnyState, { timeMs, clockMs, incrementMs }: Limits): number {
  let ms = timeMs ?? Infinity;
  if (clockMs !== null) ms = Math.min(ms, clockMs / 2, clockMs / (ownMovesLeft(state) + 3) + 0.8 * (incrementMs ?? 0));
  return 0.96 * ms - Math.min(RESERVE_MS, ms / 4);
}

/** The budget under a run's limits. `usualNodes` holds only when the run sets none. */
export function budgetFor(state: AnyState, limits: Limits, usualNodes: number): Budget {
  const ms = timeFor(state, limits);
  return new Budget(limits.nodes ?? (ms === Infinity ? usualNodes : Infinity), ms);
}
