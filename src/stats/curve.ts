// Strength as a smooth function of a place from 0 to 1, fitted to measured leads.
import { factor, solve, zeroMatrix } from './cholesky.ts';
import { Z95, type EloEstimate } from './scale.ts';

const CELLS = 100;
/** Over the whole line the slope is expected to change by about this many times the largest slope measured. */
const BENDING = 2;
const LEAST_SLOPE = 200;
/** Fixes the origin where only differences are measured. */
const ORIGIN_DEVIATION = 1e5;
/** Many stretches are looked at, so a rise or a fall must be this many standard errors. */
const SIGNIFICANT = 3;

/** The lead of the bot at `place` over the bot at `other`, or with null over an opponent that is rated 0. */
export interface Lead extends EloEstimate {
  readonly place: number;
  readonly other: number | null;
}

function varianceOf({ low, high }: EloEstimate): number {
  return ((high - low) / (2 * Z95)) ** 2;
}

type Terms = readonly (readonly [knot: number, weight: number])[];

function termsAt(place: number, sign: number): Terms {
  const knot = Math.min(CELLS - 1, Math.floor(place * CELLS));
  const fraction = place * CELLS - knot;
  return [
    [knot, sign * (1 - fraction)],
    [knot + 1, sign * fraction],
  ];
}

/** A smoothing spline: weighted least squares on a fine grid, with a penalty on bends. */
export class StrengthCurve {
  readonly #elos: Float64Array;

  constructor(leads: readonly Lead[]) {
    const normal = zeroMatrix(CELLS + 1);
    const sums = new Float64Array(CELLS + 1);
    const observe = (terms: Terms, value: number, variance: number): void => {
      for (const [row, weight] of terms) {
        sums[row] += (weight * value) / variance;
        for (const [column, other] of terms) normal[row][column] += (weight * other) / variance;
      }
    };
    let slope = LEAST_SLOPE;
    for (const lead of leads) {
      const { place, other, elo } = lead;
      observe([...termsAt(place, 1), ...(other === null ? [] : termsAt(other, -1))], elo, varianceOf(lead));
      slope = Math.max(slope, Math.abs(elo) / Math.max(0.1, other === null ? 0.25 : Math.abs(place - other)));
    }
    for (let knot = 1; knot < CELLS; knot++) {
      const bend = [-1, 0, 1].map((offset) => [knot + offset, offset === 0 ? -2 : 1] as const);
      observe(bend, 0, (BENDING * slope) ** 2 / CELLS ** 3);
    }
    for (const place of [0, 1]) observe(termsAt(place, 1), 0, ORIGIN_DEVIATION ** 2);
    this.#elos = solve(factor(normal), sums);
  }

  eloAt(place: number): number {
    return termsAt(place, 1).reduce((sum, [knot, weight]) => sum + weight * this.#elos[knot], 0);
  }

  /** The first place from `from` on where the curve passes `elo`. */
  crossing(elo: number, from = 0): number | undefined {
    for (let knot = Math.floor(from * CELLS); knot < CELLS; knot++) {
      const [before, after] = [this.#elos[knot] - elo, this.#elos[knot + 1] - elo];
      if (before * after <= 0 && before !== after) return (knot + before / (before - after)) / CELLS;
    }
    return undefined;
  }

  nearest(elo: number): number {
    const distances = this.#elos.map((each) => Math.abs(each - elo));
    return distances.indexOf(Math.min(...distances)) / CELLS;
  }

  /** The stretch over which the curve gains most. */
  climb(): { from: number; to: number } {
    const elos = this.#elos;
    let best = { from: 0, to: 0 };
    for (let to = 1, from = 0; to <= CELLS; to++) {
      if (elos[to] < elos[from]) from = to;
      if (elos[to] - elos[from] > elos[best.to] - elos[best.from]) best = { from, to };
    }
    return { from: best.from / CELLS, to: best.to / CELLS };
  }
}

/** The strength gained from one place to a later one. */
export interface Change {
  readonly from: number;
  readonly to: number;
  readonly elo: number;
}

/**
 * The most significant rise and fall, where there is one. The leads are in the order of their places, and either
 * all over one opponent or each over the one before.
 */
export function findTrends(leads: readonly Lead[], leastErrors = SIGNIFICANT): { rise?: Change; fall?: Change } {
  const changes = leads.flatMap((first, start) =>
    leads.slice(start).map((last, count) => {
      const parts =
        first.other === null ? [{ ...first, elo: -first.elo }, last] : leads.slice(start, start + count + 1);
      const elo = parts.reduce((sum, part) => sum + part.elo, 0);
      const errors = elo / Math.sqrt(parts.reduce((sum, part) => sum + varianceOf(part), 0));
      return { from: first.other ?? first.place, to: last.place, elo, errors };
    }),
  );
  const [rise, fall] = [1, -1].map((sign) =>
    changes
      .filter(({ errors }) => sign * errors > leastErrors)
      .toSorted((one, other) => sign * (other.errors - one.errors))
      .at(0),
  );
  return { rise, fall };
}
