// The solver on the endgame vectors against the reference program, and its time by the number of legal bands.
import { execFileSync } from 'node:child_process';
import { newState, Rng, type DuelState } from 'triangle-arena';
import { openKernel } from '../../src/analysis/engines.ts';
import { solve } from '../../src/analysis/solve.ts';
import { counted } from '../../src/base/numerals.ts';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { readVectors } from '../../test/support/vectors.ts';
import { median, show, type Benchmark } from './figures.ts';
import { referencePath } from './reference.ts';

interface Effort {
  readonly nodes: number;
  readonly seconds: number;
}

function describeEfforts(efforts: readonly Effort[], combine: (values: number[]) => number): string {
  const [nodes, seconds] = (['nodes', 'seconds'] as const).map((field) => combine(efforts.map((each) => each[field])));
  return `${counted(nodes, 'node')}, ${seconds.toFixed(2)} s`;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Each position gets a kernel of its own, as with `arena solve`. */
async function solveFresh(state: DuelState, memoryMb = 1024): Promise<Effort & { margin: number }> {
  const { lower, nodes, seconds } = solve(await openKernel(), state, { marginOnly: true, memoryMb });
  return { margin: lower, nodes, seconds };
}

const besideReference: Benchmark = async (context) => {
  const program = referencePath(context, 'duel');
  const vectors = readVectors('duel-endgames') as { moves: string[]; margin: number }[];
  const ours: Effort[] = [];
  const theirs: Effort[] = [];
  // Taking turns spreads any other load on the machine over both.
  for (const { moves, margin } of vectors) {
    const solved = await solveFresh(stateAfter(resolvePool('duel'), moves) as DuelState);
    if (solved.margin !== margin) throw new Error(`Found ${solved.margin}, not ${margin}, after ${moves.join(' ')}.`);
    ours.push(solved);
    const input = `${moves.join(' ')}\n`;
    theirs.push(JSON.parse(execFileSync(program, ['solve', '24'], { input, encoding: 'utf8' })) as Effort);
  }
  show(`${vectors.length} margins, all right`, describeEfforts(ours, sum));
  show('the reference', describeEfforts(theirs, sum));
};

/** The first seeded random game that passes through exactly so many legal bands. */
function randomPosition(legal: number, number: number): DuelState {
  for (const rng = new Rng(legal, number); ;) {
    const state = newState('duel');
    while (state.legalMoves().length > legal) state.play(state.randomMove(rng));
    if (state.legalMoves().length === legal) return state;
  }
}

function byLegalBands(sizes: readonly number[], positions: number, memoryMb?: number): Benchmark {
  return async () => {
    for (const legal of sizes) {
      const efforts: Effort[] = [];
      while (efforts.length < positions)
        efforts.push(await solveFresh(randomPosition(legal, efforts.length), memoryMb));
      show(`${legal} bands`, describeEfforts(efforts, median));
    }
  };
}

export const SOLVER: Record<string, Benchmark> = {
  solver: besideReference,
  'solver-growth': byLegalBands([20, 22, 24, 26, 28, 30], 3),
  'solver-reach': byLegalBands([32, 34, 36], 1, 2200),
};
