// Whether a score is higher than two others explain. If A scores q against B, and B scores r against C, then the Elo
// model expects of A against C the log odds of q plus those of r.
import { logit, logistic } from './scale.ts';

/** The mean result of independent games. */
export interface Sample {
  readonly score: number;
  readonly games: number;
}

/** A against B, and B against C. */
export type Chain = readonly [Sample, Sample];

/** Real strengths add up only roughly, so the odds may be this many times those expected. That is 191 Elo. */
const TOLERATED_ODDS = 3;
const BISECTIONS = 50;

/** With one imagined draw, so that a clean sweep means no infinite lead. */
const leadOf = ({ score, games }: Sample): number => logit((score * games + 0.5) / (games + 1));

export function expectedScore([first, second]: Chain): number {
  return logistic(leadOf(first) + leadOf(second));
}

/** The one with the most even links, since the model is least true of lopsided ones. */
export function surestChain(chains: readonly Chain[]): Chain {
  const doubt = ([first, second]: Chain): number => Math.cosh(leadOf(first)) + Math.cosh(leadOf(second));
  return chains.reduce((best, chain) => (doubt(chain) < doubt(best) ? chain : best));
}

/** The log likelihood that the sample loses if its true mean is `mean`. */
function divergence({ score, games }: Sample, mean: number): number {
  const part = (share: number, truth: number): number => (share > 0 ? share * Math.log(share / truth) : 0);
  return games * (part(score, mean) + part(1 - score, 1 - mean));
}

/**
 * The likelihood ratio of "the score is within what the chain tolerates", which is Chernoff's bound on the chance of
 * such games. The likeliest means of that kind take the same number of points from the score as they add to each link.
 */
export function chanceOfExcess(observed: Sample, chain: Chain): number {
  const samples = [observed, ...chain];
  const meansAt = (points: number): number[] =>
    samples.map(({ score, games }, at) => score + (at === 0 ? -points : points) / games);
  let low = 0;
  let high = Math.min(observed.score * observed.games, ...chain.map(({ score, games }) => (1 - score) * games));
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    const [own, first, second] = meansAt(middle).map(logit);
    if (own - first - second > Math.log(TOLERATED_ODDS)) low = middle;
    else high = middle;
  }
  return Math.exp(-meansAt(low).reduce((sum, mean, at) => sum + divergence(samples[at], mean), 0));
}
