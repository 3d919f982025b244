// Trains the Triangle Duel network of `strongest` from nothing, and writes bots/lib/swept-weights.bin.
// It learns exact values wherever a quick sweep reaches, and those of its own search earlier in the game.
import { readFileSync, writeFileSync } from 'node:fs';
import { duelGeometry, newState, Rng, type DuelState } from 'triangle-arena';
import { layoutOf, linesOf, offsetIn, openKernel, pointsOf, Sweeper } from '../../src/analysis/engines.ts';
import { packagePath } from '../../src/files/package.ts';
import { DuelStudent, type Example } from './duel-student.ts';

const SWEEPS = 2000;
/** About 28 legal bands. */
const SWEEP_BYTES = 96 << 20;
/** From each swept position so many games are played on. Most stop early, since searches seldom judge small positions. */
const LINES = 48;
const WHOLE_LINES = 4;
const FEWEST_BANDS = 12;
const GENERATIONS = 16;
const GAMES = 500;
const DEPTH = 3;
const KEPT_GENERATIONS = 4;

const student = new DuelStudent(await openKernel(), new Rng(1));
const sweeper = await Sweeper.load(readFileSync(packagePath('bots/lib/sweep.wasm')));

/** Plays until a sweep reaches the position. */
function playOpening(onPosition: (state: DuelState, features: Uint16Array) => void = () => {}): DuelState {
  const state = newState('duel');
  while (state.ply < 14 || layoutOf(linesOf(state.key())).blockBytes > SWEEP_BYTES) {
    const sight = student.look(state);
    onPosition(state, sight.features);
    student.playOn(state, sight);
  }
  return state;
}

function sweptExamples(root: DuelState): Example[] {
  const layout = layoutOf(linesOf(root.key()));
  sweeper.prepare(layout);
  sweeper.sweep(0);
  const examples = new Map<number, Example>();
  for (let line = 0; line < LINES; line++) {
    const state = root.clone();
    while (state.legalMoves().length > (line < WHOLE_LINES ? 0 : FEWEST_BANDS)) {
      const sight = student.look(state);
      const left = duelGeometry.triangles.length - state.score(0) - state.score(1);
      const value = 2 * pointsOf(sweeper.block[offsetIn(layout, state.key())]) - left;
      examples.set(state.key(), { features: sight.features, value });
      student.playOn(state, sight);
    }
  }
  return [...examples.values()];
}

function searchedExamples(): Example[] {
  const examples: Example[] = [];
  for (let game = 0; game < GAMES; game++)
    playOpening((state, features) => examples.push({ features, value: student.search(state, DEPTH) }));
  return examples;
}

student.applyWeights();
const exact: Example[][] = [];
const searched: Example[][] = [];
for (let generation = 0; generation < GENERATIONS; generation++) {
  student.beginGeneration();
  for (let sweep = 0; sweep < SWEEPS / GENERATIONS; sweep++) exact.push(sweptExamples(playOpening()));
  searched.push(searchedExamples());
  const examples = [...exact, ...searched.slice(-KEPT_GENERATIONS)].flat();
  const error = student.learn(examples, generation / GENERATIONS);
  writeFileSync(packagePath('bots/lib/swept-weights.bin'), student.applyWeights());
  console.log(
    `Generation ${generation + 1} of ${GENERATIONS}: ${examples.length} positions, error ${error.toFixed(3)} points`,
  );
}
