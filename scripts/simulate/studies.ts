import { percent } from '../../src/base/numerals.ts';
import { Rng } from '../../src/games/rng.ts';
import { SequentialTest } from '../../src/stats/sequential-test.ts';
import { SPRT_MODELS, type SprtSettings } from '../../src/stats/sprt.ts';
import type { Cell } from '../../src/text/table.ts';
import { FIELDS, GRID_CONDITIONS, gridCells, meetsTargets, PRECISION, simulateCell } from './grid.ts';
import { luck } from './luck.ts';
import { order } from './order.ts';
import { people } from './people.ts';
import { probe } from './probe.ts';
import { simulateTests, sprtTable } from './tests.ts';
import { emptyBoard, unevenSeats } from './uneven.ts';
import { FAVOUR_A_BOT, FAVOUR_A_SEAT, ladder, mean, take, World } from './world.ts';

interface Row {
  readonly cells: Cell[];
  readonly holds: boolean;
}

export interface Study {
  readonly titles: readonly string[];
  readonly trials: number;
  rows(seats: number, trials: number, seed: number): Iterable<Row> | AsyncIterable<Row>;
}

const SMALL_FIELDS = [
  { bots: 2, spread: 50, rounds: 30, openings: FAVOUR_A_SEAT },
  { bots: 2, spread: 200, rounds: 200, openings: FAVOUR_A_SEAT },
  { bots: 2, spread: 200, rounds: 200, openings: FAVOUR_A_BOT },
  { bots: 5, spread: 400, rounds: 100, openings: FAVOUR_A_SEAT },
  { bots: 20, spread: 2000, rounds: 1900, openings: FAVOUR_A_SEAT },
];

const coverage: Study = {
  titles: ['Bots', 'Spread', 'Rounds', 'Openings favour', 'Score of seat 0', 'Coverage'],
  trials: 2000,
  *rows(seats, trials, seed) {
    for (const [field, { bots, spread, rounds, openings }] of SMALL_FIELDS.entries()) {
      const world = new World(ladder(bots, spread), seats, new Rng(seed, seats, field), openings);
      const tables = world.roundRobin();
      const results = Array.from({ length: trials }, () => {
        const ratings = world.rate([world.play(take(tables, rounds))]);
        return { covered: world.coverage(ratings), firstSeat: ratings.seats[0].score };
      });
      const covered = mean(results.map((result) => result.covered));
      const firstSeat = mean(results.map((result) => result.firstSeat));
      yield {
        cells: [
          bots,
          spread,
          rounds,
          openings === FAVOUR_A_SEAT ? 'a seat' : 'a bot',
          percent(firstSeat),
          percent(covered),
        ],
        holds: covered >= 0.93 && covered <= 0.97,
      };
    }
  },
};

/** Small fields give few intervals a tournament, so they play more. `trials` is for 100 bots. */
function tournamentsFor(bots: number, trials: number): number {
  return Math.ceil((100 * trials) / bots);
}

/** A cell whose targets are in doubt plays up to this many times its trials. */
const MOST_BATCHES = 8;

const grid: Study = {
  titles: ['Format', 'Bots', 'Spread', 'Book', 'Trials', 'Games', 'Width', 'Coverage', 'Bias', 'Unbound'],
  trials: 8,
  *rows(seats, trials, seed) {
    for (const cell of gridCells(seats)) {
      const least = tournamentsFor(cell.bots, trials);
      const result = simulateCell(cell, seed, least, MOST_BATCHES * least);
      const name = [cell.precision ? 'precision' : cell.format, cell.bots, cell.spread, cell.book || 'none'];
      const figures = [result.trials, Math.round(result.games), Math.round(result.width), percent(result.coverage)];
      const biases = [result.bias, result.biasWithoutBounds].map((bias) => bias.toFixed(3));
      yield { cells: [...name, ...figures, ...biases], holds: meetsTargets(cell, result) };
    }
  },
};

const adaptive: Study = {
  titles: ['Bots', 'Spread', 'Round robin games', 'Adaptive games', 'Share', 'Round robin coverage'],
  trials: 5,
  *rows(seats, trials, seed) {
    for (const { bots, spread } of [...FIELDS, { bots: 20, spread: 2000 }]) {
      const [even, chosen] = (['round-robin', 'adaptive'] as const).map((format) =>
        simulateCell(
          { format, precision: PRECISION, bots, spread, seats, book: 0 },
          seed,
          tournamentsFor(bots, trials),
        ),
      );
      const share = chosen.games / even.games;
      yield {
        cells: [bots, spread, Math.round(even.games), Math.round(chosen.games), percent(share), percent(even.coverage)],
        holds: share <= (spread === 2000 ? 0.65 : 1.1) && even.coverage >= 0.92,
      };
    }
  },
};

const BOOKS = [
  { book: 0, repeats: 0 },
  ...[5, 50].flatMap((book) => [0, 0.8].map((repeats) => ({ book, repeats }))),
  { book: 1000, repeats: 1 },
];

const sprt: Study = {
  titles: ['Model', 'Book', 'Repeats', 'False passes', 'False fails', 'Inconclusive', 'Mean games'],
  trials: 2000,
  *rows(seats, trials, seed) {
    for (const [index, model] of SPRT_MODELS.entries()) {
      for (const { book, repeats } of BOOKS) {
        const conditions = { ...GRID_CONDITIONS, book, repeats };
        // Tests with a small book are long, and far from the target.
        const tests = book > 0 && book < 1000 ? Math.ceil(trials / 4) : trials;
        const errors = simulateTests(model, seats, conditions, tests, new Rng(seed, seats + 10 * book, index));
        const shares = [errors.falsePasses, errors.falseFails, errors.inconclusive].map(percent);
        yield {
          cells: [model, book || 'none', percent(repeats), ...shares, Math.round(errors.games)],
          holds: Math.max(errors.falsePasses, errors.falseFails) <= 0.06,
        };
      }
    }
  },
};

const TIMED_GAMES = 1_000_000;

const speed: Study = {
  titles: ['Rating 100,000 games', '1,000,000 games', 'SPRT rounds a second'],
  trials: 5,
  *rows(seats, trials, seed) {
    const leastMs = (action: () => unknown): number => {
      const times = Array.from({ length: trials }, () => {
        const start = performance.now();
        action();
        return performance.now() - start;
      });
      return Math.min(...times);
    };
    const field = new World(ladder(50, 1000), seats, new Rng(seed, seats));
    const tables = field.roundRobin();
    const played = Array.from({ length: TIMED_GAMES / 1000 }, () => field.play(take(tables, 1000 / seats)));
    const [tenth, whole] = [played.slice(0, played.length / 10), played].map((part) => leastMs(() => field.rate(part)));

    const rounds = TIMED_GAMES / seats;
    const duel = new World([0, 0], seats, field.rng).play(Array.from({ length: rounds }, () => sprtTable(seats)));
    const endless: SprtSettings = { elo0: -0.01, elo1: 0.01, alpha: 0.05, beta: 0.05, model: 'normalized' };
    const rate = (1000 * rounds) / leastMs(() => new SequentialTest(endless, seats).add(duel));
    yield {
      cells: [`${Math.round(tenth)} ms`, `${Math.round(whole)} ms`, Math.round(rate)],
      holds: whole < 1000 && rate > 100_000,
    };
  },
};

export const STUDIES: Readonly<Record<string, Study>> = {
  grid,
  adaptive,
  coverage,
  seats: unevenSeats,
  'empty-board': emptyBoard,
  sprt,
  luck,
  order,
  probe,
  people,
  speed,
};
