import { InputError } from '../base/errors.ts';
import type { Move, State } from './contract.ts';

/** Splits a list of moves as people type it: apart by spaces, commas or semicolons, with or without move numbers. */
export function splitMoves(text: string): string[] {
  return text
    .replaceAll(/(?<![^\s,;])\d+(?:\.+|\))/g, ' ')
    .split(/\s*-\s*/)
    .join('-')
    .split(/[\s,;]+/)
    .filter((word) => word !== '');
}

/** Reads one move, and throws an InputError unless it is legal in `state`. */
export function parseLegalMove(state: State, text: string): Move {
  const move = state.parseMove(text);
  if (state.isLegal(move)) return move;
  throw new InputError(state.isOver() ? `"${text}" comes after the end of the game.` : `"${text}" is not legal here.`);
}

/** The moves so far. */
export function notationOf(state: State): string[] {
  return state.history.map((move) => state.formatMove(move));
}
