// The solver on the endgame vectors against the reference program, or its time by the number of legal bands.
//   npx tsx scripts/bench/solver.ts --yardstick DIR
//   npx tsx scripts/bench/solver.ts --legal 20,24,28 [--positions 3] [--memory 1024]
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { newState, Rng, type DuelState } from 'triangle-arena';
import { resolvePool, stateAfter } from '../../src/games/index.ts';
import { openKernel } from '../../src/lab/kernel.ts';
import { solve } from '../../src/lab/solve.ts';
import { counted } from '../../src/numerals.ts';
import { readVectors } from '../../test/support/vectors.ts';

const { values } = parseArgs({
  options: {
    yardstick: { type: 'string' },
    legal: { type: 'string' },
    positions: { type: 'string', default: '3' },
    memory: { type: 'string', default: '1024' },
  },
});

interface Effort {
  readonly nodes: number;
  readonly seconds: number;
}

function describeTotal(efforts: readonly Effort[]): string {
  const sum = (field: keyof Effort): number => efforts.reduce((total, effort) => total + effort[field], 0);
  return `${counted(sum('nodes'), 'node')}, ${sum('seconds').toFixed(2)} s`;
}

/** Each position gets a kernel of its own, as with `arena solve`. */
async function solveFresh(state: DuelState): Promise<Effort & { margin: number }> {
  const { lower, nodes, seconds } = solve(await openKernel(), state, {
    marginOnly: true,
    memoryMb: Number(values.memory),
  });
  return { margin: lower, nodes, seconds };
}

async function compare(folder: string): Promise<void> {
  const vectors = readVectors('duel-endgames') as { moves: string[]; margin: number }[];
  const ours: Effort[] = [];
  const theirs: Effort[] = [];
  // Taking turns spreads any other load on the machine over both.
  for (const { moves, margin } of vectors) {
    const solved = await solveFresh(stateAfter(resolvePool('duel'), moves) as DuelState);
    if (solved.margin !== margin) throw new Error(`Found ${solved.margin}, not ${margin}, after ${moves.join(' ')}.`);
    ours.push(solved);
    const input = `${moves.join(' ')}\n`;
    theirs.push(
      JSON.parse(execFileSync(resolve(folder, 'duel'), ['solve', '24'], { input, encoding: 'utf8' })) as Effort,
    );
  }
  console.log(
    `All ${vectors.length} margins are right.\nours: ${describeTotal(ours)}\nreference: ${describeTotal(theirs)}`,
  );
}

/** The first seeded random game that passes through exactly so many legal bands. */
function randomPosition(legal: number, number: number): DuelState {
  for (const rng = new Rng(legal, number); ;) {
    const state = newState('duel');
    while (state.legalMoves().length > legal) state.play(state.randomMove(rng));
    if (state.legalMoves().length === legal) return state;
  }
}

if (values.yardstick !== undefined) await compare(values.yardstick);
for (const legal of values.legal?.split(',').map(Number) ?? []) {
  for (let number = 0; number < Number(values.positions); number++) {
    const state = randomPosition(legal, number);
    const before = process.cpuUsage();
    const solved = await solveFresh(state);
    const { user, system } = process.cpuUsage(before);
    const processor = `${((user + system) / 1e6).toFixed(2)} s of processor time`;
    console.log(`${legal} bands, ply ${state.ply}: margin ${solved.margin}, ${describeTotal([solved])}, ${processor}`);
  }
}
