// One fit of a pool with its errors, and the leads that follow from it.
import { dispersionOf, type Fit, padding } from './bradley-terry.ts';
import { addDifference, dot, type Matrix, sandwich, zeroMatrix } from './cholesky.ts';
import type { Census } from './passes.ts';
import { clamped } from './repetition.ts';
import { type Lead, logistic } from './scale.ts';
import type { SeatFit } from './seat-equations.ts';

/** In log odds: the variance of the gap between two seats of which nothing is known. Their imagined draw gives as much. */
const UNKNOWN_SEATS = 8;

export interface Estimate extends Pick<Fit, 'strengths'>, Pick<SeatFit, 'advantages' | 'shifts'> {
  /** Of the strengths, if the advantages were known: one, or `ThreeEstimates` of it. */
  readonly covariances: readonly Matrix[];
  readonly seatCovariance: Matrix;
}

function mean(items: readonly number[], value: (item: number) => number): number {
  return items.reduce((sum, item) => sum + value(item), 0) / items.length;
}

function settled([least, likely = least, most = least]: readonly number[]): number {
  return Math.max(0, clamped([least, likely, most]));
}

/** `dot` stays fast by seeing only one kind of array. */
function sumOfProducts(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += one[at] * other[at];
  return sum;
}

/** Each two seats get so many imagined draws that a seat has about one. */
export function seatDraws(seats: number): number {
  return (2 / seats) * dispersionOf(seats);
}

/** The sandwich estimate for the advantages, padded like that of a pair in each two seats. `worth` rounds count as one. */
export function seatCovarianceOf(
  fit: SeatFit,
  residuals: readonly Float32Array[],
  { games, log }: Census,
  worth = 1,
): Matrix {
  const seats = fit.advantages.length;
  // Where bots have few games each, their strengths take up this share of the scatter.
  const takenUp = (fit.shifts[0].length - 1) / (log.differentGames * (seats - 1));
  const meat = zeroMatrix(seats);
  for (const [seat, own] of residuals.entries()) {
    for (const [other, theirs] of residuals.slice(0, seat + 1).entries())
      meat[seat][other] = meat[other][seat] = worth * (1 + takenUp) ** 2 * sumOfProducts(own, theirs);
  }
  for (let seat = 0; seat < seats; seat++) {
    for (let other = 0; other < seat; other++) {
      const score = logistic(fit.advantages[seat] - fit.advantages[other]);
      const added = padding({ score, comparisonsPerRound: Math.max(seats, games / log.rounds), seats });
      addDifference(meat, seat, other, (2 / seats) * worth ** 2 * added);
    }
  }
  return sandwich(fit.bread, meat);
}

export function unknownSeatCovariance(seats: number): Matrix {
  return zeroMatrix(seats).map((row, seat) => row.fill(UNKNOWN_SEATS / 2, seat, seat + 1));
}

/** The sum of the advantages, each times its factor. The factors add up to 0. */
export function seatLead({ advantages, seatCovariance }: Estimate, factors: Float64Array): Lead {
  const variance = factors.reduce((sum, factor, seat) => sum + factor * dot(seatCovariance[seat], factors), 0);
  return { logit: dot(advantages, factors), variance: Math.max(0, variance) };
}

/** Any bot's lead over the mean of `origin`. `ofSeats` is what the seats were worth to it, which the lead leaves out. */
export function leadsOver(estimate: Estimate, origin: readonly number[]): (bot: number) => Lead & { ofSeats: Lead } {
  const { strengths, covariances, shifts } = estimate;
  const zero = mean(origin, (bot) => strengths[bot]);
  const withOrigin = (covariance: Matrix, bot: number): number => mean(origin, (other) => covariance[bot][other]);
  const ofOrigin = covariances.map((covariance) => mean(origin, (bot) => withOrigin(covariance, bot)));
  const shiftsOfOrigin = Float64Array.from(shifts, (row) => mean(origin, (bot) => row[bot]));
  return (bot) => {
    const variances = covariances.map(
      (covariance, at) => covariance[bot][bot] - 2 * withOrigin(covariance, bot) + ofOrigin[at],
    );
    const ofSeats = seatLead(
      estimate,
      shiftsOfOrigin.map((shift, seat) => shifts[seat][bot] - shift),
    );
    return { logit: strengths[bot] - zero, variance: settled(variances) + ofSeats.variance, ofSeats };
  };
}
