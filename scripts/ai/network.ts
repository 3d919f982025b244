// The network of bots/kernel/duel/network.ts in floating point, with what it takes to train it.
import type { Rng } from 'triangle-arena';

const WIDTH = 32;
const HIDDEN = 16;
/** The kernel's weights are in 256ths. */
const SCALE = 256;

export class Network {
  readonly #weights: Float32Array;
  readonly #gradient: Float32Array;
  readonly #mean: Float32Array;
  readonly #square: Float32Array;
  // Offsets into the weights, which start with the embeddings.
  readonly #hidden: number;
  readonly #biases: number;
  readonly #outputs: number;
  readonly #sums = new Float64Array(WIDTH);
  readonly #sumErrors = new Float64Array(WIDTH);
  readonly #units = new Float64Array(HIDDEN);
  #steps = 0;

  constructor(features: number, rng: Rng) {
    this.#hidden = WIDTH * features;
    this.#biases = this.#hidden + WIDTH * HIDDEN;
    this.#outputs = this.#biases + HIDDEN;
    const length = this.#outputs + HIDDEN;
    this.#weights = Float32Array.from({ length }, (_, index) => rng.normal() * (index < this.#hidden ? 0.03 : 0.25));
    this.#gradient = new Float32Array(length);
    this.#mean = new Float32Array(length);
    this.#square = new Float32Array(length);
  }

  /** Adds one example to the gradient, and returns its error. */
  learn(features: Uint16Array, target: number): number {
    const error = this.#estimate(features) - target;
    const weights = this.#weights;
    const gradient = this.#gradient;
    const sums = this.#sums;
    const sumErrors = this.#sumErrors.fill(0);
    for (let unit = 0; unit < HIDDEN; unit++) {
      if (this.#units[unit] <= 0) continue;
      const unitError = error * weights[this.#outputs + unit];
      gradient[this.#outputs + unit] += error * this.#units[unit];
      gradient[this.#biases + unit] += unitError;
      for (let input = 0, place = this.#hidden + unit * WIDTH; input < WIDTH; input++, place++) {
        gradient[place] += unitError * sums[input];
        sumErrors[input] += unitError * weights[place];
      }
    }
    for (let input = 0; input < WIDTH; input++) {
      if (sums[input] <= 0) continue;
      const sumError = sumErrors[input];
      for (let index = 0; index < features.length; index++) gradient[WIDTH * features[index] + input] += sumError;
    }
    return error;
  }

  /** One step of Adam (Kingma and Ba 2015) along the gradient so far. */
  step(rate: number): void {
    const [weights, gradient, mean, square] = [this.#weights, this.#gradient, this.#mean, this.#square];
    const pace = rate * Math.sqrt(1 - 0.999 ** ++this.#steps);
    for (let index = 0; index < weights.length; index++) {
      const slope = gradient[index];
      // Features that did not occur rest, which also keeps their averages clear of slow denormal numbers.
      if (slope === 0) continue;
      mean[index] += 0.1 * (slope - mean[index]);
      square[index] += 0.001 * (slope * slope - square[index]);
      weights[index] -= (pace * mean[index]) / (Math.sqrt(square[index]) + 0.01);
    }
    gradient.fill(0);
  }

  /** The kernel's layout, ending with each band feature's prior in points. */
  toBytes(priors: ArrayLike<number>): Uint8Array {
    const values = [...this.#weights, ...Array.from(priors)];
    for (let unit = 0; unit < HIDDEN; unit++) {
      for (let input = 0; input < WIDTH; input++) {
        const byPair = 2 * HIDDEN * (input >> 1) + 2 * unit + (input & 1);
        values[this.#hidden + byPair] = this.#weights[this.#hidden + unit * WIDTH + input];
      }
    }
    return new Uint8Array(Int16Array.from(values, (value) => Math.round(SCALE * value)).buffer);
  }

  #estimate(features: Uint16Array): number {
    const weights = this.#weights;
    const sums = this.#sums;
    for (let input = 0; input < WIDTH; input++) {
      let sum = 0;
      for (let index = 0; index < features.length; index++) sum += weights[WIDTH * features[index] + input];
      sums[input] = Math.max(0, sum);
    }
    let estimate = 0;
    for (let unit = 0; unit < HIDDEN; unit++) {
      let sum = weights[this.#biases + unit];
      for (let input = 0, place = this.#hidden + unit * WIDTH; input < WIDTH; input++)
        sum += sums[input] * weights[place++];
      this.#units[unit] = Math.max(0, sum);
      estimate += this.#units[unit] * weights[this.#outputs + unit];
    }
    return estimate;
  }
}
