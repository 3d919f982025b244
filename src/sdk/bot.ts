import type { Move } from '../games/contract.ts';
import type { GameName, StateFor } from '../games/index.ts';
import type { Rng } from '../games/rng.ts';
import type { ParamsOf, ParamSpecs } from './params.ts';

/** What a bot may spend on this move. Each is null when not set. */
export interface Limits {
  readonly timeMs: number | null;
  /** What is left on this seat's clock. */
  readonly clockMs: number | null;
  readonly incrementMs: number | null;
  readonly nodes: number | null;
}

export const NO_LIMITS: Limits = Object.freeze({ timeMs: null, clockMs: null, incrementMs: null, nodes: null });

/** What a bot says about the move that it is choosing. */
export interface MoveReport {
  readonly nodes?: number;
  /** From the mover's side; by convention the final margin that it expects, in points. */
  readonly eval?: number;
  readonly note?: string;
  /** A number for each of `state.legalMoves()`, such as the share of the search that it got. */
  readonly policy?: ArrayLike<number>;
}

export interface BotContext<Values> {
  readonly params: Values;
  /** Seeded by the run, the game and the seat. */
  readonly rng: Rng;
  readonly seat: number;
  readonly report: (report: MoveReport) => void;
  readonly log: (...parts: unknown[]) => void;
}

export interface Player<S, Answer = Move> {
  /** The state is this seat's own copy: moves played on it need not be undone. */
  choose(state: S, limits: Limits): Answer;
}

/** `Answer` is what its `choose` returns: a move, or a promise of one. */
export interface Bot<Name extends string = GameName, Specs extends ParamSpecs = ParamSpecs, Answer = Move> {
  readonly name: string;
  readonly description?: string;
  /** Leave out to play every game. Narrows the type of `state`. */
  readonly games?: readonly Name[];
  readonly params?: Specs;
  /** Runs once after the module is loaded, untimed: for weights, tables or WebAssembly. */
  setup?(): void | Promise<void>;
  /** Runs once a game, before the seat's first move. */
  create(context: BotContext<ParamsOf<Specs>>): Player<StateFor<Name>, Answer>;
}

export type MoveOrPromise = Move | PromiseLike<Move>;
export type AnyBot = Bot<string, ParamSpecs, MoveOrPromise>;

/** Gives a bot its types. A bot module exports the result as its default. */
export function defineBot<
  const Name extends string = GameName,
  const Specs extends ParamSpecs = Record<never, never>,
  Answer extends MoveOrPromise = Move,
>(bot: Bot<Name, Specs, Answer>): Bot<Name, Specs, Answer extends Move ? Move : Answer>;
export function defineBot(bot: unknown): unknown {
  return bot;
}
