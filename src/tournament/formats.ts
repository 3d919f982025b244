import { Rng } from '../games/rng.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { STREAMS } from '../match/settings.ts';
import {
  estimateHalfInterval,
  generationRounds,
  PairTally,
  planAdaptive,
  planSwiss,
  widestHalfInterval,
} from '../stats/pairing.ts';
import { ratePool } from '../stats/ratings.ts';
import type { Database } from '../store/database.ts';
import { poolOf } from '../store/pools.ts';
import { attach, attachmentOf, entriesOf, type Run } from '../store/runs.ts';
import { fixedDirector, type Director } from './director.ts';
import { gauntlet, roundRobin, seatingOf, type TableOf } from './tables.ts';

const PLANNERS = { swiss: planSwiss, adaptive: planAdaptive };
/** Rating a run takes time in its length, so the precision is checked once in this share of it at most. */
const CHECK_GROWTH = 1 / 64;

/**
 * Plays in generations of a fixed size, each planned from all results before it, so that neither
 * the number of workers nor a stop changes the plan. Plans are stored.
 */
class GenerationDirector implements Director {
  isDecided = false;
  status: string | undefined;
  readonly #db: Database;
  readonly #run: Run;
  readonly #tally: PairTally;
  readonly #rounds: number;
  /** For a format that needs no plans. */
  readonly #schedule: TableOf | undefined;
  #generation = -1;
  #plan: readonly (readonly number[])[] = [];

  constructor(db: Database, run: Run, bots: number, schedule: TableOf | undefined) {
    this.#db = db;
    this.#run = run;
    this.#tally = new PairTally(bots);
    this.#schedule = schedule;
    const { format, rules } = run.config;
    this.#rounds = generationRounds(format === 'swiss' ? format : 'adaptive', bots, rules.players);
  }

  horizon(played: number): number {
    const games = this.#rounds * this.#run.config.rules.players;
    const generation = Math.floor(played / games);
    if (generation !== this.#generation) {
      this.#generation = generation;
      this.isDecided = played > 0 && played % games === 0 && this.#isPreciseEnough();
      if (!this.isDecided && !this.#schedule) this.#plan = this.#storedPlan();
    }
    return (generation + 1) * games;
  }

  tableOf(round: number): readonly number[] {
    return this.#schedule?.(round) ?? this.#plan[round % this.#rounds];
  }

  consume(outcomes: Outcomes): number {
    this.#tally.add(outcomes);
    return outcomes.games;
  }

  #isPreciseEnough(): boolean {
    const { precision, rules } = this.#run.config;
    const spacing = 2 ** Math.floor(Math.log2(Math.max(1, this.#generation * CHECK_GROWTH)));
    if (precision === undefined || this.#generation % spacing !== 0) return false;
    let reached = estimateHalfInterval(this.#tally, rules.players);
    if (reached <= precision) reached = widestHalfInterval(ratePool(poolOf(this.#db, [this.#run])));
    if (Number.isFinite(reached)) this.status = `within ${reached.toFixed(1)} Elo`;
    return reached <= precision;
  }

  #storedPlan(): readonly (readonly number[])[] {
    const { id, config } = this.#run;
    const name = `plan ${this.#generation}`;
    const stored = attachmentOf<number[][]>(this.#db, id, name);
    if (stored) return stored;
    const rng = new Rng(config.seed, this.#generation, STREAMS.plan);
    const planner = PLANNERS[config.format as keyof typeof PLANNERS];
    // A table may never meet again, so its order is drawn.
    const plan = planner(this.#tally, config.rules.players, this.#rounds, rng).map((bots, position) =>
      seatingOf({ bots, visit: rng.int(6) }, config.seed, this.#generation * this.#rounds + position),
    );
    attach(this.#db, id, name, plan);
    return plan;
  }
}

/** The director for a stored run's format. Where all bots fit at one table there is nothing to pair. */
export function formatDirector(db: Database, run: Run): Director {
  const { format, precision, rules, seed } = run.config;
  const bots = entriesOf(db, run.id).length;
  const isPaired = format in PLANNERS && bots > rules.players;
  const schedule = isPaired ? undefined : (format === 'gauntlet' ? gauntlet : roundRobin)(bots, rules.players, seed);
  return schedule && precision === undefined
    ? fixedDirector(schedule)
    : new GenerationDirector(db, run, bots, schedule);
}
