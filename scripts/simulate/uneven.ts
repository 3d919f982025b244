// Ratings from games that are not evenly spread: over the seats, as in people's logs, or over the lines of play.
import { percent } from '../../src/base/numerals.ts';
import { Rng } from '../../src/games/rng.ts';
import type { PoolRatings } from '../../src/stats/ratings.ts';
import { scoreOfElo } from '../../src/stats/scale.ts';
import type { Study } from './studies.ts';
import { FAVOUR_NONE, ladder, mean, shareOf, take, World, type Reading } from './world.ts';

const FIRST_SEAT = 147;

/** Each seats a table that was drawn at random. The bots are numbered from the weakest. */
const SEATINGS: Record<string, (table: number[], rng: Rng) => number[]> = {
  'at random': (table) => table,
  'weaker first, 90%': (table, rng) => (rng.float() < 0.9 ? table.toSorted((a, b) => a - b) : table),
  'weakest always first': (table) => table.toSorted((a, b) => Number(b === 0) - Number(a === 0)),
  'weaker always first': (table) => table.toSorted((a, b) => a - b),
};

const LOGS = [
  { bots: 2, spread: 0, games: 1000 },
  { bots: 2, spread: 200, games: 100 },
  { bots: 10, spread: 400, games: 1000 },
  { bots: 100, spread: 400, games: 500 },
];

/** The ratings that an endless round robin would give, in every order of the seats. */
function evenElos(elos: readonly number[], advantages: readonly number[]): number[] {
  const gaps = advantages.flatMap((own, seat) => advantages.toSpliced(seat, 1).map((other) => own - other));
  const scores = elos.map((own) => mean(elos.flatMap((other) => gaps.map((gap) => scoreOfElo(own - other + gap)))));
  let even = [...elos];
  for (let step = 0; step < 100; step++) {
    even = even.map((own, bot, all) => own + 600 * (scores[bot] - mean(all.map((other) => scoreOfElo(own - other)))));
  }
  return even;
}

const coverageOf = (readings: readonly Reading[]): number => shareOf(readings, ({ isCovered }) => isCovered);
const widthOf = (readings: readonly Reading[]): number => Math.round(mean(readings.map(({ width }) => width)));

export const unevenSeats: Study = {
  titles: ['Bots', 'Spread', 'Games', 'Seated', 'Width', 'Coverage', 'Of seat 0', 'Confounded'],
  trials: 400,
  *rows(seats, trials, seed) {
    const advantages = ladder(seats, FIRST_SEAT).reverse();
    const lead = FIRST_SEAT - mean(advantages.slice(1));
    for (const [log, { bots: wanted, spread, games }] of LOGS.entries()) {
      const bots = Math.max(wanted, seats);
      const elos = ladder(bots, spread);
      const truth = evenElos(elos, advantages);
      for (const [name, seat] of Object.entries(SEATINGS)) {
        const rng = new Rng(seed, seats, log);
        const world = new World(elos, seats, rng, { ...FAVOUR_NONE, advantages });
        const seating = (): number[] => seat(rng.shuffle([...elos.keys()]).slice(0, seats), rng);
        const rate = (): PoolRatings => world.rate([world.play(Array.from({ length: games }, seating), 1)]);
        const pools = Array.from({ length: bots > 10 ? Math.ceil(trials / 4) : trials }, rate);
        const readings = pools.flatMap((pool) => world.readings(pool, truth));
        const ofSeat = shareOf(pools, ({ seats: [first] }) => !first || (first.low <= lead && lead <= first.high));
        const confounded = shareOf(pools, (pool) => Boolean(pool.unevenSeats?.confounded.length));
        const shares = [coverageOf(readings), ofSeat, confounded].map(percent);
        yield { cells: [bots, spread, games, name, widthOf(readings), ...shares], holds: coverageOf(readings) >= 0.92 };
      }
    }
  },
};

const MATCHES = [
  { bots: 2, spread: 0, rounds: 40 },
  { bots: 2, spread: 300, rounds: 40 },
  { bots: 2, spread: 600, rounds: 40 },
  { bots: 2, spread: 400, rounds: 400 },
  { bots: 5, spread: 1500, rounds: 200 },
];

export const emptyBoard: Study = {
  titles: ['Bots', 'Spread', 'Rounds', 'On the main line', 'Width', 'Coverage'],
  trials: 400,
  *rows(seats, trials, seed) {
    for (const [match, { bots, spread, rounds }] of MATCHES.entries()) {
      for (const repeats of [0.2, 0.5, 0.9]) {
        const rng = new Rng(seed, seats, match);
        const readings = Array.from({ length: trials }, () => {
          const world = new World(ladder(bots, spread), seats, rng, { ...FAVOUR_NONE, isEmptyBoard: true, repeats });
          return world.readings(world.rate([world.play(take(world.roundRobin(), rounds))]));
        }).flat();
        const cells = [bots, spread, rounds, percent(repeats), widthOf(readings), percent(coverageOf(readings))];
        yield { cells, holds: coverageOf(readings) >= 0.92 };
      }
    }
  },
};
