// What a thread of the analysis can be asked to do. `threads.ts` is the other side.
import { refusalFor, type Refusal } from '../base/errors.ts';
import { stateAfter, type Pool } from '../games/index.ts';
import { registerGame, type GameCode } from '../sdk/game-code.ts';
import { openKernel, type Kernel } from './engines.ts';
import { judgement, proofs, values } from './judge-tasks.ts';
import { solveAnyGame } from './solve-any-game.ts';
import type { Solution, SolveOptions } from './solve.ts';
import { valueBlocks } from './sweep/blocks.ts';

let kernel: Promise<Kernel> | undefined;

async function search({ pool, moves, ...options }: SolveOptions & { pool: Pool; moves: string[] }): Promise<Solution> {
  return solveAnyGame(await (kernel ??= openKernel()), stateAfter(pool, moves), options);
}

const TASKS = { valueBlocks, search, values, judgement, proofs };

export type Tasks = typeof TASKS;

export interface Request {
  readonly name: keyof Tasks;
  readonly input: unknown;
  /** The code of the game that the input is about, unless that is built in. */
  readonly game?: GameCode;
}

export type Reply = { readonly output: unknown } | Refusal;

export default async function runTask({ name, input, game }: Request): Promise<Reply> {
  try {
    if (game) registerGame(game);
    return { output: await TASKS[name](input as never) };
  } catch (error) {
    return refusalFor(error);
  }
}
