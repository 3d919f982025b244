// Simultaneous perturbation stochastic approximation (Spall, 1992), with the schedules that fishtest uses.
// Every parameter is a place from 0 to 1.

const ALPHA = 0.602;
const GAMMA = 0.101;
/** The result is the mean over this last share of the rounds, which is steadier than the last place. */
const AVERAGED_SHARE = 0.25;

export interface SpsaSettings {
  readonly rounds: number;
  readonly start: readonly number[];
  /** For each parameter, how far it is moved either way in the last round: c_end. */
  readonly perturbations: readonly number[];
  /** The last round's step for one win, as a share of the perturbation: r_end. */
  readonly rate: number;
}

/** Longer tunings take smaller steps, so that they both travel further and end with less noise. */
export function defaultRate(rounds: number): number {
  return 1 / Math.sqrt(Math.max(rounds, 100));
}

/** Rounds played between updates. At the default rate, a generation moves equally far whatever the length. */
export function generationRounds(rounds: number): number {
  return Math.ceil(Math.sqrt(rounds) / 2);
}

function clipped(place: number): number {
  return Math.min(1, Math.max(0, place));
}

export class Spsa {
  readonly #settings: SpsaSettings;
  readonly #places: number[];
  readonly #sums: number[];
  #averaged = 0;

  constructor(settings: SpsaSettings) {
    this.#settings = settings;
    this.#places = [...settings.start];
    this.#sums = settings.start.map(() => 0);
  }

  get places(): readonly number[] {
    return this.#places;
  }

  get result(): readonly number[] {
    return this.#averaged === 0 ? this.#places : this.#sums.map((sum) => sum / this.#averaged);
  }

  /** The places to try in a round, counted from 0. Each sign is 1 or -1; the opponent gets the opposite ones. */
  trial(round: number, signs: readonly number[]): number[] {
    return this.#places.map((place, param) => clipped(place + signs[param] * this.#perturbation(round, param)));
  }

  /** `lead` is the wins less the losses of the trial with these signs. */
  update(round: number, signs: readonly number[], lead: number): void {
    const { rounds, perturbations, rate } = this.#settings;
    const stability = rounds / 10;
    const decay = ((stability + rounds) / (stability + round + 1)) ** ALPHA;
    const isAveraged = round >= rounds * (1 - AVERAGED_SHARE);
    for (const [param, sign] of signs.entries()) {
      const gain = rate * perturbations[param] ** 2 * decay;
      this.#places[param] = clipped(this.#places[param] + (gain / this.#perturbation(round, param)) * lead * sign);
      if (isAveraged) this.#sums[param] += this.#places[param];
    }
    if (isAveraged) this.#averaged++;
  }

  #perturbation(round: number, param: number): number {
    const { rounds, perturbations } = this.#settings;
    return perturbations[param] * (rounds / (round + 1)) ** GAMMA;
  }
}
