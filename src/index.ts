// The library entry. docs/library.md describes it.
export * from './sdk/index.ts';

export { InputError, Interrupted, OperationError } from './errors.ts';
export { describePool, GAME_NAMES, resolvePool, stateAfter, type AnyRules, type Pool } from './games/index.ts';
export { resultOf, type Forfeit, type ForfeitReason, type GameRecord, type MoveNote } from './match/record.ts';

export { runSprt, type SprtOptions, type SprtResult } from './lab/sprt.ts';
export { readGames, readRatings, resumeTournament, type GameQuery, type RatingsQuery } from './library.ts';
export { runTournament, type TournamentOptions, type TournamentResult } from './tournament/run.ts';

export { rateResults, type GameResult } from './stats/results.ts';
export type { Anchor, PoolRatings, Rating } from './stats/ratings.ts';
export { sprtOfCounts, type SprtSettings, type SprtStatus } from './stats/sprt.ts';
