import type { Rng } from '../games/rng.ts';
import { type Matrix, zeroMatrix } from './cholesky.ts';
import { forEachPair, type PairTally } from './pair-tally.ts';

/** What a first meeting costs beside 1 for each earlier one: a new bot 8 places away beats a neighbour met before. */
const FIRST_MEETING = 1 / 8;
/** Bots change places with those at the next few tables only. */
const TABLES_IN_REACH = 3;

/**
 * In each pass every bot sits at one table, but for the byes, which go to those that have played most.
 * Tables start as runs of neighbours in the standings, and then trade bots to avoid repeats.
 */
export function planSwiss(tally: PairTally, seats: number, rounds: number, rng: Rng): number[][] {
  const played = tally.roundsPlayed();
  const meetings = zeroMatrix(tally.bots);
  const meet = (bot: number, other: number, times = 1): void => {
    meetings[other][bot] = meetings[bot][other] += times;
  };
  for (const { first, second, rated } of tally.pairs) meet(first, second, rated.rounds);
  const scores = meanScores(tally);

  const plan: number[][] = [];
  while (plan.length < rounds) {
    const count = Math.min(Math.floor(tally.bots / seats), rounds - plan.length);
    const standings = rng
      .shuffle([...played.keys()])
      .sort((a, b) => played[a] - played[b])
      .slice(0, count * seats)
      .sort((a, b) => scores[b] - scores[a]);
    for (const table of seatNeighbours(standings, seats, meetings)) {
      plan.push(table);
      forEachPair(table, meet);
      for (const bot of table) played[bot]++;
    }
  }
  return plan;
}

/** With one imagined draw, so that a bot without games stands in the middle. */
function meanScores(tally: PairTally): Float64Array {
  const lead = new Float64Array(tally.bots);
  const comparisons = new Float64Array(tally.bots).fill(1);
  for (const { first, second, rated } of tally.pairs) {
    lead[first] += rated.points - rated.comparisons / 2;
    lead[second] -= rated.points - rated.comparisons / 2;
    comparisons[first] += rated.comparisons;
    comparisons[second] += rated.comparisons;
  }
  return lead.map((points, bot) => 0.5 + points / comparisons[bot]);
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
