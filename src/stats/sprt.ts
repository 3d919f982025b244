import { InputError, unknownName } from '../errors.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { gameKey, GameSet } from './duplicates.ts';
import { type Hypotheses, logLikelihoodRatio } from './llr.ts';
import { RoundSums } from './pairs.ts';
import { type EloEstimate, pointsAgainst } from './scale.ts';
import { eloOfScore } from './score.ts';

export interface SprtSettings extends Hypotheses {
  /** The chance to pass a candidate at `elo0`. */
  readonly alpha: number;
  /** The chance to fail a candidate at `elo1`. */
  readonly beta: number;
}

/** `elo`, `low` and `high` are the candidate's lead in ordinary Elo, whatever the model. */
export interface SprtStatus extends EloEstimate {
  readonly llr: number;
  readonly lower: number;
  readonly upper: number;
  /** What to conclude if no more games come. */
  readonly verdict: 'pass' | 'fail' | 'inconclusive';
  /** Whether the test wants no more games. */
  readonly finished: boolean;
  /** Why it finished without a verdict. */
  readonly reason: null | 'identical' | 'duplicates';
  /** Rounds by the candidate's score, from worst to best, without duplicate rounds. */
  readonly counts: readonly number[];
  readonly games: number;
  /** Whole rounds, duplicates too. */
  readonly rounds: number;
  readonly duplicateRounds: number;
  /** Rounds whose games all had the same moves. */
  readonly identicalRounds: number;
}

export interface SprtPoint {
  readonly games: number;
  readonly llr: number;
}

export const SPRT_MODELS = ['normalized', 'logistic'] as const;
/** Bots that differ in 3% of their rounds get through this many alike once in twenty tests. */
const IDENTICAL_ROUNDS = 100;
export const DUPLICATE_ROUNDS_IN_A_ROW = 200;
const MAX_CELLS = 1001;
const MAX_COUNT = 1e12;
/** The LLR is checked after each round at first, and later when the rounds have grown by one part in this many. */
const CHECK_SPACING = 512;
const PATH_POINTS = 1000;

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
  const llr = logLikelihoodRatio(counts, settings, gamesPerRound);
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
    duplicateRounds: 0,
    identicalRounds: 0,
    ...eloOfScore(sums, players ?? 2),
  };
}

/** Entry 0 is the candidate and takes one seat of each game. A round is `players` consecutive games. */
export class SequentialTest {
  readonly #settings: SprtSettings;
  readonly #players: number;
  readonly #counts: number[];
  readonly #seen = new GameSet();
  readonly #round = { halfPoints: 0, isNew: false, fingerprint: 0, isIdentical: true };
  #games = 0;
  #rounds = 0;
  #duplicateRounds = 0;
  #duplicatesInARow = 0;
  #identicalRounds = 0;
  #nextCheck = 1;
  #finished = false;
  #reason: SprtStatus['reason'] = null;
  #path: SprtPoint[] = [];
  #pathSpacing = 1;

  constructor(settings: SprtSettings, players: number) {
    checkSprtSettings(settings, players);
    this.#settings = settings;
    this.#players = players;
    this.#counts = Array.from({ length: cellsFor(players) }, () => 0);
  }

  /** Takes games in order until the test finishes, and returns how many it took. */
  add(outcomes: Outcomes): number {
    let game = 0;
    while (game < outcomes.games && !this.#finished) this.#addGame(outcomes, game++);
    return game;
  }

  /** The same as `status.finished`, at no cost. */
  get finished(): boolean {
    return this.#finished;
  }

  get status(): SprtStatus {
    const status = sprtOfCounts(this.#counts, this.#settings, this.#players);
    return {
      ...status,
      verdict: this.#reason !== null || this.#allIdentical ? 'inconclusive' : status.verdict,
      finished: this.#finished,
      reason: this.#reason,
      games: this.#games,
      rounds: this.#rounds,
      duplicateRounds: this.#duplicateRounds,
      identicalRounds: this.#identicalRounds,
    };
  }

  /** The LLR over time, up to the present game. */
  get path(): readonly SprtPoint[] {
    return [...this.#path.filter(({ games }) => games < this.#games), { games: this.#games, llr: this.#llr() }];
  }

  get #allIdentical(): boolean {
    return this.#identicalRounds === this.#rounds;
  }

  #llr(): number {
    return logLikelihoodRatio(this.#counts, this.#settings, this.#players);
  }

  #addGame(outcomes: Outcomes, game: number): void {
    const { entries, ranks, fingerprints } = outcomes;
    const round = this.#round;
    const start = game * this.#players;
    const end = start + this.#players;
    let candidate = start;
    for (let cell = start; cell < end; cell++) if (entries[cell] === 0) candidate = cell;
    for (let cell = start; cell < end; cell++) {
      if (cell !== candidate) round.halfPoints += 2 * pointsAgainst(ranks[candidate], ranks[cell]);
    }
    if (this.#seen.add(gameKey(outcomes, game))) round.isNew = true;
    if (this.#games % this.#players === 0) round.fingerprint = fingerprints[game];
    else if (round.fingerprint !== fingerprints[game]) round.isIdentical = false;
    if (++this.#games % this.#players === 0) this.#endRound();
  }

  #endRound(): void {
    const round = this.#round;
    this.#rounds++;
    if (round.isIdentical) this.#identicalRounds++;
    if (round.isNew) this.#counts[round.halfPoints]++;
    else this.#duplicateRounds++;
    this.#duplicatesInARow = round.isNew ? 0 : this.#duplicatesInARow + 1;
    round.halfPoints = 0;
    round.isNew = false;
    round.isIdentical = true;

    if (this.#rounds === this.#nextCheck) this.#check();
    if (this.#finished) return;
    if (this.#allIdentical && this.#rounds === IDENTICAL_ROUNDS) this.#reason = 'identical';
    if (this.#duplicatesInARow === DUPLICATE_ROUNDS_IN_A_ROW) this.#reason = 'duplicates';
    this.#finished = this.#reason !== null;
  }

  #check(): void {
    const llr = this.#llr();
    // Rounds that are all identical are all drawn, which would fail the candidate without saying why.
    this.#finished = !this.#allIdentical && verdictOf(llr, this.#settings) !== 'inconclusive';
    this.#nextCheck += Math.ceil(this.#rounds / CHECK_SPACING);
    if (this.#games < (this.#path.at(-1)?.games ?? 0) + this.#pathSpacing) return;
    this.#path.push({ games: this.#games, llr });
    if (this.#path.length < PATH_POINTS) return;
    this.#path = this.#path.filter((_, index) => index % 2 === 0);
    this.#pathSpacing = this.#games / this.#path.length;
  }
}

function cellsFor(players: number): number {
  return 2 * players * (players - 1) + 1;
}

function thresholdsOf({ alpha, beta }: SprtSettings): { lower: number; upper: number } {
  return { lower: Math.log(beta) - Math.log1p(-alpha), upper: Math.log1p(-beta) - Math.log(alpha) };
}

function verdictOf(llr: number, settings: SprtSettings): SprtStatus['verdict'] {
  const { lower, upper } = thresholdsOf(settings);
  if (llr >= upper) return 'pass';
  return llr <= lower ? 'fail' : 'inconclusive';
}
