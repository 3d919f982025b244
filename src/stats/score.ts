import { dispersionOf, padding } from './bradley-terry.ts';
import type { RoundSums } from './pairs.ts';
import { type EloEstimate, eloEstimate } from './scale.ts';

/** The Elo difference behind one score, with the prior and the interval that a pool of two bots would get. */
export function eloOfScore(sums: RoundSums, seats: number): EloEstimate {
  const draws = dispersionOf(seats);
  const comparisons = sums.comparisons + draws;
  const score = (Math.min(Math.max(sums.points, 0), sums.comparisons) + draws / 2) / comparisons;
  const comparisonsPerRound = sums.rounds > 0 ? sums.comparisons / sums.rounds : draws;
  const scatter = sums.scatter(score) + padding({ score, comparisonsPerRound, seats });
  return eloEstimate(Math.log(score / (1 - score)), scatter / (comparisons * score * (1 - score)) ** 2);
}
