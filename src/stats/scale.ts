import { sumOf } from '../base/numerals.ts';

/** Elo points in one unit of log odds. */
export const ELO_PER_LOGIT = 400 / Math.LN10;
/** Standard errors in half a 95% interval. */
export const Z95 = 1.959964;

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logit(share: number): number {
  return Math.log(share / (1 - share));
}

/** The chance that a standard normal value exceeds `z`, within 1e-7 (Abramowitz and Stegun, 26.2.17). */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  const t = 1 / (1 + 0.2316419 * z);
  const series = t * (0.31938153 + t * (-0.356563782 + t * (1.781477937 + t * (-1.821255978 + t * 1.330274429))));
  return (series * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/**
 * The value of Student's t that is exceeded as often as a normal `z`, by the inverse of Wallace's approximation
 * (1959). From 3 degrees of freedom on it is within 2% at the 95% level, and it errs high.
 */
export function studentQuantile(z: number, freedom: number): number {
  return Math.sqrt(freedom * Math.expm1(((z * (8 * freedom + 3)) / (8 * freedom + 1)) ** 2 / freedom));
}

/** Never gives -0, and a value on a half rounds one way whatever noise is in its last bits. */
export function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals + 1e-6) / 10 ** decimals + 0;
}

/** An Elo figure with its 95% interval. */
export interface EloEstimate {
  readonly elo: number;
  readonly low: number;
  readonly high: number;
}

/** A difference in log odds. */
export interface Lead {
  readonly logit: number;
  readonly variance: number;
}

/** The interval is rounded outwards, so it never shrinks to nothing. */
function eloEstimate({ logit, variance }: Lead, offset: number): EloEstimate {
  const elo = rounded(logit * ELO_PER_LOGIT + offset, 2);
  const half = Math.ceil(100 * Z95 * ELO_PER_LOGIT * Math.sqrt(variance)) / 100;
  return { elo, low: rounded(elo - half, 2), high: rounded(elo + half, 2) };
}

/** The first of several estimates of one lead, with an interval that holds those of all. */
export function eloOfLeads(leads: readonly Lead[], offset = 0): EloEstimate {
  return leads
    .map((lead) => eloEstimate(lead, offset))
    .reduce(({ elo, low, high }, other) => ({ elo, low: Math.min(low, other.low), high: Math.max(high, other.high) }));
}

/** The likelihood that a lead of so many standard errors is truly one. */
export function superiorityOf(z: number): number {
  return rounded(1 - normalTail(z), 4);
}

/** The points that a seat takes from another: 1, a half or 0. */
export function pointsAgainst(rank: number, otherRank: number): number {
  // From sign bits, since a branch on a game's result is mispredicted half the time.
  return (1 + ((rank - otherRank) >>> 31) - ((otherRank - rank) >>> 31)) * 0.5;
}

/** The mean result that a lead in Elo gives. */
export function scoreOfElo(elo: number): number {
  return logistic(elo / ELO_PER_LOGIT);
}

export function eloOfShare(score: number): number {
  return ELO_PER_LOGIT * logit(score);
}

/** The standard errors that a normal value exceeds with this chance. */
export function normalQuantile(chance: number): number {
  let [low, high] = [-10, 10];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    if (normalTail(middle) > chance) low = middle;
    else high = middle;
  }
  return high;
}

/** Widens a 95% interval, so that as many as `count` of them all hold with that chance (Bonferroni). */
export function widened({ elo, low, high }: EloEstimate, count = 1): EloEstimate {
  const more = count === 1 ? 0 : normalQuantile(normalTail(Z95) / count) / Z95 - 1;
  return { elo, low: low - more * (elo - low), high: high + more * (high - elo) };
}

/** The sum of estimates, each times its weight. Unless they `areIndependent`, they may all err the same way. */
export function sumOfLeads(leads: readonly EloEstimate[], areIndependent: boolean, weights?: number[]): EloEstimate {
  const elo = sumOf(leads.map((lead, at) => (weights?.[at] ?? 1) * lead.elo));
  const reach = (end: 'low' | 'high'): number => {
    const errors = leads.map((lead, at) => (weights?.[at] ?? 1) * Math.abs(lead[end] - lead.elo));
    return areIndependent ? Math.hypot(...errors) : sumOf(errors);
  };
  return { elo: rounded(elo, 2), low: rounded(elo - reach('low'), 2), high: rounded(elo + reach('high'), 2) };
}
