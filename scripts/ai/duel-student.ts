import type { DuelState, Move, Rng } from 'triangle-arena';
import { Budget } from '../../bots/lib/budget.ts';
import type { Kernel } from '../../bots/lib/kernel.ts';
import { Network } from './network.ts';

const BATCH = 256;
/** Searches meet many positions that follow a bad move, so the games need them too. */
const RANDOM_MOVES = 0.25;
const RANDOM_PLIES = 4;

export interface Example {
  readonly features: Uint16Array;
  /** The margin that the mover will still gain. */
  readonly value: number;
}

export interface Sight {
  readonly features: Uint16Array;
  /** The move that the network likes best. */
  readonly favourite: Move;
}

/** A Triangle Duel network in training, and the kernel that searches with it. */
export class DuelStudent {
  readonly #kernel: Kernel;
  readonly #rng: Rng;
  readonly #network: Network;
  /** By a band's feature: how far its moves fell short of the best, and how many they were. */
  readonly #regrets: Float64Array;
  readonly #sightings: Float64Array;

  constructor(kernel: Kernel, rng: Rng) {
    const { calls } = (this.#kernel = kernel);
    this.#rng = rng;
    this.#network = new Network(calls.FEATURES.value as number, rng);
    this.#regrets = new Float64Array(calls.BAND_FEATURES.value as number);
    this.#sightings = this.#regrets.slice();
    kernel.start(new Budget(Infinity), 1 << 30);
    calls.tuneDuelSearch(1, 0, 1, 0, 16);
  }

  /** From now on the kernel searches with what was learned. Returns those weights. */
  applyWeights(): Uint8Array {
    const priors = this.#regrets.map((regret, feature) => -(regret + 1) / (this.#sightings[feature] + 1));
    const weights = this.#network.toBytes(priors);
    this.#kernel.setWeights(weights);
    return weights;
  }

  beginGeneration(): void {
    this.#kernel.calls.resetDuelSearch(1e5);
    this.#regrets.fill(0);
    this.#sightings.fill(0);
  }

  search(state: DuelState, depth: number): number {
    return this.#kernel.calls.searchDuel(state.key(), depth, -Infinity, Infinity);
  }

  /** Also records how far each band's feature falls short of the favourite. */
  look(state: DuelState): Sight {
    const { calls } = this.#kernel;
    const entries = this.#kernel.view(Int32Array, calls.LISTS, calls.duelFeatures(state.key())).slice();
    const moves = state.legalMoves();
    const values = moves.map((move) => this.#valueAfter(state, move));
    const best = Math.max(...values);
    const listed = entries.subarray(0, -2).map((entry) => entry & 63);
    listed.forEach((move, index) => {
      // The kernel lists one move for all coins, under a number of its own.
      const place = moves.includes(move) ? moves.indexOf(move) : moves.findIndex((band) => !listed.includes(band));
      this.#regrets[entries[index] >> 8] += best - values[place];
      this.#sightings[entries[index] >> 8]++;
    });
    return { features: new Uint16Array(entries.map((entry) => entry >> 8)), favourite: moves[values.indexOf(best)] };
  }

  playOn(state: DuelState, { favourite }: Sight): void {
    const rng = this.#rng;
    state.play(state.ply < RANDOM_PLIES || rng.float() < RANDOM_MOVES ? state.randomMove(rng) : favourite);
  }

  /** One pass, at a rate that falls as `progress` goes from 0 to 1. Returns the root of the mean squared error. */
  learn(examples: Example[], progress: number): number {
    const rate = 0.004 * (1 - progress) ** 1.5 + 0.0001;
    let squares = 0;
    this.#rng.shuffle(examples).forEach(({ features, value }, index) => {
      squares += this.#network.learn(features, value) ** 2;
      if (index % BATCH === BATCH - 1) this.#network.step(rate);
    });
    return Math.sqrt(squares / examples.length);
  }

  #valueAfter(state: DuelState, move: Move): number {
    const gain = state.gain(move);
    state.play(move);
    const value = gain - this.search(state, 0);
    state.undo();
    return value;
  }
}
