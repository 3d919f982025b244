// The library entry. docs/library.md describes it.
export * from '../embed/index.ts';

export * from './playing.ts';
export type { Resumed } from './procedures.ts';
export type { CalibrationResult, StoppedCalibration } from '../procedures/calibrate/calibrate.ts';
export type { CalibrateOptions } from '../procedures/calibrate/plan.ts';
export type { DiffOptions, DiffResult } from '../procedures/diff/diff.ts';
export type { HistoryOptions, HistoryResult } from '../procedures/history/history.ts';
export type { LeagueOptions, LeagueResult } from '../procedures/league/league.ts';
export type { Exploit } from '../procedures/probe/exploits.ts';
export type { ProbeOptions, ProbeResult } from '../procedures/probe/probe.ts';
export type { SuiteOptions } from '../procedures/regress/regress.ts';
export type { TuneOptions, TuningResult } from '../procedures/tune/tune.ts';
export type { SuiteReport } from '../text/suite/text.ts';
export type { SprtOptions, SprtResult } from '../procedures/sprt.ts';
export type { ResumeOptions } from '../procedures/resume.ts';
export type { TournamentOptions, TournamentResult } from '../procedures/run.ts';

export { analyze, analyzeMoves, type AnalyzeMovesOptions, solve, think, type AnalyzeOptions } from './judging.ts';
export type { Analyzed } from '../analysis/analyze.ts';
export type { Solved, SolveRequest } from '../analysis/solve-positions.ts';
export type { ThinkOptions, Thought } from '../authoring/think.ts';

export {
  readGames,
  readLadderRatings,
  readRatings,
  type GameQuery,
  type LadderQuery,
  type RatingsQuery,
} from './reading.ts';
export type { LadderRatings } from '../records/ladder-ratings.ts';
export { importRecords, type ImportOptions } from './importing.ts';
export type { ImportResult } from '../records/import.ts';

export { rateResults, sprtOfCounts } from './statistics.ts';
export type { Anchor, PoolRatings, Rating } from '../stats/ratings.ts';
export type { GameResult } from '../stats/results.ts';
export type { SprtSettings, SprtStatus } from '../stats/sprt.ts';

export { loadGameFile as loadGame } from '../roster/game.ts';
