import { Rng } from '../games/rng.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { STREAMS } from '../match/settings.ts';
import { estimateHalfInterval, planAdaptive } from '../stats/adaptive.ts';
import { GameSet } from '../stats/duplicates.ts';
import { PairTally } from '../stats/pair-tally.ts';
import { rankedBy } from '../stats/ranking.ts';
import { widestHalfInterval, type PoolRatings } from '../stats/ratings.ts';
import { planSwiss } from '../stats/swiss.ts';
import type { RunConfig } from '../store/runs.ts';
import { fixedDirector, type Director } from './director.ts';
import { countTablesIn, gauntlet, generationRounds, roundRobin, seatingOf, type TableOf } from './tables.ts';

const PLANNERS = { swiss: planSwiss, adaptive: planAdaptive };
/**
 * Rating takes longer as a run grows, so the precision is checked again only after the run has grown by a share of its
 * length. That share is larger while the precision is far off, and when an estimate says that it is long overdue.
 */
const CHECK_GROWTH = { early: 1, usual: 1 / 64, overdue: 1 / 8 };
const OVERDUE = 0.6;
/**
 * The openings are used up when the later half of the run has brought no new one, and over nine tenths of the variance
 * come from their choice: the widest interval is `width` times the estimate, or the average game was played `repeats` times.
 */
const USED_UP = { width: 4, repeats: 10 };

export type Plan = readonly (readonly number[])[];
export type FormatConfig = Pick<RunConfig, 'format' | 'precision' | 'rankBy' | 'rules' | 'seed' | 'dealing'>;

/** Where a run's games and plans are kept. */
export interface RunStore {
  /** Of all its games so far. */
  ratings(): PoolRatings;
  /** The plan that is kept for a generation, or else a new one from `make`. */
  plan(generation: number, make: () => Plan): Plan;
}

/**
 * Plays in generations of a fixed size, each planned from all results before it, so that neither
 * the number of workers nor a stop changes the plan.
 */
class GenerationDirector implements Director {
  isDecided = false;
  status: string | undefined;
  readonly #config: FormatConfig;
  readonly #store: RunStore;
  readonly #tally: PairTally;
  readonly #rounds: number;
  /** For a format that needs no plans. */
  readonly #schedule: TableOf | undefined;
  /** Tables in step play a line each before the next one comes. */
  readonly #gamesPerLine: number;
  readonly #openings = new GameSet();
  #games = 0;
  #gamesAtLastOpening = 0;
  #generation = -1;
  #plan: Plan = [];

  constructor(config: FormatConfig, bots: number, store: RunStore, schedule: TableOf | undefined) {
    this.#config = config;
    this.#store = store;
    this.#tally = new PairTally(bots);
    this.#schedule = schedule;
    const { format, dealing, rules } = config;
    this.#gamesPerLine = rules.players * (dealing === 'in-step' ? countTablesIn(format, bots, rules.players) : 1);
    this.#rounds = generationRounds(format === 'swiss' ? format : 'adaptive', bots, rules.players);
  }

  horizon(played: number): number {
    const games = this.#rounds * this.#config.rules.players;
    const generation = Math.floor(played / games);
    if (generation !== this.#generation) {
      this.#generation = generation;
      this.isDecided = played > 0 && played % games === 0 && this.#isAsPreciseAsItGets();
      if (!this.isDecided && !this.#schedule) this.#plan = this.#store.plan(generation, () => this.#newPlan());
    }
    return (generation + 1) * games;
  }

  tableOf(round: number): readonly number[] {
    return this.#schedule?.(round) ?? this.#plan[round % this.#rounds];
  }

  consume(outcomes: Outcomes): number {
    this.#tally.add(rankedBy(outcomes, this.#config.rankBy));
    for (const opening of this.#config.precision === undefined ? [] : outcomes.openings) {
      this.#games++;
      if (this.#openings.add(opening)) this.#gamesAtLastOpening = this.#games;
    }
    return outcomes.games;
  }

  #isAsPreciseAsItGets(): boolean {
    const { precision, rules } = this.#config;
    const isDue = (growth: number): boolean =>
      this.#generation % 2 ** Math.floor(Math.log2(Math.max(1, this.#generation * growth))) === 0;
    if (precision === undefined || !isDue(CHECK_GROWTH.usual)) return false;
    const estimate = estimateHalfInterval(this.#tally, rules.players);
    const stage = estimate > precision ? 'early' : estimate < OVERDUE * precision ? 'overdue' : 'usual';
    if (stage === 'early' && Number.isFinite(estimate)) this.status = `within ${estimate.toFixed(1)} Elo`;
    if (!isDue(CHECK_GROWTH[stage])) return false;
    const ratings = this.#store.ratings();
    const hasSeenAll = this.#games > 2 * Math.max(this.#gamesAtLastOpening, this.#gamesPerLine);
    if (hasSeenAll && ratings.games >= USED_UP.repeats * ratings.differentGames) return true;
    const reached = widestHalfInterval(ratings);
    if (stage === 'early' || !Number.isFinite(reached)) return false;
    this.status = `within ${reached.toFixed(1)} Elo`;
    return reached <= precision || (hasSeenAll && reached > USED_UP.width * estimate);
  }

  #newPlan(): Plan {
    const { format, rules, seed } = this.#config;
    const rng = new Rng(seed, this.#generation, STREAMS.plan);
    // A table may never meet again, so its order is drawn.
    return PLANNERS[format as keyof typeof PLANNERS](this.#tally, rules.players, this.#rounds, rng).map((bots, at) =>
      seatingOf({ bots, visit: rng.int(6) }, seed, this.#generation * this.#rounds + at),
    );
  }
}

/** The director for a format. Where all bots fit at one table there is nothing to pair. */
export function formatDirector(config: FormatConfig, bots: number, store: RunStore): Director {
  const { format, precision, rules, seed } = config;
  const isPaired = format in PLANNERS && bots > rules.players;
  const schedule = isPaired ? undefined : (format === 'gauntlet' ? gauntlet : roundRobin)(bots, rules.players, seed);
  return schedule && precision === undefined
    ? fixedDirector(schedule)
    : new GenerationDirector(config, bots, store, schedule);
}
