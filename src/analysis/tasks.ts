// What a thread of the analysis can be asked to do. `threads.ts` is the other side.
import { InputError, messageOf, OperationError } from '../base/errors.ts';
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

/** An error loses its class between threads, so one that is meant for the user travels as data. */
export type Reply = { readonly output: unknown } | { readonly message: string; readonly isBadInput: boolean };

export default async function runTask({ name, input, game }: Request): Promise<Reply> {
  try {
    if (game) registerGame(game);
    return { output: await TASKS[name](input as never) };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof OperationError)) throw error;
    return { message: messageOf(error), isBadInput: error instanceof InputError };
  }
}
