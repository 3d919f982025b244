import { covarianceOf, fitStrengths, type Link } from './bradley-terry.ts';
import type { Matrix } from './cholesky.ts';
import { findGroups } from './groups.ts';
import type { Pair } from './pairs.ts';
import { type Census, runPass, Residuals } from './passes.ts';
import type { PoolGames } from './pool.ts';
import { clamped, Repetition, scatterOf, type Sides } from './repetition.ts';
import { type EloEstimate, eloEstimate, logistic, normalTail, rounded, widened } from './scale.ts';

/** A prior that is heavier by less than this moves no strength enough to pay for another fit and another pass. */
const REFIT_WEIGHT = 1.1;

/** Strengths in log odds, with one covariance or `ThreeEstimates` of it. */
interface Estimate {
  readonly strengths: Float64Array;
  readonly covariances: readonly Matrix[];
}

interface Lead {
  readonly logit: number;
  readonly variance: number;
}

function mean(bots: readonly number[], value: (bot: number) => number): number {
  return bots.reduce((sum, bot) => sum + value(bot), 0) / bots.length;
}

/** Any bot's lead over the mean of `origin`. */
function leadsOver({ strengths, covariances }: Estimate, origin: readonly number[]): (bot: number) => Lead {
  const zero = mean(origin, (bot) => strengths[bot]);
  const withOrigin = (covariance: Matrix, bot: number): number => mean(origin, (other) => covariance[bot][other]);
  const ofOrigin = covariances.map((covariance) => mean(origin, (bot) => withOrigin(covariance, bot)));
  return (bot) => {
    const [least, likely = least, most = least] = covariances.map((covariance, at) =>
      Math.max(0, covariance[bot][bot] - 2 * withOrigin(covariance, bot) + ofOrigin[at]),
    );
    return { logit: strengths[bot] - zero, variance: clamped([least, likely, most]) };
  };
}

/** By bot, the variance of one result in the games that say most about it. */
function variancesOf(links: readonly Link[], strengths: Float64Array): Float64Array {
  const [information, sums] = [0, 0].map(() => new Float64Array(strengths.length));
  for (const { first, second, rated } of links) {
    const score = logistic(strengths[first] - strengths[second]);
    for (const bot of [first, second]) {
      information[bot] += rated.comparisons * score * (1 - score);
      sums[bot] += rated.comparisons * (score * (1 - score)) ** 2;
    }
  }
  return sums.map((sum, bot) => sum / information[bot]);
}

/** Gives each link its `weight`. */
function weighed<Kind extends Link>(
  links: readonly Kind[],
  { count, ends, sideOfCell }: Sides,
  repetition: Repetition,
  strengths: Float64Array,
): Kind[] {
  const { weights } = repetition;
  const extra = new Map<number, number>();
  for (let round = 0, start = 0; round < ends.length; start = ends[round++]) {
    for (let cell = start; cell < ends[round] && weights[round] > 1; cell++) {
      for (let other = start; other < ends[round]; other++) {
        if (sideOfCell[cell] >= sideOfCell[other]) continue;
        const pair = sideOfCell[cell] * count + sideOfCell[other];
        extra.set(pair, (extra.get(pair) ?? 0) + weights[round] - 1);
      }
    }
  }
  const allWon = variancesOf(links, strengths).map((variance, bot) => repetition.allWonWeight(bot, variance));
  return links.map((link) => {
    const { first, second, rated } = link;
    const repeats = 1 + (extra.get(first * count + second) ?? 0) / rated.rounds;
    return { ...link, weight: Math.max(repeats, Math.min(rated.rounds, Math.max(allWon[first], allWon[second]))) };
  });
}

/**
 * The strengths of a pool, fitted twice: plainly, as if all rounds were independent, and warily. Every figure is the
 * plain one, and every interval holds both. Here a bot is its place among those with games.
 */
export class Model {
  readonly links: readonly (Link & Pick<Pair, 'games' | 'margin'>)[];
  readonly groupOf: Int32Array;
  readonly residuals: Residuals;
  readonly #plain: Estimate;
  readonly #corrected: Estimate;

  /** `played` lists the bots of `input` that have games. */
  constructor(input: PoolGames, census: Census, played: readonly number[]) {
    const seats = input.pool.rules.players;
    const placeOf = new Int32Array(input.bots.length);
    for (const [place, bot] of played.entries()) placeOf[bot] = place;
    const residualsAt = (strengths: Float64Array): Residuals =>
      runPass(input, new Residuals(census, placeOf, strengths, seats));
    const links = census.results.pairs.map(({ first, second, games, margin, rated }) => {
      return { first: placeOf[first], second: placeOf[second], games, margin, rated };
    });
    this.groupOf = findGroups(played.length, links);
    const fit = fitStrengths(links, this.groupOf, seats);
    this.residuals = residualsAt(fit.strengths);
    const { sides, byCell } = this.residuals;
    const covariance = covarianceOf(fit, links, scatterOf(sides, byCell), seats);
    this.#plain = this.#corrected = { strengths: fit.strengths, covariances: [covariance] };

    const repetition = new Repetition(census.log, sides);
    this.links = links;
    if (repetition.isAbsent) return;
    const weighedLinks = weighed<Model['links'][number]>(links, sides, repetition, fit.strengths);
    const isRefitted = weighedLinks.some(({ weight = 1 }) => weight > REFIT_WEIGHT);
    const correctedFit = isRefitted ? fitStrengths(weighedLinks, this.groupOf, seats) : fit;
    const { scatters, worths } = repetition.judge(isRefitted ? residualsAt(correctedFit.strengths).byCell : byCell);
    this.links = weighedLinks.map((link) => ({
      ...link,
      worth: Math.max(link.weight ?? 1, Math.min(worths[link.first], worths[link.second])),
    }));
    const covariances = scatters.map((scatter) => covarianceOf(correctedFit, this.links, scatter, seats));
    this.#corrected = { strengths: correctedFit.strengths, covariances };
  }

  get strengths(): Float64Array {
    return this.#plain.strengths;
  }

  /** Rates bots from the mean of `origin`, which lies at `offset` Elo. */
  scaleFrom(origin: readonly number[], offset: number): (bot: number) => EloEstimate {
    const leads = [this.#plain, this.#corrected].map((estimate) => leadsOver(estimate, origin));
    return (bot) => {
      const [plain, corrected] = leads
        .map((leadOf) => leadOf(bot))
        .map(({ logit, variance }) => eloEstimate(logit, variance, offset));
      return widened(plain, corrected);
    };
  }

  /** The likelihood that `bot` is the stronger: the nearer to a half of the two estimates. */
  superiority(bot: number, other: number): number {
    const [plain, corrected] = this.#leads(bot, other).map(({ logit, variance }) => logit / Math.sqrt(variance));
    const z = plain * corrected > 0 ? Math.sign(plain) * Math.min(Math.abs(plain), Math.abs(corrected)) : 0;
    return rounded(1 - normalTail(z), 4);
  }

  /** How many times repetition raises the variance of a pair's results. */
  designEffect({ first, second, weight = 1 }: Link): number {
    const [plain, corrected] = this.#leads(first, second);
    return Math.max(weight, corrected.variance / plain.variance);
  }

  #leads(bot: number, other: number): Lead[] {
    return [this.#plain, this.#corrected].map((estimate) => leadsOver(estimate, [other])(bot));
  }
}
