// `arena solve`, for any number of positions.
import { InputError } from '../base/errors.ts';
import type { DuelState } from '../games/duel/state.ts';
import { describePool, statesAfter, type GivenMoves } from '../games/index.ts';
import { wholeNumber } from '../tournament/option-errors.ts';
import { limitsFrom, type LimitOptions } from '../tournament/options.ts';
import { poolFrom, type PoolOptions } from '../tournament/pool-options.ts';
import { openKernel } from './engines.ts';
import { BASE_MEMORY_MB, solve, type Solution } from './solve.ts';

export interface SolveRequest extends PoolOptions, Pick<LimitOptions, 'moveTime' | 'nodes' | 'memory'> {
  readonly positions: readonly GivenMoves[];
  readonly marginOnly?: boolean;
}

/** The mover's final margin with perfect play and the moves that reach it or, after a limit, the proved bounds. */
export type Solved = (
  | { readonly margin: number; readonly best?: string[] }
  | { readonly lower: number; readonly upper: number }
) & {
  readonly nodes: number;
  readonly seconds: number;
};

export async function solvePositions(
  request: SolveRequest,
  placeOf: (index: number) => string,
  onProgress?: (sofar: Solution) => void,
): Promise<{ state: DuelState; solution: Solution; solved: Solved }[]> {
  const pool = poolFrom(request);
  if (pool.game !== 'duel' || pool.rules.players !== 2) {
    throw new InputError(
      `The solver takes two-player Triangle Duel, not ${describePool(pool)}. Try "arena think mcts".`,
    );
  }
  const states = statesAfter(pool, request.positions, placeOf) as DuelState[];
  const { timeMs, nodes } = limitsFrom(request);
  const memoryMb = wholeNumber('memory', request.memory, BASE_MEMORY_MB + 1, 2 ** 20);
  const { marginOnly } = request;
  const kernel = await openKernel();
  return states.map((state) => {
    const solution = solve(kernel, state, {
      ms: timeMs ?? undefined,
      nodes: nodes ?? undefined,
      memoryMb,
      marginOnly,
      onProgress,
    });
    const { lower, upper } = solution;
    const best = solution.best?.map((move) => state.formatMove(move));
    const isDone = marginOnly ? lower === upper : best !== undefined;
    const effort = { nodes: solution.nodes, seconds: Number(solution.seconds.toFixed(3)) };
    return { state, solution, solved: { ...(isDone ? { margin: lower, best } : { lower, upper }), ...effort } };
  });
}
