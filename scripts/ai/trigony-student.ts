import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rng, TrigonyState } from 'triangle-arena';
import { LearnedSearch, type LearnedExports } from '../../bots/lib/learned-search.ts';
import { packagePath } from '../../src/files/package.ts';

/** What bots/kernel/learned/training.ts adds; each is explained where it is defined. */
interface TrainingExports
  extends
    LearnedExports,
    Record<
      'LAYER_SCORES' | 'TARGET_SCORES' | 'TARGET_POLICY' | 'FINAL_OWNERS' | 'GRADIENT' | 'LOSSES' | 'WEIGHT_COUNT',
      WebAssembly.Global
    > {
  transposeWeights(): void;
  learn(wait: number): void;
}

export interface Lesson {
  /** The empty board. */
  readonly board: TrigonyState;
  readonly owners: Int8Array;
  readonly finalOwners: Int8Array;
  readonly turn: number;
  /** By area, its share of the search. */
  readonly policy: Float32Array;
  /** Whether the search thought little of the move that was played. What followed then says nothing of this position. */
  readonly isDetour: boolean;
  /** The final points of the chains, by seat and layer. `setTargets` writes them. */
  readonly scores: Float32Array;
}

export const LAYERS = 4;
const FIRST_WEIGHTS = 0.03;
/** The weights that play are a mean over about so many steps, which is less noisy than the last. */
const AVERAGED_STEPS = 300;

/** Trigony's network in training. */
export class TrigonyStudent {
  readonly #search: LearnedSearch;
  readonly #calls: TrainingExports;
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  /** The sums since it was last emptied: of the value's squared errors, and of the policy's divergence. */
  readonly losses: Float64Array;
  readonly #average: Float32Array;
  readonly #mean: Float64Array;
  readonly #square: Float64Array;
  #steps = 0;

  private constructor(search: LearnedSearch, rng: Rng) {
    this.#search = search;
    const calls = (this.#calls = search.calls as TrainingExports);
    const count = calls.WEIGHT_COUNT.value as number;
    this.weights = this.#floats(calls.WEIGHTS, count);
    this.gradient = this.#floats(calls.GRADIENT, count);
    this.losses = new Float64Array(calls.memory.buffer, calls.LOSSES.value as number, 2);
    for (let index = 0; index < count; index++) this.weights[index] = FIRST_WEIGHTS * rng.normal();
    this.#average = this.weights.slice();
    this.#mean = new Float64Array(count);
    this.#square = new Float64Array(count);
    calls.transposeWeights();
  }

  /** Compiles its kernel into `folder`. */
  static async compile(folder: string, rng: Rng): Promise<TrigonyStudent> {
    const file = join(folder, 'training.wasm');
    const config = packagePath('bots/kernel/learned/training.asconfig.json');
    const compiler = packagePath('node_modules/assemblyscript/bin/asc.js');
    // The compiler is WebAssembly itself, and to optimise it would take longer than its work.
    execFileSync(process.execPath, ['--liftoff-only', compiler, '--config', config, '--outFile', file]);
    return new TrigonyStudent(await LearnedSearch.load(readFileSync(file), new Uint8Array()), rng);
  }

  /**
   * A position is to be worth what the network makes of the next ones, each counting `reach` times as much as the one
   * before it (TD(λ), after Sutton 1988). That is far less noisy than the game's result.
   */
  setTargets(game: readonly Lesson[], reach: number): void {
    const calls = this.#calls;
    const estimates = this.#floats(calls.LAYER_SCORES, game[0].scores.length);
    calls.forgetViews();
    let later: Float32Array | undefined;
    for (const { board, owners, turn, isDetour, scores } of game.toReversed()) {
      this.#search.setTrigony(board, owners, turn);
      calls.restart();
      calls.estimate(turn);
      scores.set(isDetour || !later ? estimates : later);
      later = scores.map((score, index) => reach * score + (1 - reach) * estimates[index]);
    }
  }

  /** Adds to the gradient the lesson as it is seen by the seat that must wait so many turns. */
  learn({ board, owners, finalOwners, turn, policy, scores }: Lesson, wait: number): void {
    const calls = this.#calls;
    this.#search.setTrigony(board, owners, turn);
    this.#floats(calls.TARGET_SCORES, scores.length).set(scores);
    this.#floats(calls.TARGET_POLICY, policy.length).set(policy);
    new Int8Array(calls.memory.buffer, calls.FINAL_OWNERS.value as number).set(finalOwners);
    calls.learn(wait);
  }

  /** One step of Adam (Kingma and Ba 2015) along the gradient so far. */
  step(rate: number): void {
    const [{ weights, gradient }, mean, square, average] = [this, this.#mean, this.#square, this.#average];
    const pace = rate * Math.sqrt(1 - 0.999 ** ++this.#steps);
    for (let index = 0; index < weights.length; index++) {
      const slope = gradient[index];
      if (slope !== 0) {
        mean[index] += 0.1 * (slope - mean[index]);
        square[index] += 0.001 * (slope * slope - square[index]);
        weights[index] -= (pace * mean[index]) / (Math.sqrt(square[index]) + 1e-4);
      }
      average[index] += (weights[index] - average[index]) / AVERAGED_STEPS;
    }
    gradient.fill(0);
    this.#calls.transposeWeights();
  }

  toBytes(): Uint8Array {
    return new Uint8Array(this.#average.slice().buffer);
  }

  #floats(address: WebAssembly.Global, length: number): Float32Array {
    return new Float32Array(this.#calls.memory.buffer, address.value as number, length);
  }
}
