import type { Pool } from '../games/index.ts';
import type { Outcomes } from '../match/outcomes.ts';
import type { ForfeitReason, StoredForfeit } from '../match/record.ts';
import type { Limits } from '../sdk/bot.ts';
import type { Params } from '../sdk/params.ts';
import type { Bound } from './groups.ts';
import type { RankBy } from './ranking.ts';
import type { EloEstimate } from './scale.ts';

export interface RatedBot {
  /** A label, unique in its pool. */
  readonly bot: string;
  readonly hash: string;
  readonly params: Params;
  readonly limits: Limits;
  readonly msPerMove: number | null;
  readonly nodesPerMove: number | null;
}

export interface OutcomeChunk {
  readonly run: number;
  /** By entry of the run, an index into the pool's `bots`. */
  readonly botOfEntry: Int32Array;
  readonly outcomes: Outcomes;
}

export interface PoolGames {
  readonly pool: Pool;
  readonly rankBy?: RankBy;
  readonly bots: readonly RatedBot[];
  /** The labels to list, and to measure from. The other bots only link them. By default, all. */
  readonly listed?: ReadonlySet<string>;
  /** At most. */
  readonly games: number;
  /** By run, in order. It is called several times, and must give the same games each time. */
  chunks(): Iterable<OutcomeChunk>;
}

export interface Anchor {
  readonly bot: string;
  readonly elo: number;
}

export interface Rating extends RatedBot, EloEstimate {
  /** Against other bots, like every count here. */
  readonly games: number;
  /** A first place that no other bot shared. One that is shared is a draw. */
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly forfeits: number;
  /** Only the reasons that occurred. */
  readonly forfeitsByReason: Readonly<Partial<Record<ForfeitReason, number>>>;
  /** Null without a forfeit, and for results that are not stored. */
  readonly firstForfeit: StoredForfeit | null;
  /** With `lower` the bot may be any amount stronger and `high` means nothing; `upper` is the reverse. */
  readonly bound: Bound;
  /** The anchor, or a bot that met no other: its figure is set, not measured, so `low` and `high` equal it. */
  readonly fixed: boolean;
  /** From 1. Figures compare only within a group. */
  readonly group: number;
  /** The mean result against one opposing seat, from 0 to 1; null without opponents. */
  readonly score: number | null;
  /** The same for each seat that it had; null for one that it never had. */
  readonly scoreBySeat: readonly (number | null)[];
  /** The mean lead in game points over one opposing seat. */
  readonly margin: number | null;
  /** The likelihood of superiority over the next bot of its group. */
  readonly superiority: number | null;
}

/** Two bots that met, seen from the one that is listed first in the ratings. */
export interface PairResult {
  readonly bot: string;
  readonly opponent: string;
  readonly games: number;
  /** Out of `games`. */
  readonly points: number;
  readonly margin: number;
  /** The likelihood that `bot` is the stronger of the two, by these games alone and allowing for their seats. */
  readonly superiority: number;
}

/** How a seat, counted from 0, does against the other seats between equal bots. */
export interface SeatAdvantage extends EloEstimate {
  readonly seat: number;
  readonly score: number;
}

/** `bot` scores significantly more against `opponent` than their ratings predict. */
export interface Contradiction {
  readonly bot: string;
  readonly opponent: string;
  readonly games: number;
  readonly score: number;
  readonly expected: number;
}

/** What `--json` prints for each pool. */
export interface PoolRatings extends Pool {
  readonly rankBy: RankBy;
  readonly games: number;
  readonly rounds: number;
  /** The different openings, up to symmetry. From the empty board, a round's first line counts as its opening. */
  readonly openings: number;
  /** The games that are left when those with the same line and the same bots in the same seats count as one. */
  readonly differentGames: number;
  /** Games with the very moves, bots and seats of an earlier one. */
  readonly duplicates: number;
  readonly duplicateShare: number;
  /** Only where there are any: the imported results whose moves are not known. */
  readonly uncheckedGames?: number;
  /** Only where there are any: the versions that are not listed, as those whose games count and those left out. */
  readonly unlisted?: { readonly counted: number; readonly leftOut: number };
  /** Those with games in this pool: at most one for each group. */
  readonly anchors: readonly Anchor[];
  /** Best first, group by group. */
  readonly ratings: readonly Rating[];
  /** The bots of each group, the largest group first. */
  readonly groups: readonly (readonly string[])[];
  readonly pairs: readonly PairResult[];
  /** Empty where the results tell nothing of them, as when they may list the winner first. */
  readonly seats: readonly SeatAdvantage[];
  /** Only where the seats bear on a rating. The strength of the `confounded` bots cannot be told from their seats. */
  readonly unevenSeats?: { readonly confounded: readonly string[] };
  readonly contradictions: readonly Contradiction[];
  /** In each, a bot significantly beats the next, and the last beats the first. */
  readonly cycles: readonly (readonly string[])[];
}
