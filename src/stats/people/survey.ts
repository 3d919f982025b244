// Where people stand on a ladder, from their games against its levels.
import { cached } from '../../base/maps.ts';
import { Rng } from '../../games/rng.ts';
import { dot, factor } from '../cholesky.ts';
import { ELO_PER_LOGIT, logistic, rounded, type EloEstimate } from '../scale.ts';
import { cohortsOf, type Cohort, type History } from './histories.ts';
import { Population, Setting } from './population.ts';

/** A level is too hard for those who score less against it, and too easy for those who lose less. */
export const HOPELESS_SCORE = 0.2;
/** So many people stand for all in the population's distribution, and so many settings for the doubt in it. */
const [SAMPLED_PEOPLE, SAMPLED_SETTINGS] = [300, 400];
/** A point of the grid stands for a stretch of strengths, which is cut into so many parts. */
const PARTS = 8;

/** No model is quite true of people, so an interval reaches at least this far, in Elo and for a share of a half. */
const LEAST_DOUBT = { elo: 20, share: 0.02 };
/** That grows by up to this factor, which it reaches where the levels that people chose spread them by one log odds. */
const CHOICE_DOUBT = 2.5;

/** With its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
}

/** All but the Elo figures are shares. */
export interface Figures<Figure = Estimate> {
  /** In Elo. */
  readonly median: Figure;
  /** Those for whom even the easiest level is too hard, and those for whom the hardest is too easy. */
  readonly belowLadder: Figure;
  readonly aboveLadder: Figure;
  /** By level: the mean score of all people, had they played it. */
  readonly scores: readonly Figure[];
  /** By level: those who score nearer to a half against it than against any other. */
  readonly suited: readonly Figure[];
  /** In Elo, from each level to the next. */
  readonly steps: readonly Figure[];
}

const clamp = (share: number): number => Math.min(1, Math.max(0, share));

/** The strength below which `share` of the weight lies. */
function quantileOf(grid: Float64Array, weights: Float64Array, share: number): number {
  let [point, left] = [0, share];
  while (point < grid.length - 1 && left > weights[point]) left -= weights[point++];
  return grid[point] + (grid[1] - grid[0]) * (left / weights[point] - 0.5);
}

export class Survey {
  readonly #population: Population;
  readonly #best: Setting;
  readonly #others: readonly Setting[];
  readonly #cohorts: readonly Cohort[];
  readonly #sample: readonly Cohort[];
  readonly #ratings = new Map<Cohort, EloEstimate>();
  /** Each level's share of the games, and the share that was not played from the first seat. */
  readonly #usage: readonly number[];
  readonly #laterSeats: number;

  /** `elos` are the ladder's. At least one game must be finished. A similar survey saves time. */
  constructor(elos: readonly number[], histories: readonly History[], similar?: Survey) {
    const ladder = elos.map((elo) => elo / ELO_PER_LOGIT);
    const finished = histories.flat().filter(({ score }) => score !== null);
    const shareOf = (test: (game: History[number]) => boolean): number =>
      finished.filter(test).length / finished.length;
    this.#usage = ladder.map((_, at) => shareOf(({ level }) => level === at));
    this.#laterSeats = shareOf(({ isFirstSeat }) => !isFirstSeat);
    this.#cohorts = cohortsOf(histories, ladder);
    const draws = shareOf(({ score }) => score !== 0 && score !== 1);
    this.#population = new Population(ladder, [...new Set(this.#cohorts)], draws);
    const { best, covariance } = this.#population.fit(similar && similar.#best.values);
    this.#best = best;

    const [root, rng] = [factor(covariance), new Rng(1)];
    this.#others = Array.from({ length: SAMPLED_SETTINGS }, () => {
      const normals = best.values.map(() => rng.normal());
      return new Setting(
        this.#population,
        best.values.map((value, at) => value + dot(root[at], normals, 0, at + 1)),
      );
    });
    const sorted = this.#cohorts.toSorted(
      ({ choices: one }, { choices: other }) => one[0] - other[0] || one[1] - other[1],
    );
    const length = Math.min(sorted.length, SAMPLED_PEOPLE);
    this.#sample = Array.from({ length }, (_, at) => sorted[Math.floor(((at + 0.5) * sorted.length) / length)]);
  }

  get figures(): Figures {
    const best = this.#figuresAt(this.#best);
    const others = this.#others.map((setting) => this.#figuresAt(setting));
    const widening = 1 + (CHOICE_DOUBT - 1) * clamp(this.#spreadByChoice());
    const estimate = (figureOf: (figures: Figures<number>) => number, unit: 'elo' | 'share' = 'share'): Estimate => {
      const sorted = Float64Array.from(others, figureOf).sort();
      const tail = Math.floor(0.025 * sorted.length);
      const own = figureOf(best);
      const doubt = widening * LEAST_DOUBT[unit] * (unit === 'elo' ? 1 : 2 * Math.sqrt(Math.abs(own * (1 - own))));
      const ends = [own, Math.min(own - doubt, sorted[tail]), Math.max(own + doubt, sorted[sorted.length - 1 - tail])];
      const [value, low, high] = ends.map((end) => (unit === 'elo' ? rounded(end, 2) : rounded(clamp(end), 4)));
      return { value, low, high };
    };
    return {
      median: estimate(({ median }) => median, 'elo'),
      belowLadder: estimate(({ belowLadder }) => belowLadder),
      aboveLadder: estimate(({ aboveLadder }) => aboveLadder),
      scores: best.scores.map((_, at) => estimate(({ scores }) => scores[at])),
      suited: best.suited.map((_, at) => estimate(({ suited }) => suited[at])),
      steps: best.steps.map((_, at) => estimate(({ steps }) => steps[at], 'elo')),
    };
  }

  /** What the games of one person say, given what the population is like. Among few people, that is in doubt too. */
  ratingOf(person: number): EloEstimate {
    const cohort = this.#cohorts[person];
    return cached(this.#ratings, cohort, () => {
      const { grid } = this.#population;
      const settings = this.#cohorts.length > SAMPLED_PEOPLE ? [this.#best] : this.#others;
      const [weights, before, after] = [new Float64Array(grid.length), grid.slice(), grid.slice()];
      for (const setting of settings) {
        setting.weigh(cohort, before, after);
        for (let point = 0; point < grid.length; point++) weights[point] += after[point] / settings.length;
      }
      const strengths = [0.5, 0.025, 0.975].map((share) => quantileOf(grid, weights, share));
      const [elo, low, high] = strengths.map((strength) => rounded(this.#eloOf(strength, this.#best), 2));
      return { elo, low, high };
    });
  }

  /** The standard deviation of what people's choices alone say of their strength. */
  #spreadByChoice(): number {
    const { grid } = this.#population;
    const weights = grid.slice();
    const means = Float64Array.from(this.#sample, (cohort) => {
      this.#best.weigh(cohort, weights);
      return dot(weights, grid);
    });
    const mean = means.reduce((sum, each) => sum + each) / means.length;
    return Math.hypot(...means.map((each) => each - mean)) / Math.sqrt(means.length);
  }

  /** The levels that people played keep their mean rating, and the seats count as they do in the log. */
  #eloOf(strength: number, { levels, seatLoss }: Setting): number {
    const drift = this.#usage.reduce((sum, share, at) => sum + share * (levels[at] - this.#population.ladder[at]), 0);
    return ELO_PER_LOGIT * (strength - this.#laterSeats * seatLoss - drift);
  }

  #figuresAt(setting: Setting): Figures<number> {
    const { grid } = this.#population;
    const { levels } = setting;
    const [weights, own] = [new Float64Array(grid.length), grid.slice()];
    for (const cohort of this.#sample) {
      setting.weigh(cohort, own);
      for (let point = 0; point < grid.length; point++) weights[point] += own[point] / this.#sample.length;
    }
    const [scores, suited] = [levels.map(() => 0), levels.map(() => 0)];
    const rivals = levels.map((level) => level + this.#laterSeats * setting.seatLoss);
    for (let part = 0; part < PARTS * grid.length; part++) {
      const strength = grid[0] + (grid[1] - grid[0]) * ((part + 0.5) / PARTS - 0.5);
      const share = weights[Math.floor(part / PARTS)] / PARTS;
      const gaps = rivals.map((rival) => Math.abs(strength - rival));
      suited[gaps.indexOf(Math.min(...gaps))] += share;
      for (const [at, rival] of rivals.entries()) scores[at] += share * logistic(strength - rival);
    }
    const shareBelow = (strength: number): number =>
      weights.reduce(
        (sum, weight, point) => sum + weight * clamp((strength - grid[point]) / (grid[1] - grid[0]) + 0.5),
        0,
      );
    const hopeless = Math.log((1 - HOPELESS_SCORE) / HOPELESS_SCORE);
    return {
      median: this.#eloOf(quantileOf(grid, weights, 0.5), setting),
      belowLadder: shareBelow(rivals[0] - hopeless),
      aboveLadder: 1 - shareBelow(rivals[rivals.length - 1] + hopeless),
      scores,
      suited,
      steps: levels.slice(1).map((level, below) => ELO_PER_LOGIT * (level - levels[below])),
    };
  }
}
