// The library entry. docs/library.md describes it.
export * from '../sdk/index.ts';

export { InputError, Interrupted, OperationError } from '../base/errors.ts';
export { describePool, GAME_NAMES, resolvePool, stateAfter, type AnyRules, type Pool } from '../games/index.ts';
export { resultOf, type Forfeit, type ForfeitReason, type GameRecord, type MoveNote } from '../match/record.ts';

export { resumeTournament, runSprt, runTournament } from './playing.ts';
export type { SprtOptions, SprtResult } from '../procedures/sprt.ts';
export type { ResumeOptions } from '../tournament/resume.ts';
export type { TournamentOptions, TournamentResult } from '../tournament/run.ts';

export { readGames, readRatings, type GameQuery, type RatingsQuery } from './reading.ts';

export { rateResults, sprtOfCounts } from './statistics.ts';
export type { Anchor, PoolRatings, Rating } from '../stats/ratings.ts';
export type { GameResult } from '../stats/results.ts';
export type { SprtSettings, SprtStatus } from '../stats/sprt.ts';

export { loadGameFile as loadGame } from '../roster/game.ts';
