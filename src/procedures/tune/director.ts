import { Rng } from '../../games/rng.ts';
import type { Entry } from '../../match/batch.ts';
import type { Outcomes } from '../../match/outcomes.ts';
import { STREAMS } from '../../match/settings.ts';
import { withValues } from '../../roster/odds.ts';
import { pointsAgainst } from '../../stats/scale.ts';
import { generationRounds, Spsa } from '../../stats/spsa.ts';
import type { Database } from '../../store/database.ts';
import { addEntries, entriesOf, type Run } from '../../store/runs.ts';
import type { Director } from '../../tournament/director.ts';
import { roundRobin, type TableOf } from '../../tournament/tables.ts';
import { settingAt, valueAt, type Axis } from '../axis.ts';
import type { PathPoint, TuningPlan } from './plan.ts';

/** Entry 0 is the original, which does not play. Each round brings two more: its trial, and the opposite one. */
function firstEntryOf(round: number): number {
  return 1 + 2 * round;
}

/** A whole number is rounded up with the chance of its fraction, so that every place plays differently. */
function trialValue(axis: Axis, place: number, chance: number): number {
  const value = axis.integer ? Math.floor(valueAt(axis, place) + chance) : Number(valueAt(axis, place).toPrecision(9));
  return Math.min(axis.to, Math.max(axis.from, value));
}

/** Plans a generation's trials from the results of all earlier ones. */
export class TuningDirector implements Director {
  readonly isDecided = false;
  readonly path: PathPoint[] = [];
  readonly #db: Database;
  readonly #run: Run;
  readonly #plan: TuningPlan;
  readonly #spsa: Spsa;
  readonly #sides: TableOf;
  readonly #generation: number;
  #plannedRounds: number;
  #games = 0;
  #lead = 0;

  constructor(db: Database, run: Run, plan: TuningPlan) {
    this.#db = db;
    this.#run = run;
    this.#plan = plan;
    this.#spsa = new Spsa(plan.spsa);
    this.#sides = roundRobin(2, run.config.rules.players, run.config.seed);
    this.#generation = generationRounds(plan.spsa.rounds);
    this.#plannedRounds = (entriesOf(db, run.id).length - 1) / 2;
    this.#extendPath();
  }

  get status(): string {
    return this.#plan.axes.map((axis, at) => `${axis.name}=${settingAt(axis, this.#spsa.places[at])}`).join(',');
  }

  /** For each axis. */
  get tuned(): number[] {
    return this.#plan.axes.map((axis, at) => settingAt(axis, this.#spsa.result[at]));
  }

  horizon(played: number): number {
    const { players } = this.#run.config.rules;
    if (played === this.#plannedRounds * players) {
      const first = this.#plannedRounds;
      this.#plannedRounds = Math.min(first + this.#generation, this.#plan.spsa.rounds);
      const trials = Array.from({ length: this.#plannedRounds - first }, (_, at) => this.#trialsOf(first + at));
      this.#db.transaction(() => addEntries(this.#db, this.#run.id, trials.flat())).immediate();
    }
    return this.#plannedRounds * players;
  }

  tableOf(round: number): readonly number[] {
    return this.#sides(round).map((side) => firstEntryOf(round) + side);
  }

  consume(outcomes: Outcomes): number {
    const { games, seats, rounds } = outcomes;
    for (let game = 0; game < games; game++) {
      this.#lead += leadOf(outcomes, game, firstEntryOf(rounds[game]));
      if (++this.#games % seats === 0) this.#endRound(rounds[game]);
    }
    return games;
  }

  #endRound(round: number): void {
    this.#spsa.update(round, this.#signsOf(round), this.#lead);
    this.#lead = 0;
    if ((round + 1) % this.#generation === 0 || round + 1 === this.#plan.spsa.rounds) this.#extendPath();
  }

  #extendPath(): void {
    const values = this.#plan.axes.map((axis, at) => Number(valueAt(axis, this.#spsa.places[at]).toPrecision(6)));
    this.path.push({ games: this.#games, values });
  }

  #signsOf(round: number): number[] {
    const rng = new Rng(this.#run.config.seed, round, STREAMS.signs);
    return this.#plan.axes.map(() => 2 * rng.int(2) - 1);
  }

  #trialsOf(round: number): Entry[] {
    const { bot, name, axes } = this.#plan;
    const rng = new Rng(this.#run.config.seed, round, STREAMS.rounding);
    const chances = axes.map(() => rng.float());
    return [1, -1].map((side) => {
      const places = this.#spsa.trial(
        round,
        this.#signsOf(round).map((sign) => side * sign),
      );
      const values = axes.map((axis, at) => [axis.name, trialValue(axis, places[at], chances[at])] as const);
      return { label: `${name}#${round}${side > 0 ? '+' : '-'}`, ...withValues(bot, Object.fromEntries(values)) };
    });
  }
}

/** From 1 when the entry's seats beat all the others to -1 when they lose to all. */
function leadOf({ seats, entries, ranks }: Outcomes, game: number, entry: number): number {
  let points = 0;
  let comparisons = 0;
  for (let own = game * seats; own < (game + 1) * seats; own++) {
    for (let other = game * seats; other < (game + 1) * seats; other++) {
      if (entries[own] !== entry || entries[other] === entry) continue;
      points += pointsAgainst(ranks[own], ranks[other]);
      comparisons++;
    }
  }
  return (2 * points) / comparisons - 1;
}
