// The line protocol of bots that are programs.
import { clip, messageOf } from '../base/errors.ts';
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

/** Writes the requests of one game and its rules. Each move is quoted once, which halves the cost of a request. */
export class RequestWriter {
  readonly #head: string;
  readonly #quoted: string[] = [];

  constructor({ game, rules }: State) {
    this.#head = JSON.stringify({ game, rules }).slice(0, -1);
  }

  write(state: State, seed: number, params: Params, limits: Limits): string {
    const quote = (move: Move): string => (this.#quoted[move] ??= JSON.stringify(state.formatMove(move)));
    const moves: string[] = [];
    for (let ply = 0; ply < state.ply; ply++) moves.push(quote(state.moveAt(ply)));
    const legal = state.legalMoves().map(quote);
    const tail = JSON.stringify({ seed, params, limits }).slice(1);
    return `${this.#head},"seat":${state.turn},"moves":[${moves.join()}],"legal":[${legal.join()}],${tail}`;
  }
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
    return { move: state.parseMove(clip(answer.move, 40)), nodes: answer.nodes, eval: answer.eval, note: answer.note };
  } catch (error) {
    throw new BotFault('illegal', messageOf(error));
  }
}
