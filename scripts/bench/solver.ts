// The solver's search and its sweep beside those of the reference program, and how far the sweep reaches.
import { execFileSync } from 'node:child_process';
import { newState, Rng, type DuelState } from 'triangle-arena';
import { openKernel } from '../../src/analysis/engines.ts';
import { solve } from '../../src/analysis/solve.ts';
import type { Solved } from '../../src/analysis/solve-positions.ts';
import { counted } from '../../src/base/numerals.ts';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { readVectors } from '../../test/support/vectors.ts';
import { arena, startArena } from '../lib/arena.ts';
import { medians, rounded, show, type Benchmark } from './figures.ts';
import { referencePath } from './reference.ts';
import { usageOf } from './usage.ts';

interface Effort {
  readonly nodes: number;
  readonly seconds: number;
}

function describeEfforts(efforts: readonly Effort[]): string {
  const [nodes, seconds] = (['nodes', 'seconds'] as const).map((field) => sum(efforts.map((each) => each[field])));
  return `${counted(nodes, 'node')}, ${seconds.toFixed(2)} s`;
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Each position gets a kernel of its own, as with `arena solve`. */
async function solveFresh(state: DuelState): Promise<Effort & { margin: number }> {
  const { lower, nodes, seconds } = solve(await openKernel(), state, { marginOnly: true });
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
  show(`${vectors.length} margins, all right`, describeEfforts(ours));
  show('the reference', describeEfforts(theirs));
};

/** The first seeded random game that passes through exactly so many legal bands. */
function randomPosition(legal: number, number: number): DuelState {
  for (const rng = new Rng(legal, number); ;) {
    const state = newState('duel');
    while (state.legalMoves().length > legal) state.play(state.randomMove(rng));
    if (state.legalMoves().length === legal) return state;
  }
}

const movesOf = (state: DuelState): string => state.history.map((move) => state.formatMove(move)).join(' ');

async function solveByCommand(
  folder: string,
  moves: string,
  flags = '',
): Promise<{ solved: Solved & { margin: number }; seconds: number; peakMb: number }> {
  const running = startArena(folder, `solve --json ${flags}`.trim(), '--moves', moves);
  const { seconds, peakMb } = await usageOf(running);
  return { solved: JSON.parse((await running.ended).stdout) as Solved & { margin: number }, seconds, peakMb };
}

/** Whole commands, ours with all best moves. */
const sweep: Benchmark = async (context) => {
  for (const legal of [30, 32]) {
    const [ours, theirs] = [[], []] as number[][];
    for (let number = 0; number < 3; number++) {
      const moves = movesOf(randomPosition(legal, number));
      const { solved, seconds } = await solveByCommand(context.folder, moves);
      const startMs = performance.now();
      const answer = execFileSync(referencePath(context, 'duel'), ['sweep'], { input: `${moves}\n`, encoding: 'utf8' });
      theirs.push((performance.now() - startMs) / 1000);
      ours.push(seconds);
      if ((JSON.parse(answer) as { margin: number }).margin !== solved.margin)
        throw new Error(`The margins differ after ${moves}.`);
    }
    const ratio = sum(ours) / sum(theirs);
    const figure = `${rounded(sum(ours))} s, ${rounded(ratio)} times the reference's ${rounded(sum(theirs))} s`;
    show(`three positions of ${legal} bands`, figure, { text: '1.5', isMet: ratio <= 1.5 });
  }
};

const reach: Benchmark = async ({ folder }) => {
  for (const [legal, mostSeconds] of [
    [36, 120],
    [38, 600],
  ]) {
    const { solved, seconds, peakMb } = await solveByCommand(
      folder,
      movesOf(randomPosition(legal, 0)),
      '--memory 16000',
    );
    const figure = `${solved.nodes.toExponential(1)} positions, ${rounded(seconds)} s, ${rounded(peakMb)} MB`;
    show(`${legal} bands`, figure, { text: `${mostSeconds} s`, isMet: seconds <= mostSeconds });
  }
};

/** `analyze --run` on one thread and on two. */
const analyze: Benchmark = async ({ folder }) => {
  await arena(folder, 'run greedy level3 --games 1000 --seed 1');
  const printed = new Set<string>();
  const secondsOn = (workers: number) => async (): Promise<number> => {
    const { stdout, seconds } = await arena(folder, `analyze --run 1 --json --workers ${workers}`);
    if (printed.add(stdout).size > 1) throw new Error('The analysis depends on the number of threads.');
    return seconds;
  };
  const [one, two] = await medians(3, [secondsOn(1), secondsOn(2)]);
  show('1,000 endgames', `${rounded(two)} s on two threads, ${rounded(one)} s on one`);
};

export const SOLVER: Record<string, Benchmark> = { solver: besideReference, sweep, 'solver-reach': reach, analyze };
