import {
  addDifference,
  factor,
  inverse,
  type Matrix,
  sandwich,
  solve,
  varianceOfDifference,
  zeroMatrix,
} from './cholesky.ts';
import type { RoundSums } from './pairs.ts';
import { logistic } from './scale.ts';
import { SeatEquations, type SeatEvidence, type SeatFit } from './seat-equations.ts';

/** The results of bot `first` against bot `second`. */
export interface Link {
  readonly first: number;
  readonly second: number;
  readonly rated: RoundSums;
  /**
   * For an estimate that is corrected for repetition: how many rounds its imagined draws weigh.
   * At least as many as its average round has copies.
   */
  readonly weight?: number;
  /** How many of its rounds are worth one, which is at least that. The imagined rounds of the variance weigh as much. */
  readonly worth?: number;
}

export interface Fit {
  /** In log odds, with a mean of 0 in each group. */
  readonly strengths: Float64Array;
  /** The inverse of the information matrix, which holds for differences within a group. */
  readonly bread: Matrix;
  /** By link: its share in fixing the ratings, from 0 to 1. */
  readonly leverages: Float64Array;
  /** Only where the seats are fitted too. The bread and the leverages take them as known. */
  readonly seats?: SeatFit;
  /** Results that contradict each other wildly may settle on no advantages. */
  readonly isSettled: boolean;
}

const MAX_STEPS = 200;
const LONGEST_STEP = 8;
const LONGEST_SEAT_STEP = 2;
/** In log odds, the step at which each fit stops. */
const ROUGH = 1e-3;
const EXACT = 1e-7;
/** The advantages approach theirs more slowly, and need less. */
const SEAT_STEP_SHARE = 0.01;
/** Imagined rounds of ordinary variance for each rating: they keep intervals honest when rounds are few or alike. */
const IMAGINED_ROUNDS = 2;
/** The variance that stands for upsets not seen yet, in a pair with a perfect score. */
const UNSEEN_UPSETS = 0.5;

/** How many times the comparisons from one game of even bots vary more than independent ones would. */
export function dispersionOf(seats: number): number {
  return (seats + 1) / 3;
}

/** What `padding` needs to know about one score. */
interface Evidence {
  readonly score: number;
  readonly comparisonsPerRound: number;
  readonly seats: number;
}

/** What is added to the scatter of the rounds behind one estimate, so that it is never too small or zero. */
export function padding({ score, comparisonsPerRound, seats }: Evidence): number {
  const dispersion = dispersionOf(seats);
  const variance = score * (1 - score);
  return (
    dispersion * (IMAGINED_ROUNDS * comparisonsPerRound * variance + UNSEEN_UPSETS * dispersion * (1 - 4 * variance))
  );
}

/**
 * Maximum likelihood with about one imagined draw for each bot. A first fit spreads these draws evenly, the second
 * by leverage. That is a step of Firth's bias reduction: draws between distant bots would squeeze the scale.
 * Without `evidence` of the seats, every pair must have shared them evenly.
 */
export function fitStrengths(links: readonly Link[], groupOf: Int32Array, seats: number, evidence?: SeatEvidence): Fit {
  const opponents = new Int32Array(groupOf.length);
  for (const { first, second } of links) {
    opponents[first]++;
    opponents[second]++;
  }
  const even = Float64Array.from(
    links,
    (link) => 1 - (1 - 1 / opponents[link.first]) * (1 - 1 / opponents[link.second]),
  );
  const fitWith = (shares: Float64Array, start: Float64Array, advantages: Float64Array, tolerance: number): Fit => {
    const draws = shares.map((share, index) => share * dispersionOf(seats) * (links[index].weight ?? 1));
    return maximize({ links, draws, groupOf, evidence }, start, advantages, tolerance);
  };
  const rough = fitWith(even, new Float64Array(groupOf.length), new Float64Array(seats), ROUGH);
  return fitWith(rough.leverages, rough.strengths, rough.seats?.advantages ?? new Float64Array(seats), EXACT);
}

/** The sandwich estimate. `scatter` sums, over rounds, the outer product of each bot's points above expectation. */
export function covarianceOf(fit: Fit, links: readonly Link[], scatter: Matrix, seats: number): Matrix {
  for (const [index, { first, second, rated, worth = 1 }] of links.entries()) {
    const score = logistic(fit.strengths[first] - fit.strengths[second]);
    const added = padding({ score, comparisonsPerRound: rated.comparisons / rated.rounds, seats });
    addDifference(scatter, first, second, fit.leverages[index] * worth ** 2 * added);
  }
  return sandwich(fit.bread, scatter);
}

interface Problem {
  readonly links: readonly Link[];
  /** By link, its imagined draws. */
  readonly draws: Float64Array;
  readonly groupOf: Int32Array;
  readonly evidence: SeatEvidence | undefined;
}

/** Newton's method, with long steps halved until the likelihood rises. */
function maximize(
  { links, draws, groupOf, evidence }: Problem,
  strengths: Float64Array,
  advantages: Float64Array,
  tolerance: number,
): Fit {
  const weights = new Float64Array(links.length);
  for (let steps = 0; ; steps++) {
    const gradient = new Float64Array(strengths.length);
    const information = centering(groupOf);
    const equations = evidence && new SeatEquations(evidence, advantages, strengths.length);
    for (let index = 0; index < links.length; index++) {
      const { first, second, rated } = links[index];
      const score = logistic(strengths[first] - strengths[second]);
      const comparisons = rated.comparisons + draws[index];
      const seated = equations?.addLink(index, first, second, score, draws[index] / rated.comparisons);
      const surprise = seated ? seated.surprise : rated.points + draws[index] / 2 - comparisons * score;
      gradient[first] += surprise;
      gradient[second] -= surprise;
      weights[index] = seated ? seated.weight : comparisons * score * (1 - score);
      addDifference(information, first, second, weights[index]);
    }
    const factored = factor(information);
    const step = solve(factored, gradient);
    const { step: seatStep = new Float64Array(advantages.length), fit: seats } = equations?.solve(factored, step) ?? {};
    const seatLength = Math.max(...seatStep) - Math.min(...seatStep);
    const length = links.reduce((most, { first, second }) => Math.max(most, Math.abs(step[first] - step[second])), 0);
    if (Math.max(length, SEAT_STEP_SHARE * seatLength) < tolerance || steps === MAX_STEPS) {
      const bread = inverse(factored);
      const leverages = weights.map(
        (weight, i) => weight * varianceOfDifference(bread, links[i].first, links[i].second),
      );
      return { strengths, bread, leverages, seats, isSettled: steps < MAX_STEPS };
    }
    const from = strengths;
    const moved = (scale: number): Float64Array => from.map((strength, bot) => strength + scale * step[bot]);
    let scale = Math.min(1, LONGEST_STEP / length, LONGEST_SEAT_STEP / seatLength);
    // A step that moves no pair by more than 1 always gains, since it changes no curvature by more than a factor e.
    const before = length > 1 ? logLikelihood(links, draws, from) : 0;
    while (scale * length > 1 && logLikelihood(links, draws, moved(scale)) < before) scale /= 2;
    strengths = moved(scale);
    advantages = advantages.map((advantage, seat) => advantage + scale * seatStep[seat]);
  }
}

/** Results fix only differences within a group; starting the information from this matrix holds each mean still. */
function centering(groupOf: Int32Array): Matrix {
  const matrix = zeroMatrix(groupOf.length);
  for (const [bot, row] of matrix.entries()) {
    for (let other = 0; other < row.length; other++) if (groupOf[bot] === groupOf[other]) row[other] = 1;
  }
  return matrix;
}

function logLikelihood(links: readonly Link[], draws: Float64Array, strengths: Float64Array): number {
  return links.reduce((sum, { first, second, rated }, index) => {
    const lead = strengths[first] - strengths[second];
    const logNormalizer = Math.max(lead, 0) + Math.log1p(Math.exp(-Math.abs(lead)));
    return sum + (rated.points + draws[index] / 2) * lead - (rated.comparisons + draws[index]) * logNormalizer;
  }, 0);
}
