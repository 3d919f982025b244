import { InputError } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import type { State } from '../games/contract.ts';
import { scoresOf } from '../games/features.ts';
import { gameFrom } from '../games/from-definition.ts';
import type { GameDefinition } from '../games/definition.ts';
import {
  addGame,
  DEFAULT_GAME,
  refuseBuiltInName,
  resolvePool,
  stateAfter,
  type GameId,
  type Pool,
} from '../games/index.ts';

export interface GameChoice {
  /** A built-in game's name, or what `defineGame` returned. By default, Triangle Duel. */
  readonly game?: string | { readonly name: string };
  readonly rules?: Readonly<Record<string, number>>;
}

/** A position as plain data, with moves in notation. */
export interface PositionView {
  /** The seat to move, from 0. */
  readonly turn: number;
  /** Empty once the game is over. */
  readonly legal: string[];
  readonly scores: number[];
  readonly text: string;
  /** What a program gets as its `board`. */
  readonly board: unknown;
}

const defined = new Map<object, GameId>();

function idOf(definition: object): GameId {
  const game = gameFrom(definition as GameDefinition);
  refuseBuiltInName(game.name);
  const id = { game: game.name, gameHash: `own${defined.size}` };
  addGame(id.gameHash, game, () => game);
  return id;
}

export function poolOfChoice({ game = DEFAULT_GAME, rules }: GameChoice): Pool {
  return resolvePool(typeof game === 'string' ? game : cached(defined, game, () => idOf(game)), rules);
}

export function checkedStateAfter(pool: Pool, moves: readonly string[]): State {
  if (Array.isArray(moves) && moves.every((move) => typeof move === 'string')) return stateAfter(pool, moves);
  throw new InputError('Give the moves so far as a list of their notations, such as ["a1-a4"], or [] at the start.');
}

/** Throws an InputError that names the first illegal move. */
export function describePosition({
  moves = [],
  ...choice
}: GameChoice & { moves?: readonly string[] } = {}): PositionView {
  const state = checkedStateAfter(poolOfChoice(choice), moves);
  return {
    turn: state.turn,
    legal: state.legalMoves().map((move) => state.formatMove(move)),
    scores: scoresOf(state),
    text: state.toText(),
    board: state.toData?.() ?? state.toText(),
  };
}
