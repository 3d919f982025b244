/** A position: for each move its features, side by side, and its share of the search. */
export interface Choice {
  readonly features: Uint16Array;
  readonly shares: Float32Array;
}

const RATE = 0.06;
/** Keeps the first step of a rare feature small. */
const FIRST_SQUARE = 0.5;

/** A policy that adds one weight for each feature of a move, trained by AdaGrad (Duchi, Hazan and Singer 2011). */
export class Softmax {
  readonly weights: Float32Array;
  readonly #squares: Float32Array;
  readonly #gradient: Float32Array;

  /** `first` gives the first features their weights to start from. */
  constructor(features: number, first: Float32Array) {
    this.weights = new Float32Array(features);
    this.weights.set(first);
    this.#squares = new Float32Array(features).fill(FIRST_SQUARE);
    this.#gradient = new Float32Array(features);
  }

  /** Takes one step, and returns the cross entropy before it. */
  learn({ features, shares }: Choice): number {
    const [weights, squares, gradient] = [this.weights, this.#squares, this.#gradient];
    const stride = features.length / shares.length;
    const odds = shares.map((_, move) => {
      let sum = 0;
      for (let at = move * stride; at < (move + 1) * stride; at++) sum += weights[features[at]];
      return Math.exp(sum);
    });
    const total = odds.reduce((sum, each) => sum + each);
    let entropy = 0;
    for (let move = 0; move < shares.length; move++) {
      if (shares[move] > 0) entropy -= shares[move] * Math.log(odds[move] / total);
      const error = odds[move] / total - shares[move];
      for (let at = move * stride; at < (move + 1) * stride; at++) gradient[features[at]] += error;
    }
    for (let move = 0; move < shares.length; move++) {
      for (let at = move * stride; at < (move + 1) * stride; at++) {
        const [feature, slope] = [features[at], gradient[features[at]]];
        if (slope === 0) continue;
        squares[feature] += slope * slope;
        weights[feature] -= (RATE * slope) / Math.sqrt(squares[feature]);
        gradient[feature] = 0;
      }
    }
    return entropy;
  }
}
