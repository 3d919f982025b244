import type { Rng } from '../games/rng.ts';
import { covarianceOf, dispersionOf, fitStrengths } from './bradley-terry.ts';
import { addDifference, factor, inverse, type Matrix, varianceOfDifference, zeroMatrix } from './cholesky.ts';
import { findGroups } from './groups.ts';
import { forEachPair, type PairTally } from './pair-tally.ts';
import { ELO_PER_LOGIT, logistic, Z95 } from './scale.ts';

/** In log odds: what is assumed of a bot before its first game. */
const PRIOR_DEVIATION = 3;
/** Tables drawn for each one that is played; a quarter of them seat the bot with the widest interval. */
const CANDIDATES = 8;
/** Strengths are shaken by this many standard errors, so that a bot's luck hardly bears on whom it meets. */
export const BLUR = 3;
/** One table in this many seats the bot that has played least, lest a bot that never scores take all the games. */
const FAIR_TURN = 8;
/** A high power of the variances, summed, stands in for the largest of them. */
const WORTH_POWER = 16;
/** Keeps every table possible, however far apart its bots are. */
const LEAST_EVENNESS = 1e-9;
/** Makes the estimate err low. */
const ESTIMATE_MARGIN = 0.8;

/** Picks each table as the best of a random few, as if the tables before it had been played. */
export function planAdaptive(tally: PairTally, seats: number, rounds: number, rng: Rng): number[][] {
  const forecast = new Forecast(tally, seats, rng);
  const played = tally.roundsPlayed();
  const bots = rng.shuffle([...played.keys()]);
  const withLargest = (value: (bot: number) => number): number =>
    bots.reduce((best, bot) => (value(bot) > value(best) ? bot : best));
  const tableOf = (bot: number): number[] => drawTable(forecast.evenness, bot, seats, rng);
  const bestTable = (): number[] => {
    const widest = withLargest((bot) => forecast.variance(bot));
    const tables = Array.from({ length: CANDIDATES }, (_, at) => tableOf(at % 4 === 0 ? widest : rng.pick(bots)));
    const gains = tables.map((table) => forecast.gain(table));
    return tables[gains.indexOf(Math.max(...gains))];
  };

  return Array.from({ length: rounds }, (_, round) => {
    const table = round % FAIR_TURN === FAIR_TURN - 1 ? tableOf(withLargest((bot) => -played[bot])) : bestTable();
    forecast.play(table);
    for (const bot of table) played[bot]++;
    return table;
  });
}

/**
 * A figure in Elo a little below `widestHalfInterval` of the same games without an anchor, at a cost that does not
 * grow with them. While it is above the precision wanted, the full ratings need not be computed.
 */
export function estimateHalfInterval(tally: PairTally, seats: number): number {
  const { bots, pairs } = tally;
  const groupOf = findGroups(bots, pairs);
  if (groupOf.some((group) => group > 0)) return Infinity;
  const fit = fitStrengths(pairs, groupOf, seats);
  const scatter = zeroMatrix(bots);
  for (const { first, second, rated } of pairs) {
    const score = logistic(fit.strengths[first] - fit.strengths[second]);
    addDifference(scatter, first, second, dispersionOf(seats) * rated.scatter(score));
  }
  const variances = covarianceOf(fit, pairs, scatter, seats).map((row, bot) => row[bot]);
  return ESTIMATE_MARGIN * Z95 * ELO_PER_LOGIT * Math.sqrt(Math.max(...variances));
}

/**
 * `first` with others from the whole field, each as likely as its games with `first` are even. Drawing neighbours
 * in the standings instead would let lucky bots meet only each other, so that their luck is never undone.
 */
export function drawTable(evenness: Matrix, first: number, seats: number, rng: Rng): number[] {
  const table = [first];
  const weights = evenness[first].slice();
  for (;;) {
    let left = rng.float() * weights.reduce((sum, weight) => sum + weight);
    let next = -1;
    for (let bot = 0; bot < weights.length && left >= 0; bot++) {
      if (weights[bot] > 0) next = bot;
      left -= weights[bot];
    }
    if (table.push(next) === seats) return table;
    weights[next] = 0;
  }
}

/** By pair, the variance of one game's result; 0 for a bot and itself. */
export function evennessOf(strengths: Float64Array): Matrix {
  return Array.from(strengths, (own, bot) =>
    strengths
      .map((other) => Math.max(LEAST_EVENNESS, logistic(own - other) * logistic(other - own)))
      .fill(0, bot, bot + 1),
  );
}

/** The covariance that the ratings, measured from their mean, will have after the tables planned so far. */
class Forecast {
  readonly evenness: Matrix;
  readonly #seats: number;
  readonly #covariance: Matrix;
  /** By bot: how much a drop in its variance is worth. The widest intervals count most, since they end the run. */
  readonly #worth: Float64Array;

  constructor({ bots, pairs }: PairTally, seats: number, rng: Rng) {
    this.#seats = seats;
    const fit = fitStrengths(pairs, findGroups(bots, pairs), seats);
    // The bread holds the variance of the mean too, which is set and not measured.
    const variances = Float64Array.from(fit.bread, (row, bot) => Math.max(0, row[bot] - 1 / bots ** 2));
    const error = Math.sqrt(dispersionOf(seats) * variances.sort()[bots >> 1]);
    const strengths = fit.strengths.map((strength) => strength + BLUR * error * rng.normal());
    this.evenness = evennessOf(strengths);
    const information = zeroMatrix(bots).map((row, bot) => row.fill(PRIOR_DEVIATION ** -2, bot, bot + 1));
    for (const { first, second, rated } of pairs) {
      addDifference(information, first, second, rated.rounds * this.#roundInformation(first, second));
    }
    // Games say nothing of the mean, so its variance is still the prior's.
    const varianceOfMean = PRIOR_DEVIATION ** 2 / bots;
    this.#covariance = inverse(factor(information)).map((row) => row.map((cell) => cell - varianceOfMean));
    this.#worth = new Float64Array(bots);
    this.#updateWorth();
  }

  variance(bot: number): number {
    return this.#covariance[bot][bot];
  }

  gain(table: readonly number[]): number {
    const worth = this.#worth;
    let gain = 0;
    forEachPair(table, (bot, other) => {
      const own = this.#covariance[bot];
      const theirs = this.#covariance[other];
      let drop = 0;
      for (let i = 0; i < worth.length; i++) drop += worth[i] * (own[i] - theirs[i]) * (own[i] - theirs[i]);
      gain += drop * this.#shrinkage(bot, other);
    });
    return gain;
  }

  /** Each pair is a Sherman-Morrison update. */
  play(table: readonly number[]): void {
    const covariance = this.#covariance;
    forEachPair(table, (bot, other) => {
      const shrinkage = this.#shrinkage(bot, other);
      const difference = covariance[bot].map((cell, i) => cell - covariance[other][i]);
      for (let i = 0; i < difference.length; i++) {
        const row = covariance[i];
        const scale = shrinkage * difference[i];
        for (let j = 0; j < row.length; j++) row[j] -= scale * difference[j];
      }
    });
    this.#updateWorth();
  }

  #roundInformation(bot: number, other: number): number {
    return (this.#seats * this.evenness[bot][other]) / dispersionOf(this.#seats);
  }

  #shrinkage(bot: number, other: number): number {
    const information = this.#roundInformation(bot, other);
    return information / (1 + information * varianceOfDifference(this.#covariance, bot, other));
  }

  #updateWorth(): void {
    for (let bot = 0; bot < this.#worth.length; bot++) this.#worth[bot] = this.variance(bot) ** WORTH_POWER;
  }
}
