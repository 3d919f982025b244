// `arena solve`, for any number of positions.
import { InputError, Interrupted } from '../base/errors.ts';
import type { DuelState } from '../games/duel/state.ts';
import { describePool, notationOf, statesAfter, type AnyState, type GivenMoves } from '../games/index.ts';
import { wholeNumber } from '../options/errors.ts';
import { poolFrom, type PoolOptions } from '../options/pool.ts';
import { limitsFrom } from '../options/settings.ts';
import { GUARD_OPTIONS, THREAD_OPTIONS, type OptionsOf, type OptionTable } from '../options/table.ts';
import { countStates, DuelSolver, linesOf, openKernel, questionOf, type Kernel } from './engines.ts';
import { isSwept } from './judging.ts';
import { solveAnyGame } from './solve-any-game.ts';
import { BASE_MEMORY_MB, type Solution } from './solve.ts';
import { DEFAULT_SPILL, describeNeeds, Sweep, type Needs, type SweepHooks } from './sweep/sweep.ts';
import { withThreads, type ThreadOptions, type Threads } from './threads.ts';

export const SOLVE_OPTIONS = {
  marginOnly: { kind: 'switch', help: 'leave out the best moves, which take a search longer to prove' },
  moveTime: { kind: 'number', value: 'ms', help: 'give up after this long, and print the proved bounds' },
  nodes: { kind: 'number', value: 'n', help: 'the same after this many nodes' },
  memory: { ...GUARD_OPTIONS.memory, help: 'memory for the whole process' },
  method: {
    kind: 'text',
    value: 'name',
    choices: ['search', 'sweep'],
    help: 'search, or for Triangle Duel sweep',
    usual: 'whichever is quicker',
  },
  workers: { ...THREAD_OPTIONS.workers, help: "a sweep's threads" },
  spill: {
    kind: 'text',
    value: 'dir',
    help: 'the folder for what does not fit in memory, and for a stopped sweep',
    usual: DEFAULT_SPILL,
  },
} as const satisfies OptionTable;

/** With fewer positions to follow, a search is done at once. */
const LEAST_SWEPT = 1e6;
/** Under a time limit, a sweep must be forecast to take at most this share, since half of one proves nothing. */
const SAFE_SHARE = 0.25;

export interface SolveRequest extends PoolOptions, ThreadOptions, OptionsOf<typeof SOLVE_OPTIONS> {
  readonly positions: readonly GivenMoves[];
}

interface SolveHooks {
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
function sweepFor(state: AnyState, request: SolveRequest): Sweep | undefined {
  const { method, moveTime, nodes, memory, workers, spill = DEFAULT_SPILL } = request;
  if (state.game !== 'duel' || state.isOver() || method === 'search') return undefined;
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
  threads: Threads,
  sweep: Sweep,
  state: DuelState,
  { moveTime, marginOnly, signal }: SolveRequest,
  hooks: SweepHooks = {},
): Promise<Solution> {
  const startMs = performance.now();
  const question = questionOf(state);
  const deadline = moveTime === undefined ? [] : [AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(moveTime)))];
  const points = await sweep.run(question.keys, sweep.isOneBlock && !signal ? undefined : threads, {
    ...hooks,
    signal: AbortSignal.any([...deadline, ...(hooks.signal ? [hooks.signal] : [])]),
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (!points && !deadline[0]?.aborted) throw new Interrupted();
  if (!points) return { ...DuelSolver.widestBounds(state), nodes: 0, seconds };
  const margins = question.marginsFrom(points);
  const margin = Math.max(...margins);
  const best = question.moves.filter((_, at) => margins[at] === margin);
  return { lower: margin, upper: margin, best: marginOnly ? undefined : best, nodes: sweep.needs.states, seconds };
}

function solvedOf(state: AnyState, solution: Solution, marginOnly = false): Solved {
  const { lower, upper, nodes, seconds } = solution;
  const best = solution.best?.map((move) => state.formatMove(move));
  const isDone = marginOnly ? lower === upper : best !== undefined;
  return { ...(isDone ? { margin: lower, best } : { lower, upper }), nodes, seconds: Number(seconds.toFixed(3)) };
}

/** A search or a sweep of one block runs in this thread, which saves starting one, unless a `signal` must be heard. */
export async function solvePositions(
  request: SolveRequest,
  placeOf: (index: number) => string,
  hooks: SolveHooks = {},
): Promise<{ state: AnyState; solved: Solved }[]> {
  const pool = poolFrom(request);
  if (pool.rules.players !== 2)
    throw new InputError(`Only two seats have perfect play, not ${describePool(pool)}. Try "arena analyze --moves".`);
  if (request.method === 'sweep' && !isSwept(pool))
    throw new InputError(`Only Triangle Duel can be swept, not ${describePool(pool)}. Leave out --method.`);
  const states = statesAfter(pool, request.positions, placeOf);
  const { timeMs, nodes } = limitsFrom(request);
  const memoryMb = wholeNumber('memory', request.memory, BASE_MEMORY_MB + 1, 2 ** 20);
  if (request.method === 'sweep' && nodes !== null) throw new InputError('--nodes limits a search, and not a sweep.');
  const { marginOnly, signal } = request;
  const limits = { ms: timeMs ?? undefined, nodes: nodes ?? undefined, memoryMb, marginOnly };
  let kernel: Kernel | undefined;
  async function solveBySearch(threads: Threads, state: AnyState): Promise<Solution> {
    if (signal) return threads.run('search', { ...limits, pool, moves: notationOf(state) });
    return solveAnyGame((kernel ??= await openKernel()), state, { ...limits, onProgress: hooks.onSearch });
  }
  return withThreads(request, async (threads) => {
    const sweeps = states.map((state) => sweepFor(state, request));
    const results = [];
    for (const [at, state] of states.entries()) {
      const sweep = sweeps[at];
      const solution = await (sweep
        ? solveBySweep(threads, sweep, state as DuelState, request, hooks.onSweep?.(sweep.needs))
        : solveBySearch(threads, state));
      results.push({ state, solved: solvedOf(state, solution, marginOnly) });
    }
    return results;
  });
}
