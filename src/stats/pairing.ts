// The formats whose tables depend on results. A plan is a pure function of the tally and the random numbers.
export { estimateHalfInterval, planAdaptive } from './adaptive.ts';
export { PairTally } from './pair-tally.ts';
export { widestHalfInterval } from './ratings.ts';
export { planSwiss } from './swiss.ts';

/** Enough that workers seldom wait for the last game of a generation. */
const LEAST_ROUNDS = { swiss: 8, adaptive: 32 };
/** How often the average bot plays, at the least, before the next plan. */
const LEAST_PASSES = { swiss: 1, adaptive: 4 };

/** The rounds that are planned at once. Stored runs depend on it. */
export function generationRounds(format: 'swiss' | 'adaptive', bots: number, seats: number): number {
  const tables = Math.max(1, Math.floor(bots / seats));
  return tables * Math.max(LEAST_PASSES[format], Math.ceil(LEAST_ROUNDS[format] / tables));
}
