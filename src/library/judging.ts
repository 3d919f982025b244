// `think`, `solve` and `analyze`, each for many positions or games at the cost of one start.
import { z } from 'zod';
import { ANALYZE_OPTIONS, analyzeGame, analyzePosition, type Analyzed } from '../analysis/analyze.ts';
import { SOLVE_OPTIONS, solvePositions, type Solved, type SolveRequest } from '../analysis/solve-positions.ts';
import { withThreads, type ThreadOptions } from '../analysis/threads.ts';
import * as thinking from '../authoring/think.ts';
import { DEFAULT_DB } from '../base/defaults.ts';
import { statesAfter, type GivenMoves } from '../games/index.ts';
import type { JudgedValue } from '../match/judgement.ts';
import { withMoves, type GameRecord } from '../match/record.ts';
import { poolFrom, type PoolOptions } from '../options/pool.ts';
import { GUARD_OPTIONS, LIMIT_OPTIONS, POOL_OPTIONS, THREAD_OPTIONS, type OptionsOf } from '../options/table.ts';
import { withDatabase } from '../store/database.ts';
import { readRecord } from '../store/records.ts';
import { withOptions } from './options.ts';

const positions = z.array(z.union([z.string(), z.array(z.string())]));
const games = z.array(z.union([z.int(), z.object({ moves: z.array(z.string()), forfeits: z.array(z.unknown()) })]));
const db = z.string();
const signal = z.instanceof(AbortSignal);
const placeOf = (index: number): string => `positions.${index}`;

/** What `arena think --json` prints, for each position. */
export async function think(options: thinking.ThinkOptions): Promise<thinking.Thought[]> {
  const flags = { ...POOL_OPTIONS, ...LIMIT_OPTIONS, ...GUARD_OPTIONS, ...THREAD_OPTIONS, seed: z.number() };
  const checks = { ...flags, db, bot: z.string(), botFolder: z.string(), positions, signal, onNews: z.function() };
  const answers = await withOptions(options, checks, () => thinking.think(options, placeOf), ['bot', 'positions']);
  return answers.map(({ thought }) => thought);
}

/** What `arena solve --json` prints, for each position. */
export async function solve(options: SolveRequest): Promise<Solved[]> {
  const checks = { ...POOL_OPTIONS, ...SOLVE_OPTIONS, positions, signal };
  const answers = await withOptions(options, checks, () => solvePositions(options, placeOf), ['positions']);
  return answers.map(({ solved }) => solved);
}

export interface AnalyzeOptions extends ThreadOptions, OptionsOf<typeof ANALYZE_OPTIONS> {
  /** Ids in the database, or records. */
  readonly games: readonly (number | GameRecord)[];
  readonly db?: string;
}

async function analyzeAll(options: AnalyzeOptions): Promise<Analyzed[]> {
  const records = options.games.every((game) => typeof game === 'object')
    ? options.games
    : withDatabase(options.db ?? DEFAULT_DB, (database) =>
        options.games.map((game) => (typeof game === 'object' ? game : readRecord(database, game))),
      );
  return withThreads(options, async (threads) => {
    const analyses: Analyzed[] = [];
    const analyzing = threads.map(records, (record) => analyzeGame(threads, withMoves(record), options));
    for await (const analysis of analyzing) analyses.push(analysis);
    return analyses;
  });
}

/** What `arena analyze ID --json` prints, for each game. */
export async function analyze(options: AnalyzeOptions): Promise<Analyzed[]> {
  return withOptions(options, { ...ANALYZE_OPTIONS, games, signal, db }, analyzeAll, ['games']);
}

export interface AnalyzeMovesOptions extends PoolOptions, ThreadOptions, OptionsOf<typeof ANALYZE_OPTIONS> {
  readonly positions: readonly GivenMoves[];
}

/** What `arena analyze --moves --json` prints, for each position. */
export async function analyzeMoves(options: AnalyzeMovesOptions): Promise<{ moves: JudgedValue[] }[]> {
  function analyzeEach(): Promise<{ moves: JudgedValue[] }[]> {
    const pool = poolFrom(options);
    const states = statesAfter(pool, options.positions, placeOf);
    return withThreads(options, (threads) =>
      Promise.all(states.map((state) => analyzePosition(threads, pool, state, options))),
    );
  }
  return withOptions(options, { ...POOL_OPTIONS, ...ANALYZE_OPTIONS, positions, signal }, analyzeEach, ['positions']);
}
