// Trains the Triangle Duel network of the levels from nothing, by self-play, and writes bots/lib/duel-weights.bin.
// Each generation learns the values that a short search with the previous one finds, and exact ones in endgames.
import { writeFileSync } from 'node:fs';
import { newState, Rng } from 'triangle-arena';
import { DuelSolver, leadOf } from '../../bots/lib/duel-solver.ts';
import { openKernel } from '../../src/analysis/engines.ts';
import { packagePath } from '../../src/files/package.ts';
import { DuelStudent, type Example } from './duel-student.ts';

const GENERATIONS = 12;
const GAMES = 1500;
const KEPT_GENERATIONS = 4;
/** Positions with up to this many legal bands are solved. */
const EXACT = 12;

const kernel = await openKernel();
const student = new DuelStudent(kernel, new Rng(1));
const solver = new DuelSolver(kernel, 1 << 20);

function playGame(depth: number, examples: Example[]): void {
  const state = newState('duel');
  while (!state.isOver()) {
    const sight = student.look(state);
    const isExact = sight.features.length - 2 <= EXACT;
    const estimate = student.search(state, isExact ? 0 : depth);
    const value = isExact ? solver.narrow(state, leadOf(state) + estimate).lower - leadOf(state) : estimate;
    examples.push({ features: sight.features, value });
    student.playOn(state, sight);
  }
}

solver.prepare(newState('duel'));
student.applyWeights();
const recent: Example[][] = [];
for (let generation = 0; generation < GENERATIONS; generation++) {
  const progress = generation / GENERATIONS;
  const fresh: Example[] = [];
  student.beginGeneration();
  for (let game = 0; game < GAMES; game++) playGame(progress < 0.3 ? 1 + (game & 1) : 3, fresh);
  recent.push(fresh);
  const error = student.learn(recent.slice(progress < 0.3 ? -2 : -KEPT_GENERATIONS).flat(), progress);
  if (recent.length === KEPT_GENERATIONS) recent.shift();
  writeFileSync(packagePath('bots/lib/duel-weights.bin'), student.applyWeights());
  console.log(`Generation ${generation + 1} of ${GENERATIONS}: error ${error.toFixed(3)} points`);
}
