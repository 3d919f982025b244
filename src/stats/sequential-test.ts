import type { Outcomes } from '../match/outcomes.ts';
import { HeadToHead } from './head-to-head.ts';
import { type Discount, discountedLlr, evidenceOf } from './llr.ts';
import { designEffect, MOSTLY_EVEN } from './score.ts';
import {
  cellsFor,
  checkSprtSettings,
  type LimitedSprt,
  sprtEloLimit,
  type SprtSettings,
  type SprtStatus,
  thresholdsOf,
  verdictOf,
} from './sprt.ts';

export interface SprtPoint {
  readonly games: number;
  readonly llr: number;
}

type Judgement = Pick<SprtStatus, 'verdict' | 'reason' | 'finished'>;
type Scoring = 'played' | 'worst';

/** Bots that differ in 3% of their rounds get through this many alike once in twenty tests. */
const IDENTICAL_ROUNDS = 100;
/**
 * The openings are used up after `rounds` repeats in a row. They are also once as many rounds have reused an opening,
 * and `worth` rounds are worth one: nine tenths of the uncertainty then comes from the choice of openings.
 */
const USED_UP = { rounds: 200, worth: 10 };
/** The LLR is checked after each round at first, and later when the rounds have grown by one part in this many. */
const CHECK_SPACING = 512;
/** The same for the discount, which takes time in the number of rounds. It is also renewed before any verdict. */
const REVIEW_SPACING = 8;
/** Where most rounds cancel, a logistic test rests on a handful, and would err 6.4% of the time for 5%. This divides its LLR. */
const FEW_ROUNDS_DISCOUNT = 1.1;
/**
 * Normalized bounds then stand for little Elo, and a real gain lies far beyond them. So a bound that is so many `times`
 * as far may pass the test too. Its LLR gets a `handicap`, which keeps the false passes that it adds to an eighth of alpha.
 */
const FAR_BOUND = { times: 3, handicap: Math.log(8) };
const PATH_POINTS = 1000;
const UNDECIDED: Judgement = { verdict: 'inconclusive', reason: null, finished: false };

/** Entry 0 is the candidate and takes one seat of each game. A round is `players` consecutive games. */
export class SequentialTest {
  readonly #settings: LimitedSprt;
  readonly #players: number;
  readonly #acceptsForfeits: boolean;
  readonly #sharesLuck: boolean;
  readonly #rounds: HeadToHead;
  readonly #counts: Record<Scoring, number[]>;
  #discounts: Record<Scoring, Discount>;
  #firstFingerprint = 0;
  #isRoundIdentical = true;
  #identicalRounds = 0;
  #duplicateRounds = 0;
  #duplicatesInARow = 0;
  #nextCheck = 1;
  #nextReview = 1;
  #judgement = UNDECIDED;
  #path: SprtPoint[] = [];
  #pathSpacing = 1;

  /** Unless it `acceptsForfeits`, a pass must stand with every game that the baseline forfeited taken as its win. */
  constructor(settings: LimitedSprt, players: number, acceptsForfeits = false, sharesLuck = false) {
    checkSprtSettings(settings, players);
    this.#settings = settings;
    this.#players = players;
    this.#acceptsForfeits = acceptsForfeits;
    this.#sharesLuck = sharesLuck;
    this.#rounds = new HeadToHead(0, players);
    const empty = Array.from({ length: cellsFor(players) }, () => 0);
    this.#counts = { played: empty, worst: [...empty] };
    this.#discounts = this.#review();
  }

  /** Takes games in order until the test finishes, and returns how many it took. */
  add(outcomes: Outcomes): number {
    let game = 0;
    while (game < outcomes.games && !this.finished) this.#addGame(outcomes, game++);
    return game;
  }

  get finished(): boolean {
    return this.#judgement.finished;
  }

  /** Whether the games of each whole round so far had the same moves. */
  get isAllIdentical(): boolean {
    return this.#identicalRounds === this.#rounds.log.rounds;
  }

  /** Cheap enough for a progress line, where `status` takes time in the number of rounds. */
  get progress(): Pick<SprtStatus, 'llr' | 'lower' | 'upper'> {
    return { llr: this.#llr('played', this.#discounts), ...thresholdsOf(this.#settings) };
  }

  get status(): SprtStatus {
    const { log, games, forfeits } = this.#rounds;
    const discounts = this.#review();
    return {
      llr: this.#llr('played', discounts),
      ...thresholdsOf(this.#settings),
      ...(this.finished ? this.#judgement : { ...this.#judge(discounts), finished: false }),
      counts: [...this.#counts.played],
      games,
      rounds: log.rounds,
      openings: log.openings,
      differentGames: log.differentGames,
      duplicateRounds: this.#duplicateRounds,
      identicalRounds: this.#identicalRounds,
      forfeits: { candidate: forfeits.own, baseline: forfeits.opponent },
      ...this.#rounds.lead('played', this.#sharesLuck),
    };
  }

  /** The LLR over time, up to the present game. */
  get path(): readonly SprtPoint[] {
    const { games, llr } = this.status;
    return [...this.#path.filter((point) => point.games < games), { games, llr }];
  }

  #addGame(outcomes: Outcomes, game: number): void {
    const fingerprint = outcomes.fingerprints[game];
    if (this.#rounds.games % this.#players === 0) this.#firstFingerprint = fingerprint;
    else if (fingerprint !== this.#firstFingerprint) this.#isRoundIdentical = false;
    if (this.#rounds.addGame(outcomes, game)) this.#endRound();
  }

  #endRound(): void {
    const { log, wasRepeat } = this.#rounds;
    this.#counts.played[2 * this.#rounds.scores('played').points[log.rounds - 1]]++;
    this.#counts.worst[2 * this.#rounds.scores('worst').points[log.rounds - 1]]++;
    if (this.#isRoundIdentical) this.#identicalRounds++;
    this.#isRoundIdentical = true;
    if (wasRepeat) this.#duplicateRounds++;
    this.#duplicatesInARow = wasRepeat ? this.#duplicatesInARow + 1 : 0;

    if (log.rounds === this.#nextCheck) this.#check();
    if (log.rounds === IDENTICAL_ROUNDS && this.#isBlind) this.#giveUp('identical');
    if (this.#duplicatesInARow === USED_UP.rounds) this.#giveUp('duplicates');
    if (this.#rounds.games >= (this.#settings.gameLimit ?? Infinity) && !this.isAllIdentical) this.#giveUp(null);
  }

  #check(): void {
    const { log, games } = this.#rounds;
    const isDue = log.rounds >= this.#nextReview;
    this.#nextCheck += Math.ceil(log.rounds / CHECK_SPACING);
    if (isDue) this.#nextReview = log.rounds + Math.ceil(log.rounds / REVIEW_SPACING);
    if (isDue || this.#judge(this.#discounts).finished) {
      this.#discounts = this.#review();
      this.#judgement = this.#judge(this.#discounts);
    }
    if (isDue && this.#isUsedUp()) this.#giveUp('duplicates');
    if (games < (this.#path.at(-1)?.games ?? 0) + this.#pathSpacing) return;
    this.#path.push({ games, llr: this.progress.llr });
    if (this.#path.length < PATH_POINTS) return;
    this.#path = this.#path.filter((_, index) => index % 2 === 0);
    this.#pathSpacing = games / this.#path.length;
  }

  #judge(discounts: Record<Scoring, Discount>): Judgement {
    if (this.#isBlind) return UNDECIDED;
    const verdict = verdictOf(this.#llr('played', discounts), this.#settings);
    if (verdict === 'inconclusive') return UNDECIDED;
    const unaided =
      verdict === 'pass' && this.#isAided ? verdictOf(this.#llr('worst', discounts), this.#settings) : 'pass';
    if (unaided === 'pass') return { verdict, reason: null, finished: true };
    return { verdict: 'inconclusive', reason: 'forfeits', finished: unaided === 'fail' };
  }

  #giveUp(reason: SprtStatus['reason']): void {
    if (this.finished) return;
    const last = this.#judge((this.#discounts = this.#review()));
    this.#judgement = { ...last, reason: last.finished ? last.reason : (last.reason ?? reason), finished: true };
  }

  /**
   * Identical rounds are all drawn. They are evidence against a loss of so much Elo. They would also fail a candidate that
   * is to gain, without saying why, and have no noise to be normalized by.
   */
  get #isBlind(): boolean {
    const { model, elo0, elo1 } = this.#settings;
    return this.isAllIdentical && !(model === 'logistic' && elo0 + elo1 < 0);
  }

  get #isAided(): boolean {
    return !this.#acceptsForfeits && this.#rounds.forfeits.opponent > 0;
  }

  #llr(scoring: Scoring, discounts: Record<Scoring, Discount>): number {
    const [counts, settings] = [this.#counts[scoring], this.#settings];
    const llrOf = (bounds: SprtSettings): number =>
      discountedLlr(evidenceOf(counts, bounds, this.#players), discounts[scoring], bounds);
    const llr = llrOf(settings);
    // Runs from before shared luck keep their verdicts.
    if (!this.#sharesLuck || counts[counts.length >> 1] <= MOSTLY_EVEN * this.#rounds.log.rounds) return llr;
    const { model, elo0, elo1 } = settings;
    if (model === 'logistic') return llr / FEW_ROUNDS_DISCOUNT;
    const far = Math.min(elo0 + FAR_BOUND.times * (elo1 - elo0), sprtEloLimit(model, this.#players));
    return llr <= 0 ? llr : Math.max(llr, llrOf({ ...settings, elo1: far }) - FAR_BOUND.handicap);
  }

  #review(): Record<Scoring, Discount> {
    const { lower, upper } = thresholdsOf(this.#settings);
    // The standard errors that a verdict needs at the least.
    const z = Math.sqrt(2 * Math.max(upper, -lower));
    const played = this.#discount('played', z);
    return { played, worst: this.#isAided ? this.#discount('worst', z) : played };
  }

  #discount(scoring: Scoring, z: number): Discount {
    const { repetition, log } = this.#rounds;
    return {
      openings: repetition.isAbsent ? Infinity : log.rounds / repetition.meanOpeningRounds[0],
      weight: repetition.meanWeights[0],
      designEffect: designEffect(this.#rounds.scores(scoring), repetition, this.#players, z),
    };
  }

  #isUsedUp(): boolean {
    const { rounds, openings } = this.#rounds.log;
    if (rounds - openings < USED_UP.rounds) return false;
    const scoring = this.#judgement.reason === 'forfeits' ? 'worst' : 'played';
    const discount = this.#discount(scoring, 1);
    const evidence = evidenceOf(this.#counts[scoring], this.#settings, this.#players);
    const kept = discountedLlr(evidence, { ...discount, designEffect: 1 }, this.#settings) / evidence.llr;
    return Math.max(discount.designEffect, 1 / kept) >= USED_UP.worth;
  }
}
