// The line protocol of bots that are programs.
import { clip, messageOf } from '../errors.ts';
import type { Move, State } from '../games/contract.ts';
import type { Limits, MoveReport } from '../sdk/bot.ts';
import type { Params } from '../sdk/params.ts';
import { BotFault } from './faults.ts';

export type LogSink = (text: string) => void;

/** A running program. Its promises reject with a BotFault. */
export interface Program {
  /** Whether it has answered since it was last started. */
  readonly isWarm: boolean;
  /** Its stderr goes to `log` until the next request. */
  ask(request: string, allowedMs: number, log: LogSink): Promise<string>;
  /** Ends the process. The next request starts another. */
  stop(): void;
}

export function formatRequest(state: State, seed: number, params: Params, limits: Limits): string {
  const moves: string[] = [];
  for (let ply = 0; ply < state.ply; ply++) moves.push(state.formatMove(state.moveAt(ply)));
  const legal = state.legalMoves().map((move) => state.formatMove(move));
  return JSON.stringify({ game: state.game, rules: state.rules, seat: state.turn, moves, legal, seed, params, limits });
}

export function parseAnswer(line: string, state: State): MoveReport & { move: Move } {
  let answer: (MoveReport & { move?: unknown }) | null = null;
  try {
    answer = JSON.parse(line) as MoveReport;
  } catch {
    // Reported below, together with JSON of the wrong shape.
  }
  if (typeof answer?.move !== 'string') {
    throw new BotFault('illegal', `The answer is not JSON of the form {"move":"..."}: ${clip(line, 200)}`);
  }
  try {
    return { ...answer, move: state.parseMove(clip(answer.move, 40)) };
  } catch (error) {
    throw new BotFault('illegal', messageOf(error));
  }
}
