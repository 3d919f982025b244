// `think`, `solve` and `analyze`, each for many positions or games at the cost of one start.
import { z } from 'zod';
import { analyzeGame, EXACT, type SeatedAnalysis } from '../analysis/analyze.ts';
import { METHODS, solvePositions, type Solved, type SolveRequest } from '../analysis/solve-positions.ts';
import { withThreads, type ThreadOptions } from '../analysis/threads.ts';
import * as thinking from '../authoring/think.ts';
import { DEFAULT_DB } from '../base/defaults.ts';
import { forfeited, ForfeitTally, type Forfeited } from '../match/forfeit-tally.ts';
import { withMoves, type GameRecord } from '../match/record.ts';
import { wholeNumber } from '../options/errors.ts';
import { limitsFrom } from '../options/settings.ts';
import { GUARD_OPTIONS, LIMIT_OPTIONS, POOL_OPTIONS } from '../options/table.ts';
import { withDatabase } from '../store/database.ts';
import { readRecord } from '../store/records.ts';
import { shapeOf, withOptions } from './options.ts';

const positions = z.array(z.union([z.string(), z.array(z.string())]));
const THREAD_SHAPE = { workers: z.number(), signal: z.instanceof(AbortSignal) };
const placeOf = (index: number): string => `positions.${index}`;

/** What `arena think --json` prints, for each position. */
export async function think(options: thinking.ThinkOptions): Promise<thinking.Thought[]> {
  const required = { bot: z.string(), positions };
  const shape = {
    ...shapeOf({ ...POOL_OPTIONS, ...LIMIT_OPTIONS, ...GUARD_OPTIONS }),
    ...required,
    seed: z.number(),
    workers: z.number(),
    db: z.string(),
    botFolder: z.string(),
    signal: z.instanceof(AbortSignal),
    onNews: z.function(),
  };
  const answers = await withOptions(options, shape, () => thinking.think(options, placeOf), required);
  return answers.map(({ thought }) => thought);
}

/** What `arena solve --json` prints, for each position. */
export async function solve(options: SolveRequest): Promise<Solved[]> {
  const [moveTime, nodes, memory] = [z.number(), z.number(), z.number()];
  const shape = {
    ...shapeOf(POOL_OPTIONS),
    positions,
    moveTime,
    nodes,
    memory,
    marginOnly: z.boolean(),
    method: z.enum(METHODS),
    ...THREAD_SHAPE,
    spill: z.string(),
  };
  const answers = await withOptions(options, shape, () => solvePositions(options, placeOf), { positions });
  return answers.map(({ solved }) => solved);
}

export interface AnalyzeOptions extends ThreadOptions {
  /** Ids in the database, or records. */
  readonly games: readonly (number | GameRecord)[];
  readonly db?: string;
  readonly exact?: number;
  readonly nodes?: number;
}

export type Analyzed = SeatedAnalysis & Forfeited & { readonly id: number };

/** What `arena analyze ID --json` prints, for each game. */
export async function analyze(options: AnalyzeOptions): Promise<Analyzed[]> {
  const games = z.array(z.union([z.int(), z.object({ moves: z.array(z.string()), forfeits: z.array(z.unknown()) })]));
  const analyzeAll = async (): Promise<Analyzed[]> => {
    const exact = wholeNumber('exact', options.exact ?? EXACT.game, 2, EXACT.most);
    const nodes = limitsFrom(options).nodes ?? undefined;
    const records = options.games.every((game) => typeof game === 'object')
      ? options.games
      : await withDatabase(options.db ?? DEFAULT_DB, (db) =>
          options.games.map((game) => (typeof game === 'object' ? game : readRecord(db, game))),
        );
    return withThreads(options, async (threads) => {
      const analyses: Analyzed[] = [];
      const analyzeOne = async (record: GameRecord): Promise<Analyzed> => ({
        id: record.id,
        ...(await analyzeGame(threads, withMoves(record), { exact, nodes })),
        ...forfeited(new ForfeitTally().addRecord(record).bots),
      });
      for await (const analysis of threads.map(records, analyzeOne)) analyses.push(analysis);
      return analyses;
    });
  };
  const shape = { ...THREAD_SHAPE, games, db: z.string(), exact: z.number(), nodes: z.number() };
  return withOptions(options, shape, analyzeAll, { games });
}
