import type { Rng } from '../games/rng.ts';
import { dispersionOf } from './bradley-terry.ts';
import { type Matrix, zeroMatrix } from './cholesky.ts';
import { forEachPair, type PairTally } from './pair-tally.ts';
import { logistic } from './scale.ts';

/**
 * The standings are shaken by this many of their standard errors. Unshaken, lucky bots meet only each other, their luck
 * is never undone, and the scale swells (Hamilton and Tawn, arXiv 2405.12694). Luck now decides 1 part in 1 + BLUR².
 */
const BLUR = 6;
/** In log odds: what is assumed of a bot before its first game. */
const PRIOR_DEVIATION = 2;
const PASSES = 16;
/** What a first meeting costs beside 1 for each earlier one: a new bot 8 places away beats a neighbour met before. */
const FIRST_MEETING = 1 / 8;
/** Bots change places with those at the next few tables only. */
const TABLES_IN_REACH = 3;

/**
 * In each pass every bot sits at one table, but for the byes, which go to those that have played most.
 * Tables start as runs of neighbours in the shaken standings, and then trade bots to avoid repeats.
 */
export function planSwiss(tally: PairTally, seats: number, rounds: number, rng: Rng): number[][] {
  const played = tally.roundsPlayed();
  const meetings = zeroMatrix(tally.bots);
  const meet = (bot: number, other: number, times = 1): void => {
    meetings[other][bot] = meetings[bot][other] += times;
  };
  for (const { first, second, rated } of tally.pairs) meet(first, second, rated.rounds);
  const { strengths, error } = roughStrengths(tally, seats);

  const plan: number[][] = [];
  while (plan.length < rounds) {
    const count = Math.min(Math.floor(tally.bots / seats), rounds - plan.length);
    const shaken = strengths.map((strength) => strength + BLUR * error * rng.normal());
    const standings = rng
      .shuffle([...played.keys()])
      .sort((a, b) => played[a] - played[b])
      .slice(0, count * seats)
      .sort((a, b) => shaken[b] - shaken[a]);
    for (const table of seatNeighbours(standings, seats, meetings)) {
      plan.push(table);
      forEachPair(table, meet);
      for (const bot of table) played[bot]++;
    }
  }
  return plan;
}

/**
 * Strengths in log odds, and the standard error of a typical one. A few damped steps for each bot alone cost time in
 * the number of pairs, where the full fit would cost the cube of the bots for every pass.
 */
function roughStrengths({ bots, pairs }: PairTally, seats: number): { strengths: Float64Array; error: number } {
  const strengths = new Float64Array(bots);
  const information = new Float64Array(bots);
  for (let pass = 0; pass < PASSES; pass++) {
    const gradient = strengths.map((strength) => -strength / PRIOR_DEVIATION ** 2);
    information.fill(PRIOR_DEVIATION ** -2);
    for (const { first, second, rated } of pairs) {
      const score = logistic(strengths[first] - strengths[second]);
      const surprise = (rated.points - score * rated.comparisons) / dispersionOf(seats);
      const weight = (rated.comparisons * score * (1 - score)) / dispersionOf(seats);
      gradient[first] += surprise;
      gradient[second] -= surprise;
      information[first] += weight;
      information[second] += weight;
    }
    for (let bot = 0; bot < bots; bot++) strengths[bot] += gradient[bot] / information[bot] / 2;
  }
  return { strengths, error: information.toSorted()[bots >> 1] ** -0.5 };
}

function seatNeighbours(standings: readonly number[], seats: number, meetings: Matrix): number[][] {
  /** By chair, a place in the standings. Table t has the chairs from t * seats on. */
  const places = [...standings.keys()];
  const firstChair = (chair: number): number => chair - (chair % seats);
  const costAt = (chair: number, place: number): number => {
    let cost = 0;
    for (let other = firstChair(chair); other < firstChair(chair) + seats; other++) {
      if (other === chair) continue;
      cost += (FIRST_MEETING + meetings[standings[place]][standings[places[other]]]) * Math.abs(place - places[other]);
    }
    return cost;
  };
  // Every trade lowers the total cost by at least FIRST_MEETING, so this ends.
  for (let traded = true; traded;) {
    traded = false;
    for (const a of places.keys()) {
      const next = firstChair(a) + seats;
      for (let b = next; b < Math.min(places.length, next + TABLES_IN_REACH * seats); b++) {
        if (costAt(a, places[b]) + costAt(b, places[a]) >= costAt(a, places[a]) + costAt(b, places[b])) continue;
        [places[a], places[b]] = [places[b], places[a]];
        traded = true;
      }
    }
  }
  return Array.from({ length: places.length / seats }, (_, table) =>
    places.slice(table * seats, (table + 1) * seats).map((place) => standings[place]),
  );
}
