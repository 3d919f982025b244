// The line protocol of bots that are programs.
import { attempt, clip, messageOf } from '../base/errors.ts';
import type { Move, State } from '../games/contract.ts';
import { featuresOf, scoresOf } from '../games/features.ts';
import type { Limits, MoveReport } from '../sdk/bot.ts';
import type { Params } from '../sdk/params.ts';
import { BotFault } from './faults.ts';

export type LogSink = (text: string) => void;

/** What a manifest can have added to each request. */
export const EXTRAS = {
  scores: scoresOf,
  gains: (state) => state.legalMoves().map((move) => state.gain(move)),
  board: (state) => state.toData?.() ?? state.toText(),
  features: featuresOf,
} satisfies Record<string, (state: State) => unknown>;

export type Extra = keyof typeof EXTRAS;

/** A program behind pipes. */
export interface Program {
  readonly extras: readonly Extra[];
  /** Whether it has answered since it was last started. */
  readonly isWarm: boolean;
  /** Does nothing if it is running. */
  start(): Promise<void>;
  /** Its stderr goes to `log` until the next request. Rejects with a BotFault. */
  ask(request: string, allowedMs: number, log: LogSink): Promise<string>;
  stop(): Promise<void>;
}

/** Writes the requests of one game and its rules. Each move is quoted once, which halves the cost of a request. */
export class RequestWriter {
  readonly #head: string;
  readonly #extras: readonly Extra[];
  readonly #quoted: string[] = [];

  constructor({ game, rules }: State, extras: readonly Extra[]) {
    this.#extras = extras;
    this.#head = JSON.stringify({ game, rules }).slice(0, -1);
  }

  write(state: State, seed: number, params: Params, limits: Limits): string {
    const quote = (move: Move): string => (this.#quoted[move] ??= JSON.stringify(state.formatMove(move)));
    const moves: string[] = [];
    for (let ply = 0; ply < state.ply; ply++) moves.push(quote(state.moveAt(ply)));
    const legal = state.legalMoves().map(quote);
    const rest: Record<string, unknown> = { seed, params, limits };
    for (const extra of this.#extras) rest[extra] = EXTRAS[extra](state);
    const tail = JSON.stringify(rest).slice(1);
    return `${this.#head},"seat":${state.turn},"moves":[${moves.join()}],"legal":[${legal.join()}],${tail}`;
  }
}

/** Undefined for a line that is no JSON object. */
export function readAnswer(line: string): (MoveReport & { move?: unknown }) | undefined {
  return line.startsWith('{') ? attempt(() => JSON.parse(line) as MoveReport) : undefined;
}

/** For the forfeit over a line, with a leading line break; empty where there is nothing to advise. */
export function adviceOn(line: string): string {
  return readAnswer(line)
    ? ''
    : '\nPrint such lines to stderr, or give the program a manifest with "other-lines: log".';
}

export function parseAnswer(line: string, state: State): MoveReport & { move: Move } {
  const answer = readAnswer(line);
  if (typeof answer?.move !== 'string') {
    throw new BotFault(
      'illegal',
      `The answer is not JSON of the form {"move":"..."}: ${clip(line, 200)}${adviceOn(line)}`,
    );
  }
  try {
    return { ...answer, move: state.parseMove(clip(answer.move, 40)) };
  } catch (error) {
    throw new BotFault('illegal', messageOf(error));
  }
}
