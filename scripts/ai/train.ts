// Trains the Triangle Duel network from nothing, by self-play, and writes bots/lib/duel-weights.bin.
// Each generation learns the values that a short search with the previous one finds, and exact ones in endgames.
import { writeFileSync } from 'node:fs';
import { newState, Rng, type DuelState, type Move } from 'triangle-arena';
import { Budget } from '../../bots/lib/budget.ts';
import { DuelSolver, leadOf } from '../../bots/lib/duel-solver.ts';
import { openKernel } from '../../src/analysis/engines.ts';
import { packagePath } from '../../src/files/package.ts';
import { Network } from './network.ts';

const GENERATIONS = 12;
const GAMES = 1500;
const KEPT_GENERATIONS = 4;
const BATCH = 256;
/** Positions with up to this many legal bands are solved. */
const EXACT = 12;
/** Searches meet many positions that follow a bad move, so the games need them too. */
const RANDOM_MOVES = 0.25;

interface Example {
  readonly features: Uint16Array;
  readonly value: number;
}

const rng = new Rng(1);
const kernel = await openKernel();
const { calls } = kernel;
const network = new Network(calls.FEATURES.value as number, rng);
const solver = new DuelSolver(kernel, 1 << 20);
const regrets = new Float64Array(calls.BAND_FEATURES.value as number);
const sightings = regrets.slice();

function search(state: DuelState, depth: number): number {
  return calls.searchDuel(state.key(), depth, -Infinity, Infinity);
}

function valueAfter(state: DuelState, move: Move): number {
  const gain = state.gain(move);
  state.play(move);
  const value = gain - search(state, 0);
  state.undo();
  return value;
}

/** The move that the network likes best. Also records how far each feature falls short of it. */
function judgeMoves(state: DuelState, entries: Int32Array): Move {
  const moves = state.legalMoves();
  const values = moves.map((move) => valueAfter(state, move));
  const best = Math.max(...values);
  const listed = entries.subarray(0, -2).map((entry) => entry & 63);
  listed.forEach((move, index) => {
    // The kernel lists one move for all coins, under a number of its own.
    const place = moves.includes(move) ? moves.indexOf(move) : moves.findIndex((band) => !listed.includes(band));
    regrets[entries[index] >> 8] += best - values[place];
    sightings[entries[index] >> 8]++;
  });
  return moves[values.indexOf(best)];
}

function playGame(depth: number, examples: Example[]): void {
  const state = newState('duel');
  while (!state.isOver()) {
    const count = calls.duelFeatures(state.key());
    const entries = kernel.view(Int32Array, calls.LISTS, count).slice();
    const favourite = judgeMoves(state, entries);
    const isExact = count - 2 <= EXACT;
    const estimate = search(state, isExact ? 0 : depth);
    const value = isExact ? solver.narrow(state, leadOf(state) + estimate).lower - leadOf(state) : estimate;
    examples.push({ features: new Uint16Array(entries.map((entry) => entry >> 8)), value });
    state.play(state.ply < 4 || rng.float() < RANDOM_MOVES ? state.randomMove(rng) : favourite);
  }
}

function weights(): Uint8Array {
  return network.toBytes(regrets.map((regret, feature) => -(regret + 1) / (sightings[feature] + 1)));
}

/** Returns the root of the mean squared error, in points. */
function learn(examples: Example[], rate: number): number {
  let squares = 0;
  rng.shuffle(examples).forEach(({ features, value }, index) => {
    squares += network.learn(features, value) ** 2;
    if (index % BATCH === BATCH - 1) network.step(rate);
  });
  return Math.sqrt(squares / examples.length);
}

kernel.start(new Budget(Infinity), 1 << 30);
calls.tuneDuelSearch(1, 0, 1, 0, 16);
solver.prepare(newState('duel'));
kernel.setWeights(weights());
const recent: Example[][] = [];
for (let generation = 0; generation < GENERATIONS; generation++) {
  const progress = generation / GENERATIONS;
  const fresh: Example[] = [];
  calls.resetDuelSearch(1e5);
  regrets.fill(0);
  sightings.fill(0);
  for (let game = 0; game < GAMES; game++) playGame(progress < 0.3 ? 1 + (game & 1) : 3, fresh);
  recent.push(fresh);
  const error = learn(
    recent.slice(progress < 0.3 ? -2 : -KEPT_GENERATIONS).flat(),
    0.004 * (1 - progress) ** 1.5 + 0.0001,
  );
  if (recent.length === KEPT_GENERATIONS) recent.shift();
  kernel.setWeights(weights());
  writeFileSync(packagePath('bots/lib/duel-weights.bin'), weights());
  console.log(`Generation ${generation + 1} of ${GENERATIONS}: error ${error.toFixed(3)} points`);
}
