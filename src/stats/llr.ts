// The log-likelihood ratio of the generalised SPRT. Cell i of K counts the rounds with a score of i / (K - 1).
import { ELO_PER_LOGIT, scoreOfElo } from './scale.ts';

export interface Hypotheses {
  readonly elo0: number;
  readonly elo1: number;
  readonly model: 'normalized' | 'logistic';
}

/** Keeps every score possible. */
const EMPTY_CELL = 0.001;
const NORMALIZED_STEPS = 10;
const ROOT_STEPS = 100;
/** A sum this small beside its terms is rounding noise. */
const ROUNDING = 8 * Number.EPSILON;

export interface Evidence {
  readonly llr: number;
  /** The sum of the squares of what each round adds to it. */
  readonly information: number;
}

export function evidenceOf(
  counts: readonly number[],
  { elo0, elo1, model }: Hypotheses,
  gamesPerRound: number,
): Evidence {
  const cells = counts.map((count) => count || EMPTY_CELL);
  const total = cells.reduce((sum, count) => sum + count);
  const observed = cells.map((count) => count / total);
  const scores = cells.map((_, cell) => cell / (cells.length - 1));
  const likeliest = (elo: number): number[] =>
    model === 'logistic'
      ? withMean(observed, scores, scoreOfElo(elo))
      : withTValue(observed, scores, (elo / (2 * ELO_PER_LOGIT)) * Math.sqrt(gamesPerRound));
  const under0 = likeliest(elo0);
  const under1 = likeliest(elo1);
  const sumOf = (power: number): number =>
    cells.reduce((sum, count, cell) => sum + count * Math.log(under1[cell] / under0[cell]) ** power, 0);
  return { llr: sumOf(1), information: sumOf(2) };
}

/** What repetition takes from the evidence. */
export interface Discount {
  /** This many rounds are worth one, since they are copies of each other. */
  readonly weight: number;
  /** The score varies this many times more than that of independent rounds. */
  readonly designEffect: number;
  /** How many openings of equal size the rounds amount to. */
  readonly openings: number;
}

/**
 * An LLR cannot exceed half the square of the score's distance, in standard errors, from the hypothesis that it speaks
 * against. Nor can it exceed what winning or losing every opening would say against that one. Neither binds for
 * independent rounds, and together they hold a few openings in check.
 */
export function discountedLlr({ llr, information }: Evidence, discount: Discount, { elo0, elo1 }: Hypotheses): number {
  const { weight, designEffect, openings } = discount;
  const byDistance =
    information > 0 ? (Math.abs(llr) + information / 2) ** 2 / (2 * information * designEffect) : Infinity;
  const byAllWon = -openings * Math.log(scoreOfElo(llr > 0 ? elo0 : -elo1));
  return Math.sign(llr) * Math.min(Math.abs(llr) / weight, byDistance, byAllWon);
}

function withMean(observed: readonly number[], scores: readonly number[], mean: number): number[] {
  return likeliestWithZeroMean(
    observed,
    scores.map((score) => score - mean),
  );
}

/** The likeliest distribution whose mean lies `t` of its own deviations above a half, by repeated linearisation. */
function withTValue(observed: readonly number[], scores: readonly number[], t: number): number[] {
  let current = observed.map(() => 1 / observed.length);
  for (let step = 0; step < NORMALIZED_STEPS; step++) {
    const mean = current.reduce((sum, chance, cell) => sum + chance * scores[cell], 0);
    const variance = current.reduce((sum, chance, cell) => sum + chance * (scores[cell] - mean) ** 2, 0);
    const scale = (t * Math.sqrt(variance)) / 2;
    const values = scores.map((score) => score - 0.5 - scale * (1 + (score - mean) ** 2 / variance));
    // Counts that sit almost wholly in one cell can leave the linearisation without a solution.
    if (!values.some((value) => value > 0) || !values.some((value) => value < 0)) break;
    const next = likeliestWithZeroMean(observed, values);
    const isSettled = next.every((chance, cell) => Math.abs(chance - current[cell]) < 1e-9);
    current = next;
    if (isSettled) break;
  }
  return current;
}

/**
 * The likeliest distribution under which `values`, of both signs, have a mean of 0. It is p / (1 + xz) for the root
 * x of the falling function sum pz / (1 + xz), found by Newton's method inside a shrinking bracket.
 */
function likeliestWithZeroMean(observed: readonly number[], values: readonly number[]): number[] {
  // No chance exceeds 1, which keeps the root this far from the poles.
  let low = -Infinity;
  let high = Infinity;
  for (let cell = 0; cell < values.length; cell++) {
    const limit = (Math.max(observed[cell], 4 * Number.EPSILON) - 1) / values[cell];
    if (values[cell] > 0) low = Math.max(low, limit);
    else if (values[cell] < 0) high = Math.min(high, limit);
  }
  let x = 0;
  for (let step = 0; step < ROOT_STEPS; step++) {
    let sum = 0;
    let magnitude = 0;
    let slope = 0;
    for (let cell = 0; cell < values.length; cell++) {
      const term = values[cell] / (1 + x * values[cell]);
      sum += observed[cell] * term;
      magnitude += observed[cell] * Math.abs(term);
      slope += observed[cell] * term * term;
    }
    if (sum > 0) low = x;
    else high = x;
    const newton = x + sum / slope;
    if (Math.abs(sum) <= ROUNDING * magnitude || Math.abs(newton - x) <= Number.EPSILON * Math.abs(x)) break;
    x = newton > low && newton < high ? newton : (low + high) / 2;
  }
  return observed.map((chance, cell) => chance / (1 + x * values[cell]));
}
