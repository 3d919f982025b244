// `arena solve`, for any number of positions.
import { InputError, Interrupted } from '../base/errors.ts';
import type { DuelState } from '../games/duel/state.ts';
import { describePool, statesAfter, type GivenMoves } from '../games/index.ts';
import { wholeNumber } from '../tournament/option-errors.ts';
import { limitsFrom, type LimitOptions } from '../tournament/options.ts';
import { poolFrom, type PoolOptions } from '../tournament/pool-options.ts';
import { countStates, DuelSolver, linesOf, openKernel, questionOf } from './engines.ts';
import { BASE_MEMORY_MB, solve, type Solution } from './solve.ts';
import { DEFAULT_SPILL, describeNeeds, Sweep, type Needs, type SweepHooks } from './sweep/sweep.ts';

export const METHODS = ['search', 'sweep'] as const;

/** With fewer positions to follow, a search is done at once. */
const LEAST_SWEPT = 1e6;
/** Under a time limit, a sweep must be forecast to take at most this share, since half of one proves nothing. */
const SAFE_SHARE = 0.25;

export interface SolveRequest extends PoolOptions, Pick<LimitOptions, 'moveTime' | 'nodes' | 'memory'> {
  readonly positions: readonly GivenMoves[];
  readonly marginOnly?: boolean;
  /** By default whichever is quicker. */
  readonly method?: (typeof METHODS)[number];
  readonly workers?: number;
  /** The folder for the part of a sweep that does not fit in `memory`, and for a sweep that is stopped. */
  readonly spill?: string;
}

export interface SolveHooks {
  readonly onSearch?: (sofar: Solution) => void;
  /** Hears what a sweep will take, before it begins. */
  readonly onSweep?: (needs: Needs) => SweepHooks;
}

/** The mover's final margin with perfect play and the moves that reach it or, after a limit, the proved bounds. */
export type Solved = (
  | { readonly margin: number; readonly best?: string[] }
  | { readonly lower: number; readonly upper: number }
) & {
  readonly nodes: number;
  readonly seconds: number;
};

/** Undefined where a search is the better way. Throws an InputError for a sweep that cannot fit. */
function sweepFor(state: DuelState, request: SolveRequest): Sweep | undefined {
  const { method, moveTime, nodes, memory, workers, spill = DEFAULT_SPILL } = request;
  if (state.isOver() || method === 'search') return undefined;
  if (!method && (nodes !== undefined || countStates(linesOf(state.key())) < LEAST_SWEPT)) return undefined;
  const sweep = new Sweep(state.key(), { memoryMb: memory, workers, spill });
  const lack = sweep.lack(questionOf(state).keys);
  if (!method && moveTime !== undefined && (lack || 1000 * sweep.needs.seconds > SAFE_SHARE * moveTime))
    return undefined;
  if (!lack) return sweep;
  if (lack === 'memory' && !method) return undefined;
  const remedy =
    lack === 'disk' ? `"${spill}" has not that much room. Name another folder with --spill` : 'Raise --memory';
  throw new InputError(
    `A sweep would value ${describeNeeds(sweep.needs)}. ${remedy}, or ask for bounds with --move-time.`,
  );
}

async function solveBySweep(
  sweep: Sweep,
  state: DuelState,
  { moveTime, marginOnly }: SolveRequest,
  hooks: SweepHooks = {},
): Promise<Solution> {
  const startMs = performance.now();
  const { moves, keys, marginsFrom } = questionOf(state);
  const deadline = moveTime === undefined ? [] : [AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(moveTime)))];
  const points = await sweep.run(keys, {
    ...hooks,
    signal: AbortSignal.any([...deadline, ...(hooks.signal ? [hooks.signal] : [])]),
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (!points && !deadline[0]?.aborted) throw new Interrupted();
  if (!points) return { ...DuelSolver.widestBounds(state), nodes: 0, seconds };
  const margins = marginsFrom(points);
  const margin = Math.max(...margins);
  const best = marginOnly ? undefined : moves.filter((_, at) => margins[at] === margin);
  return { lower: margin, upper: margin, best, nodes: sweep.needs.states, seconds };
}

export async function solvePositions(
  request: SolveRequest,
  placeOf: (index: number) => string,
  hooks: SolveHooks = {},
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
  wholeNumber('workers', request.workers, 1, 1024);
  if (request.method === 'sweep' && nodes !== null) throw new InputError('--nodes limits a search, and not a sweep.');
  const { marginOnly } = request;
  const kernel = await openKernel();
  const sweeps = states.map((state) => sweepFor(state, request));
  const limits = { ms: timeMs ?? undefined, nodes: nodes ?? undefined, memoryMb };
  const results = [];
  for (const [at, state] of states.entries()) {
    const sweep = sweeps[at];
    const solution = sweep
      ? await solveBySweep(sweep, state, request, hooks.onSweep?.(sweep.needs))
      : solve(kernel, state, { ...limits, marginOnly, onProgress: hooks.onSearch });
    const { lower, upper } = solution;
    const best = solution.best?.map((move) => state.formatMove(move));
    const isDone = marginOnly ? lower === upper : best !== undefined;
    const effort = { nodes: solution.nodes, seconds: Number(solution.seconds.toFixed(3)) };
    results.push({ state, solution, solved: { ...(isDone ? { margin: lower, best } : { lower, upper }), ...effort } });
  }
  return results;
}
