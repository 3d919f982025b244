import type { RANKINGS } from '../base/defaults.ts';
import { Outcomes } from '../match/outcomes.ts';

/** What a game's seats are compared by: their places, or only whether they won. */
export type RankBy = (typeof RANKINGS)[number];

/** The same games, in which under `win` all seats but the winners tie. */
export function rankedBy(outcomes: Outcomes, rankBy: RankBy = 'place'): Outcomes {
  if (rankBy === 'place') return outcomes;
  const copy = new Outcomes(outcomes.games, outcomes.seats, new Uint8Array(outcomes.bytes));
  copy.ranks.set(outcomes.ranks.map((rank) => Math.min(rank, 2)));
  return copy;
}
