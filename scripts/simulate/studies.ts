import { Rng } from '../../src/games/rng.ts';
import type { Outcomes } from '../../src/match/outcomes.ts';
import { percent } from '../../src/numerals.ts';
import type { Cell } from '../../src/report/table.ts';
import { estimateHalfInterval, generationRounds, PairTally, planAdaptive } from '../../src/stats/pairing.ts';
import { widestHalfInterval } from '../../src/stats/ratings.ts';
import { ELO_PER_LOGIT } from '../../src/stats/scale.ts';
import { SequentialTest, SPRT_MODELS, type SprtSettings } from '../../src/stats/sprt.ts';
import { FAVOUR_A_BOT, FAVOUR_A_SEAT, ladder, mean, take, World } from './world.ts';

export interface Study {
  readonly titles: readonly string[];
  readonly trials: number;
  rows(seats: number, trials: number, seed: number): Iterable<{ cells: Cell[]; holds: boolean }>;
}

const FIELDS = [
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
    for (const [field, { bots, spread, rounds, openings }] of FIELDS.entries()) {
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

const UPPER_BOUND = 20;

/** The candidate among baselines. */
function sprtTable(seats: number): number[] {
  return Array.from({ length: seats }, (_, seat) => Math.min(seat, 1));
}

const sprt: Study = {
  titles: ['Model', 'Bounds', 'False passes', 'False fails', 'Mean games'],
  trials: 2000,
  *rows(seats, trials, seed) {
    const table = sprtTable(seats);
    const batch = Array.from({ length: 25 }, () => table);
    for (const [index, model] of SPRT_MODELS.entries()) {
      const rng = new Rng(seed, seats, index);
      const settings: SprtSettings = { elo0: 0, elo1: UPPER_BOUND, alpha: 0.05, beta: 0.05, model };
      const games: number[] = [];
      const shareOf = (verdict: string, elo: number): number => {
        const world = new World([elo, 0], seats, rng);
        const isWrong = (): number => {
          const test = new SequentialTest(settings, seats);
          while (!test.finished) test.add(world.play(batch));
          games.push(test.status.games);
          return Number(test.status.verdict === verdict);
        };
        return mean(Array.from({ length: trials }, isWrong));
      };
      const falsePasses = shareOf('pass', 0);
      const falseFails = shareOf('fail', model === 'logistic' ? UPPER_BOUND : eloOfNormalized(UPPER_BOUND, table, rng));
      yield {
        cells: [model, `0, ${UPPER_BOUND}`, percent(falsePasses), percent(falseFails), Math.round(mean(games))],
        holds: Math.max(falsePasses, falseFails) <= 0.06,
      };
    }
  },
};

/** The ordinary Elo that makes a normalized Elo here, from the measured deviation of a round's score. */
function eloOfNormalized(normalized: number, table: readonly number[], rng: Rng): number {
  const seats = table.length;
  let elo = 0;
  for (let step = 0; step < 2; step++) {
    const { entries, scores } = new World([elo, 0], seats, rng).play(Array.from({ length: 100_000 }, () => table));
    const rounds = Array.from({ length: 100_000 }, () => 0);
    for (const [cell, entry] of entries.entries()) {
      if (entry === 0) rounds[Math.floor(cell / seats ** 2)] += scores[cell] / (seats * (seats - 1));
    }
    const deviation = Math.sqrt(mean(rounds.map((score) => score ** 2)) - mean(rounds) ** 2);
    const score = 0.5 + (normalized / (2 * ELO_PER_LOGIT)) * Math.sqrt(seats) * deviation;
    elo = ELO_PER_LOGIT * Math.log(score / (1 - score));
  }
  return elo;
}

const PRECISION = 50;

const adaptive: Study = {
  titles: ['Precision', 'Round robin games', 'Adaptive games', 'Share', 'Coverage at the stop'],
  trials: 100,
  *rows(seats, trials, seed) {
    const world = new World(ladder(20, 2000), seats, new Rng(seed, seats));
    const rounds = generationRounds('adaptive', world.elos.length, seats);
    const tables = world.roundRobin();
    const repeat = (plan: (tally: PairTally) => number[][]): Reached[] =>
      Array.from({ length: trials }, () => playToPrecision(world, plan));
    const even = repeat(() => take(tables, rounds));
    const chosen = repeat((tally) => planAdaptive(tally, seats, rounds, world.rng));
    const [evenGames, chosenGames] = [even, chosen].map((runs) => Math.round(mean(runs.map(({ games }) => games))));
    const covered = mean(chosen.map((run) => run.covered));
    yield {
      cells: [PRECISION, evenGames, chosenGames, percent(chosenGames / evenGames), percent(covered)],
      holds: chosenGames <= 0.6 * evenGames,
    };
  },
};

interface Reached {
  readonly games: number;
  readonly covered: number;
}

/** Both formats stop by the same rule, which is checked equally often. */
function playToPrecision(world: World, plan: (tally: PairTally) => number[][]): Reached {
  const tally = new PairTally(world.elos.length);
  const played: Outcomes[] = [];
  for (;;) {
    const outcomes = world.play(plan(tally));
    played.push(outcomes);
    tally.add(outcomes);
    if (estimateHalfInterval(tally, world.seats) > PRECISION) continue;
    const ratings = world.rate(played);
    if (widestHalfInterval(ratings) <= PRECISION) return { games: ratings.games, covered: world.coverage(ratings) };
  }
}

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

export const STUDIES: Readonly<Record<string, Study>> = { coverage, sprt, adaptive, speed };
