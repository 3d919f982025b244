import { dispersionOf, padding } from './bradley-terry.ts';
import { UNSEEN_ROUNDS } from './mean.ts';
import { repetitionOfPairs } from './pair-repetition.ts';
import { RoundSums } from './pairs.ts';
import { allWonWeight, clamped, Repetition } from './repetition.ts';
import { logit, type EloEstimate, eloOfLeads, type Lead, Z95 } from './scale.ts';

/** One side's points out of its comparisons, by round. With several sides, by cell. */
export interface RoundScores {
  readonly points: ArrayLike<number>;
  readonly comparisons: ArrayLike<number>;
}

interface Prior {
  readonly score: number;
  /** Of the points, for a unit of log odds. */
  readonly slope: number;
  readonly added: number;
}

export function sumsOf({ points, comparisons }: RoundScores): RoundSums {
  const sums = new RoundSums();
  for (let round = 0; round < points.length; round++) sums.addRound(points[round], comparisons[round]);
  return sums;
}

/** The score with its imagined draws. `weight` is that of a `Link`. */
function priorOf(sums: RoundSums, seats: number, weight = 1): Prior {
  const draws = weight * dispersionOf(seats);
  const comparisons = sums.comparisons + draws;
  const score = (Math.min(Math.max(sums.points, 0), sums.comparisons) + draws / 2) / comparisons;
  const comparisonsPerRound = sums.rounds > 0 ? sums.comparisons / sums.rounds : draws;
  return { score, slope: comparisons * score * (1 - score), added: padding({ score, comparisonsPerRound, seats }) };
}

function leadOf({ score, slope }: Prior, scatter: number): Lead {
  return { logit: logit(score), variance: scatter / slope ** 2 };
}

function plainLead(sums: RoundSums, seats: number): Lead {
  const prior = priorOf(sums, seats);
  return leadOf(prior, sums.scatter(prior.score) + prior.added);
}

/** The sum of the squares of (points - score * comparisons), allowing for repetition at `z` standard errors. */
export function correctedScatter(
  { points, comparisons }: RoundScores,
  repetition: Repetition,
  score: number,
  z = Z95,
): { scatter: number; worth: number } {
  const residuals = new Float32Array(points.length);
  for (let round = 0; round < points.length; round++) residuals[round] = points[round] - score * comparisons[round];
  const { scatters, worths } = repetition.judge(residuals, z);
  const [least, likely, most] = scatters.map(([[scatter]]) => scatter);
  return { scatter: clamped([least, likely, most]), worth: worths[0] };
}

/** The Elo difference behind the score of independent rounds, with the prior and the interval of a pool of two bots. */
export function eloOfScore(sums: RoundSums, seats: number): EloEstimate {
  return eloOfLeads([plainLead(sums, seats)]);
}

/** Half of all independent rounds end even. Beyond this share, most have cancelled through shared luck. */
export const MOSTLY_EVEN = 2 / 3;

/** Rounds that cancel say little about the others, of which a few unseen ones may be lost or won outright. */
function scatterWithRareSlips({ points, comparisons }: RoundScores, sums: RoundSums): number {
  let even = 0;
  for (let round = 0; round < points.length; round++) if (2 * points[round] === comparisons[round]) even++;
  if (even <= MOSTLY_EVEN * sums.rounds) return 0;
  const outright = sums.comparisons / sums.rounds / 2;
  return sums.scatter(sums.points / sums.comparisons) + ((UNSEEN_ROUNDS * outright) / Z95) ** 2;
}

/** The same figure for any rounds. Repetition only widens the interval. */
export function eloOfRounds(
  scores: RoundScores,
  repetition: Repetition,
  seats: number,
  sharesLuck = false,
): EloEstimate {
  const sums = sumsOf(scores);
  const plain = [plainLead(sums, seats)];
  if (sharesLuck) plain.push(leadOf(priorOf(sums, seats), scatterWithRareSlips(scores, sums)));
  if (repetition.isAbsent) return eloOfLeads(plain);
  const { log, sides } = repetition;
  const { ease } = repetitionOfPairs(log, sides, scores, [0.5]);
  const eased = ease ? new Repetition(log, sides, ease) : repetition;
  const { score } = priorOf(sums, seats);
  const weight = Math.max(eased.meanWeights[0], allWonWeight(eased.meanOpeningRounds[0], score * (1 - score)));
  const prior = priorOf(sums, seats, weight);
  const { scatter, worth } = correctedScatter(scores, eased, prior.score);
  return eloOfLeads([...plain, leadOf(prior, scatter + Math.max(weight, worth) ** 2 * prior.added)]);
}

/** How many times the score varies more than that of independent rounds would, at `z` standard errors. */
export function designEffect(scores: RoundScores, repetition: Repetition, seats: number, z: number): number {
  if (repetition.isAbsent) return 1;
  const sums = sumsOf(scores);
  const { score, added } = priorOf(sums, seats);
  const corrected = correctedScatter(scores, repetition, score, z).scatter + repetition.meanWeights[0] ** 2 * added;
  return Math.max(1, corrected / (sums.scatter(score) + added));
}
