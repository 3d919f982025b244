// The distribution of people's strengths on a grid, and the levels' strengths against them, fitted together by their
// marginal likelihood. The log density is a smooth curve (Efron's g-modelling). All strengths are in log odds.
import { dot, factor, inverse, solve, zeroMatrix, type Matrix } from '../cholesky.ts';
import { logit, logistic } from '../scale.ts';
import { CELLS_PER_LEVEL, type Cohort } from './histories.ts';

/** The grid reaches this far beyond the ladder's ends. */
const REACH = 6;
const GRID = { spacing: 0.4, mostPoints: 64 };
/** The curve is a parabola with a bump at every so many points of the grid. */
const POINTS_PER_BUMP = 4;
/** Standard deviations of the priors. A step's is at least half of its size in the ladder. */
const PRIOR = { slope: 1, curvature: 0.2, bump: 1, choice: 2, step: 0.6, seat: 0.6, draws: 0.5 };
const USUAL_SPREAD = 2;
const MAX_ITERATIONS = 50;
/** In log likelihood. That leaves each figure within a third of its standard error. */
const TOLERANCE = 0.05;

/** The places of the parameters. After them come the ladder's steps, and then the curve's. */
const [SEAT, DRAWS, FIRST_CHOICE, LATER_CHOICES, STEPS] = [0, 1, 2, 3, 4];

/** The model at one setting of its parameters. */
export class Setting {
  readonly values: Float64Array;
  /** As people meet them. */
  readonly levels: readonly number[];
  /** What a person loses by not having the first seat. */
  readonly seatLoss: number;
  readonly #grid: Float64Array;
  readonly #curve: Float64Array;
  readonly #cells: Float64Array[][] = [];

  constructor({ grid, basis, ladder }: Population, values: Float64Array) {
    this.values = values;
    this.#grid = grid;
    let level = ladder[0];
    this.levels = ladder.map((_, at) => (level += at > 0 ? values[STEPS + at - 1] : 0));
    this.seatLoss = values[SEAT];
    const shape = values.subarray(-basis.length);
    this.#curve = grid.map((_, point) => basis.reduce((sum, row, at) => sum + row[point] * shape[at], 0));
  }

  /** By point, the log chance of a result, and its slopes in the person's lead and in the parameter of draws. */
  cell(cell: number): Float64Array[] {
    if (this.#cells[cell]) return this.#cells[cell];
    const rival = this.levels[Math.floor(cell / CELLS_PER_LEVEL)] + (cell % CELLS_PER_LEVEL < 3 ? 0 : this.seatLoss);
    // Draws take equally from wins and losses, so that the mean result stays that of the Elo model.
    const logChances = (shift: number, draws: number): Float64Array =>
      this.#grid.map((strength) => {
        const score = logistic(strength - rival + shift);
        const draw = 2 * logistic(draws) * score * (1 - score);
        return Math.log(Math.max(1e-300, [1 - score - draw / 2, draw, score - draw / 2][cell % 3]));
      });
    const [draws, tiny] = [this.values[DRAWS], 1e-6];
    const logs = logChances(0, draws);
    const slopes = [logChances(tiny, draws), logChances(0, draws + tiny)].map((moved) =>
      moved.map((value, point) => (value - logs[point]) / tiny),
    );
    return (this.#cells[cell] = [logs, ...slopes]);
  }

  /** Writes the cohort's distribution before its results, and with them after. Returns their log likelihood. */
  weigh({ choices, results }: Cohort, before: Float64Array, after?: Float64Array): number {
    const tilt = this.values[FIRST_CHOICE] * choices[0] + this.values[LATER_CHOICES] * choices[1];
    for (let point = 0; point < before.length; point++) before[point] = this.#curve[point] + tilt * this.#grid[point];
    if (after) {
      after.set(before);
      for (const [cell, weight] of results) {
        const [logs] = this.cell(cell);
        for (let point = 0; point < logs.length; point++) after[point] += weight * logs[point];
      }
    }
    return (after ? normalize(after) : 0) - normalize(before);
  }
}

/** Turns log weights into shares, and returns the log of their sum. */
function normalize(weights: Float64Array): number {
  let [most, sum] = [-Infinity, 0];
  for (const weight of weights) most = Math.max(most, weight);
  for (let point = 0; point < weights.length; point++) sum += weights[point] = Math.exp(weights[point] - most);
  for (let point = 0; point < weights.length; point++) weights[point] /= sum;
  return most + Math.log(sum);
}

interface Evaluation {
  readonly setting: Setting;
  readonly logPosterior: number;
  readonly gradient: Float64Array;
  /** The sum of the squares of people's gradients, which stands in for the curvature (Berndt, Hall, Hall and Hausman). */
  readonly information: Matrix;
}

export class Population {
  readonly ladder: readonly number[];
  readonly grid: Float64Array;
  readonly basis: readonly Float64Array[];
  readonly #cohorts: readonly Cohort[];
  readonly #priors: readonly (readonly [mean: number, deviation: number])[];

  /** `ladder` has the levels' strengths against each other. Each cohort is listed once. */
  constructor(ladder: readonly number[], cohorts: readonly Cohort[], drawShare: number) {
    this.ladder = ladder;
    this.#cohorts = cohorts;
    const [low, high] = [Math.min(...ladder) - REACH, Math.max(...ladder) + REACH];
    const length = Math.min(GRID.mostPoints, Math.ceil((high - low) / GRID.spacing));
    this.grid = Float64Array.from({ length }, (_, point) => low + ((high - low) * point) / (length - 1));
    const bumps = Array.from({ length: Math.ceil(length / POINTS_PER_BUMP) }, (_, bump) =>
      this.grid.map((__, point) => Math.exp(-2 * ((point - 1) / POINTS_PER_BUMP - bump) ** 2)),
    );
    const centred = this.grid.map((strength) => strength - (low + high) / 2);
    this.basis = [centred, centred.map((strength) => strength ** 2), ...bumps];
    const drawing = Math.min(0.95, 2.5 * drawShare + 1e-4);
    this.#priors = [
      [0, PRIOR.seat],
      [logit(drawing), PRIOR.draws],
      [0, PRIOR.choice],
      [0, PRIOR.choice],
      ...ladder.slice(1).map((level, below) => {
        const step = level - ladder[below];
        return [step, Math.max(PRIOR.step, Math.abs(step) / 2)] as const;
      }),
      [0, PRIOR.slope],
      [-0.5 / USUAL_SPREAD ** 2, PRIOR.curvature],
      ...bumps.map(() => [0, PRIOR.bump] as const),
    ];
  }

  /** The likeliest setting, and the covariance of its values. */
  fit(start: Float64Array = Float64Array.from(this.#priors, ([mean]) => mean)): { best: Setting; covariance: Matrix } {
    let current = this.#evaluate(start);
    let factored = factor(current.information);
    let stride = 1;
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      const step = solve(factored, current.gradient.slice());
      if (stride * dot(step, current.gradient) < 2 * TOLERANCE) break;
      const next = this.#evaluate(current.setting.values.map((value, at) => value + stride * step[at]));
      if (next.logPosterior > current.logPosterior)
        [current, factored, stride] = [next, factor(next.information), Math.min(1, 2 * stride)];
      else stride /= 3;
    }
    return { best: current.setting, covariance: inverse(factored) };
  }

  #evaluate(values: Float64Array): Evaluation {
    const { grid, basis } = this;
    const setting = new Setting(this, values);
    const information = zeroMatrix(values.length);
    let logPosterior = 0;
    const gradient = values.map((value, at) => {
      const [mean, deviation] = this.#priors[at];
      information[at][at] = deviation ** -2;
      logPosterior -= ((value - mean) / deviation) ** 2 / 2;
      return (mean - value) / deviation ** 2;
    });
    const [before, after, own] = [grid.slice(), grid.slice(), values.slice()];
    for (const cohort of this.#cohorts) {
      logPosterior += cohort.size * setting.weigh(cohort, before, after);
      own.fill(0);
      for (const [cell, weight] of cohort.results) {
        const [, byLead, byDraws] = setting.cell(cell);
        const slope = weight * dot(after, byLead);
        for (let step = Math.floor(cell / CELLS_PER_LEVEL) - 1; step >= 0; step--) own[STEPS + step] -= slope;
        if (cell % CELLS_PER_LEVEL >= 3) own[SEAT] -= slope;
        own[DRAWS] += weight * dot(after, byDraws);
      }
      for (let point = 0; point < grid.length; point++) after[point] -= before[point];
      const first = own.length - basis.length;
      for (let row = 0; row < basis.length; row++) own[first + row] = dot(after, basis[row]);
      own[FIRST_CHOICE] = own[first] * cohort.choices[0];
      own[LATER_CHOICES] = own[first] * cohort.choices[1];
      for (let row = 0; row < own.length; row++) {
        const [share, cells] = [cohort.size * own[row], information[row]];
        gradient[row] += share;
        for (let column = 0; column <= row; column++) cells[column] += share * own[column];
      }
    }
    return { setting, logPosterior, gradient, information };
  }
}
