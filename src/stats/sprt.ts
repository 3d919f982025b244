import { InputError, unknownName } from '../base/errors.ts';
import { evidenceOf, type Hypotheses } from './llr.ts';
import { RoundSums } from './pairs.ts';
import type { EloEstimate } from './scale.ts';
import { eloOfScore } from './score.ts';

export interface SprtSettings extends Hypotheses {
  /** The chance to pass a candidate at `elo0`. */
  readonly alpha: number;
  /** The chance to fail a candidate at `elo1`. */
  readonly beta: number;
}

export interface LimitedSprt extends SprtSettings {
  /** The test ends here, unless the bots have made the same moves so far: a few more such games may be a pass. */
  readonly gameLimit?: number;
}

/** `elo`, `low` and `high` are the candidate's lead in ordinary Elo, whatever the model. */
export interface SprtStatus extends EloEstimate {
  /** With what repetition takes from it, so it may be nearer to 0 than that of `counts` alone. */
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  /** What to conclude if no more games come. */
  readonly verdict: 'pass' | 'fail' | 'inconclusive';
  /** Whether the test wants no more games. */
  readonly finished: boolean;
  /** Why more games are no cure for an inconclusive test. `duplicates` means that its openings are used up. */
  readonly reason: null | 'identical' | 'duplicates' | 'forfeits';
  /** All rounds by the candidate's score, from worst to best. */
  readonly counts: readonly number[];
  readonly games: number;
  /** Whole rounds. */
  readonly rounds: number;
  /** As in the ratings. */
  readonly openings: number;
  readonly differentGames: number;
  /** Rounds with nothing but repeats of earlier games. */
  readonly duplicateRounds: number;
  /** Rounds whose games all had the same moves. */
  readonly identicalRounds: number;
  readonly forfeits: { readonly candidate: number; readonly baseline: number };
}

export const SPRT_MODELS = ['normalized', 'logistic'] as const;
const MAX_CELLS = 1001;
const MAX_COUNT = 1e12;

/** The largest bound, either side of 0. The normalized model has no solution a little past it. */
export function sprtEloLimit(model: SprtSettings['model'], players: number): number {
  return model === 'logistic' ? 2000 : 10 * Math.floor(29 / Math.sqrt(Math.max(2, players)));
}

/** A round has as many games as `players`. */
export function checkSprtSettings({ elo0, elo1, alpha, beta, model }: SprtSettings, players: number): void {
  if (!SPRT_MODELS.includes(model)) throw unknownName('model', model, SPRT_MODELS);
  const limit = sprtEloLimit(model, players);
  for (const [name, elo] of Object.entries({ elo0, elo1 })) {
    if (Math.abs(elo) <= limit) continue;
    const scope = model === 'logistic' ? '' : ` with rounds of ${players} games`;
    const advice = model === 'logistic' ? '' : ' The logistic model takes wider bounds.';
    throw new InputError(`The ${model} model takes ${name} from -${limit} to ${limit}${scope}, not ${elo}.${advice}`);
  }
  if (elo0 >= elo1) throw new InputError(`elo0 must be less than elo1, but they are ${elo0} and ${elo1}.`);
  for (const [name, chance] of Object.entries({ alpha, beta })) {
    if (!(chance > 0 && chance < 1)) throw new InputError(`${name} must be above 0 and below 1, not ${chance}.`);
  }
  if (alpha + beta >= 1)
    throw new InputError(`alpha and beta must add up to less than 1, but they are ${alpha} and ${beta}.`);
}

/** Without `players`, K counts are taken as rounds of (K - 1) / 2 games between two seats. */
export function sprtOfCounts(counts: readonly number[], settings: SprtSettings, players?: number): SprtStatus {
  const cells = counts.length;
  if (players !== undefined && cells !== cellsFor(players)) {
    throw new InputError(
      `${players} players need ${cellsFor(players)} counts, from the worst round to the best, not ${cells}.`,
    );
  }
  if (cells < 3 || cells > MAX_CELLS || cells % 2 === 0) {
    throw new InputError(`Give an odd number of counts from 3 to ${MAX_CELLS} (5 for pairs of games), not ${cells}.`);
  }
  const bad = counts.findIndex((count) => !Number.isInteger(count) || count < 0 || count > MAX_COUNT);
  if (bad >= 0) throw new InputError(`Count ${bad + 1} must be a whole number from 0 to 10^12, not ${counts[bad]}.`);
  const gamesPerRound = players ?? (cells - 1) / 2;
  checkSprtSettings(settings, gamesPerRound);

  const sums = new RoundSums();
  for (const [halfPoints, count] of counts.entries()) sums.addRound(halfPoints / 2, (cells - 1) / 2, count);
  const { llr } = evidenceOf(counts, settings, gamesPerRound);
  const verdict = sums.rounds === 0 ? 'inconclusive' : verdictOf(llr, settings);
  return {
    llr,
    ...thresholdsOf(settings),
    verdict,
    finished: verdict !== 'inconclusive',
    reason: null,
    counts: [...counts],
    games: sums.rounds * gamesPerRound,
    rounds: sums.rounds,
    openings: sums.rounds,
    differentGames: sums.rounds * gamesPerRound,
    duplicateRounds: 0,
    identicalRounds: 0,
    forfeits: { candidate: 0, baseline: 0 },
    ...eloOfScore(sums, players ?? 2),
  };
}

export function cellsFor(players: number): number {
  return 2 * players * (players - 1) + 1;
}

export function thresholdsOf({ alpha, beta }: SprtSettings): { lower: number; upper: number } {
  return { lower: Math.log(beta) - Math.log1p(-alpha), upper: Math.log1p(-beta) - Math.log(alpha) };
}

export function verdictOf(llr: number, settings: SprtSettings): SprtStatus['verdict'] {
  const { lower, upper } = thresholdsOf(settings);
  if (llr >= upper) return 'pass';
  return llr <= lower ? 'fail' : 'inconclusive';
}
