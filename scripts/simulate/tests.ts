// Sequential tests of a simulated candidate that lies at one bound or the other.
import type { Rng } from '../../src/games/rng.ts';
import { ELO_PER_LOGIT, pointsAgainst } from '../../src/stats/scale.ts';
import { SequentialTest } from '../../src/stats/sequential-test.ts';
import type { SprtSettings, SprtStatus } from '../../src/stats/sprt.ts';
import { type Conditions, mean, shareOf, World } from './world.ts';

const UPPER_BOUND = 20;
const SAMPLED_ROUNDS = 20_000;
/** Far more than any test needs. One that never ended would otherwise hang the simulation, and not fail it. */
const MOST_ROUNDS = 50_000;

export interface TestErrors {
  readonly falsePasses: number;
  readonly falseFails: number;
  readonly inconclusive: number;
  readonly games: number;
}

/** The candidate among baselines. */
export function sprtTable(seats: number): number[] {
  return Array.from({ length: seats }, (_, seat) => Math.min(seat, 1));
}

/** The ordinary Elo that makes a normalized Elo here, from the deviation of a round's score over all openings. */
function eloOfNormalized(normalized: number, seats: number, conditions: Conditions, rng: Rng): number {
  const world = new World([0, 0], seats, rng, { ...conditions, book: 0 });
  const { entries, ranks } = world.play(Array.from({ length: SAMPLED_ROUNDS }, () => sprtTable(seats)));
  const leads = Array.from({ length: SAMPLED_ROUNDS }, () => 0);
  for (let first = 0; first < entries.length; first += seats) {
    const own = ranks[entries.indexOf(0, first)];
    for (const other of ranks.subarray(first, first + seats)) {
      leads[Math.floor(first / seats ** 2)] += (pointsAgainst(own, other) - 0.5) / (seats * (seats - 1));
    }
  }
  const deviation = Math.sqrt(mean(leads.map((lead) => lead ** 2)));
  const score = 0.5 + (normalized / (2 * ELO_PER_LOGIT)) * Math.sqrt(seats) * deviation;
  return ELO_PER_LOGIT * Math.log(score / (1 - score));
}

/** Each test has a book of its own, if the conditions have one. The candidate lies `beyondElo` outside the bounds. */
export function simulateTests(
  model: SprtSettings['model'],
  seats: number,
  conditions: Conditions,
  trials: number,
  rng: Rng,
  beyondElo = 0,
): TestErrors {
  const batch = Array.from({ length: 25 }, () => sprtTable(seats));
  const testsAt = (elo: number): SprtStatus[] =>
    Array.from({ length: trials }, () => {
      const world = new World([elo, 0], seats, rng, conditions);
      const test = new SequentialTest({ elo0: 0, elo1: UPPER_BOUND, alpha: 0.05, beta: 0.05, model }, seats);
      for (let rounds = 0; !test.finished && rounds < MOST_ROUNDS; rounds += batch.length) test.add(world.play(batch));
      return test.status;
    });
  const weaker = testsAt(-beyondElo);
  const upper = model === 'logistic' ? UPPER_BOUND : eloOfNormalized(UPPER_BOUND, seats, conditions, rng);
  const stronger = testsAt(upper + beyondElo);
  const all = [...weaker, ...stronger];
  return {
    falsePasses: shareEnding(weaker, 'pass'),
    falseFails: shareEnding(stronger, 'fail'),
    inconclusive: shareEnding(all, 'inconclusive'),
    games: mean(all.map(({ games }) => games)),
  };
}

export function shareEnding(tests: readonly SprtStatus[], wanted: SprtStatus['verdict']): number {
  return shareOf(tests, ({ verdict }) => verdict === wanted);
}
