// Sequential tests under shared luck, where most rounds are one game played in every rotation, and cancel exactly.
import type { Rng } from '../../src/games/rng.ts';
import { Outcomes } from '../../src/match/outcomes.ts';
import { HeadToHead } from '../../src/stats/head-to-head.ts';
import { ELO_PER_LOGIT, scoreOfElo } from '../../src/stats/scale.ts';
import { SequentialTest } from '../../src/stats/sequential-test.ts';
import type { SprtSettings, SprtStatus } from '../../src/stats/sprt.ts';
import { mean } from './world.ts';

const BATCH_ROUNDS = 50;
const MOST_ROUNDS = 100_000;

/** With the chance `differs` the candidate's games depart: it then comes first in each with the chance `wins`, and else last. */
export interface Candidate {
  readonly seats: number;
  readonly differs: number;
  readonly wins: number;
}

const scoreOf = ({ differs, wins }: Candidate): number => 0.5 + differs * (wins - 0.5);

/** Its lead as a model measures it. */
export function eloOf(candidate: Candidate, model: SprtSettings['model']): number {
  const { seats, differs, wins } = candidate;
  const score = scoreOf(candidate);
  if (model === 'logistic') return ELO_PER_LOGIT * Math.log(score / (1 - score));
  const variance = differs * ((wins * (1 - wins)) / seats + (wins - 0.5) ** 2) - (score - 0.5) ** 2;
  return (2 * ELO_PER_LOGIT * (score - 0.5)) / Math.sqrt(seats * variance);
}

/** The candidate with that lead. */
export function candidateAt(elo: number, model: SprtSettings['model'], seats: number, differs: number): Candidate {
  let [low, high] = [0, 1];
  while (high - low > 1e-9) {
    const wins = (low + high) / 2;
    [low, high] = eloOf({ seats, differs, wins }, model) < elo ? [wins, high] : [low, wins];
  }
  return { seats, differs, wins: low };
}

/** The rarest slip that costs so much: it loses every game of the rounds in which it shows. */
export function slipCosting(elo: number, seats: number): Candidate {
  return { seats, differs: 1 - 2 * scoreOfElo(-elo), wins: 0 };
}

function play({ seats, differs, wins }: Candidate, firstRound: number, rounds: number, rng: Rng): Outcomes {
  const outcomes = new Outcomes(rounds * seats, seats);
  for (let game = 0, cancels = false; game < outcomes.games; game++) {
    const [own, round] = [game % seats, firstRound + Math.floor(game / seats)];
    if (own === 0) cancels = rng.float() >= differs;
    const isFirst = rng.float() < wins;
    outcomes.rounds[game] = outcomes.openings[game] = round;
    outcomes.fingerprints[game] = outcomes.lines[game] = round * seats + (cancels ? 0 : own);
    for (let seat = 0; seat < seats; seat++) {
      outcomes.entries[game * seats + seat] = Number(seat !== own);
      outcomes.ranks[game * seats + seat] = cancels ? seat + 1 : (seat === own) === isFirst ? 1 : seats;
    }
  }
  return outcomes;
}

export function testOf(candidate: Candidate, settings: SprtSettings, rng: Rng): SprtStatus {
  const test = new SequentialTest(settings, candidate.seats, false, true);
  for (let round = 0; !test.finished && round < MOST_ROUNDS; round += BATCH_ROUNDS)
    test.add(play(candidate, round, BATCH_ROUNDS, rng));
  return test.status;
}

/** The share of intervals that hold the truth, after a fixed number of rounds. */
export function coverageOf(candidate: Candidate, rounds: number, trials: number, rng: Rng): number {
  const truth = eloOf(candidate, 'logistic');
  return mean(
    Array.from({ length: trials }, () => {
      const [outcomes, played] = [play(candidate, 0, rounds, rng), new HeadToHead(0, candidate.seats)];
      for (let game = 0; game < outcomes.games; game++) played.addGame(outcomes, game);
      const { low, high } = played.lead('played', true);
      return Number(low <= truth && truth <= high);
    }),
  );
}
