import type { AnyState, Limits } from 'triangle-arena';

/** Kept back from a time limit for the way out of the search. */
const RESERVE_MS = 2;

/** What one move may cost. Without a time limit it never looks at the clock. */
export class Budget {
  readonly nodes: number;
  readonly #deadline: number;

  constructor(nodes: number, ms = Infinity) {
    this.nodes = nodes;
    this.#deadline = ms === Infinity ? Infinity : performance.now() + ms;
  }

  get isTimed(): boolean {
    return this.#deadline !== Infinity;
  }

  isLate(): boolean {
    return this.isTimed && performance.now() >= this.#deadline;
  }
}

function ownMovesLeft(state: AnyState): number {
  const plies = state.game === 'duel' ? state.legalMoves().length : state.owners().filter((seat) => seat < 0).length;
  return Math.ceil(plies / state.rules.players);
}

/** The budget under a run's limits. `usualNodes` holds only when the run sets none. */
export function budgetFor(
  state: AnyState,
  { timeMs, clockMs, incrementMs, nodes }: Limits,
  usualNodes: number,
): Budget {
  let ms = timeMs ?? Infinity;
  if (clockMs !== null) ms = Math.min(ms, clockMs / 2, clockMs / (ownMovesLeft(state) + 1) + 0.8 * (incrementMs ?? 0));
  return new Budget(nodes ?? (ms === Infinity ? usualNodes : Infinity), 0.95 * ms - Math.min(RESERVE_MS, ms / 4));
}
