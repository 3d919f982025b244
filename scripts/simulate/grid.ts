// Whole tournaments between simulated bots, run by the arena's own directors, dealer and ratings.
import { DEFAULT_GAMES_PER_BOT, FORMATS } from '../../src/base/defaults.ts';
import { Rng } from '../../src/games/rng.ts';
import type { Outcomes } from '../../src/match/outcomes.ts';
import type { PoolRatings } from '../../src/stats/ratings.ts';
import type { Dealing, Format } from '../../src/store/runs.ts';
import { dealingFor } from '../../src/tournament/dealer.ts';
import { formatDirector } from '../../src/tournament/formats.ts';
import { MAX_GAMES_FOR_PRECISION } from '../../src/procedures/run.ts';
import { ladder, mean, take, World, type Conditions, type Reading } from './world.ts';

export const FIELDS = [10, 50, 100].flatMap((bots) => [0, 400, 2000].map((spread) => ({ bots, spread })));
export const GRID_CONDITIONS: Conditions = { seatShare: 0.3, botShare: 0.3, draws: 0.2, repeats: 0.8 };
export const PRECISION = 50;
/** Bias is measured in each fifth of the field: one bot's mean error would mostly be noise. */
const BANDS = 5;

export interface GridCell {
  readonly format: Format;
  readonly precision?: number;
  readonly bots: number;
  readonly spread: number;
  readonly seats: number;
  /** Lines; 0 for unlimited openings. */
  readonly book: number;
}

export interface CellResult {
  readonly trials: number;
  readonly coverage: number;
  /** The mean error over the mean width, in the band where that is largest. A bound counts with its figure. */
  readonly bias: number;
  /** The same without the bounds. Leaving them out picks ratings by their luck, which biases even a perfect estimate. */
  readonly biasWithoutBounds: number;
  readonly width: number;
  readonly games: number;
}

/** One tournament's readings, by band. */
interface Trial {
  readonly bands: readonly (readonly Reading[])[];
  readonly games: number;
}

export function gridCells(seats: number): GridCell[] {
  const stops = [...FORMATS.map((format) => ({ format })), { format: 'adaptive', precision: PRECISION } as const];
  return stops.flatMap((stop) =>
    FIELDS.flatMap((field) => [0, 5, 50].map((book) => ({ ...stop, ...field, seats, book }))),
  );
}

/** By how much each target is met. */
function marginsOf({ book }: GridCell, { coverage, bias }: CellResult): { coverage: number; bias: number } {
  return { coverage: Math.min(coverage - 0.92, book > 0 ? 1 : 0.98 - coverage), bias: 0.1 - bias };
}

export function meetsTargets(cell: GridCell, result: CellResult): boolean {
  return Object.values(marginsOf(cell, result)).every((margin) => margin >= 0);
}

function playTournament(world: World, { format, precision, bots, seats }: GridCell, dealing?: Dealing): PoolRatings {
  const played: Outcomes[] = [];
  const config = { format, precision, dealing, rules: { players: seats }, seed: world.rng.int(2 ** 31) };
  const director = formatDirector(config, bots, { ratings: () => world.rate(played), plan: (_, make) => make() });
  const total = precision === undefined ? DEFAULT_GAMES_PER_BOT * bots : MAX_GAMES_FOR_PRECISION;
  for (let games = 0; games < total;) {
    const end = Math.min(total, director.horizon(games));
    if (director.isDecided) break;
    const tables = Array.from({ length: (end - games) / seats }, (_, round) => director.tableOf(games / seats + round));
    played.push(world.play(tables));
    games += director.consume(played[played.length - 1]);
  }
  return world.rate(played);
}

function* trialsOf(cell: GridCell, seed: number): Generator<Trial, never> {
  const { format, bots, spread, seats, book } = cell;
  const rng = new Rng(seed, bots + 1000 * spread, 100 * book + 10 * seats + FORMATS.indexOf(format));
  const conditions = { ...GRID_CONDITIONS, book, dealing: dealingFor(format, bots, seats, book) };
  const elos = ladder(bots, spread);
  for (;;) {
    // A gauntlet's first bot is the middle one. The others are entered in any order.
    const places = [bots >> 1, ...rng.shuffle([...elos.keys()].toSpliced(bots >> 1, 1))];
    const entered = places.map((place) => elos[place]);
    const world = new World(entered, seats, rng, conditions);
    const ratings = playTournament(world, cell, book > 0 ? conditions.dealing : undefined);
    const bands: Reading[][] = Array.from({ length: BANDS }, () => []);
    for (const reading of world.readings(ratings))
      bands[Math.floor((BANDS * places[reading.bot]) / bots)].push(reading);
    yield { bands, games: ratings.games };
  }
}

const coverageOf = (readings: readonly Reading[]): number => mean(readings.map(({ isCovered }) => Number(isCovered)));
const errorOf = (readings: readonly Reading[]): number => mean(readings.map(({ error }) => error));
const widthOf = (readings: readonly Reading[]): number => mean(readings.map(({ width }) => width));
const biasOf = (readings: readonly Reading[]): number => Math.abs(errorOf(readings)) / widthOf(readings);

function bandsOf(trials: readonly Trial[]): Reading[][] {
  return Array.from({ length: BANDS }, (_, band) => trials.flatMap(({ bands }) => bands[band]));
}

function resultOf(trials: readonly Trial[]): CellResult {
  const bands = bandsOf(trials);
  const measured = bands.map((band) => band.filter(({ isBound }) => !isBound)).filter(({ length }) => length > 0);
  return {
    trials: trials.length,
    coverage: coverageOf(bands.flat()),
    bias: Math.max(...bands.map(biasOf)),
    biasWithoutBounds: Math.max(...measured.map(biasOf)),
    width: widthOf(measured.flat()),
    games: mean(trials.map(({ games }) => games)),
  };
}

function standardError(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Whether each figure lies two standard errors from its target, on either side. */
function isClear(cell: GridCell, trials: readonly Trial[]): boolean {
  const margins = marginsOf(cell, resultOf(trials));
  const biasErrors = bandsOf(trials).map(
    (band, at) => standardError(trials.map(({ bands }) => errorOf(bands[at]))) / widthOf(band),
  );
  return (
    Math.abs(margins.coverage) > 2 * standardError(trials.map(({ bands }) => coverageOf(bands.flat()))) &&
    Math.abs(margins.bias) > 2 * Math.max(...biasErrors)
  );
}

/** Plays `least` tournaments, and as many again, up to `most`, for as long as a target is in doubt. */
export function simulateCell(cell: GridCell, seed: number, least: number, most = least): CellResult {
  const source = trialsOf(cell, seed);
  const trials = take(source, least);
  while (trials.length < most && !isClear(cell, trials)) trials.push(...take(source, least));
  return resultOf(trials);
}
