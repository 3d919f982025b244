import { InputError } from '../../base/errors.ts';
import type { Move } from '../contract.ts';
import type { TrigonyBoard } from './geometry.ts';

export function formatArea(board: TrigonyBoard, move: Move): string {
  const name: string | undefined = board.names[move];
  if (name === undefined) throw new RangeError(`${move} is no move; moves here are 0 to ${board.areas}.`);
  return name;
}

export function parseArea(board: TrigonyBoard, text: string): Move {
  const move = board.byName.get(text) ?? board.byName.get(text.trim().toLowerCase());
  if (move !== undefined) return move;
  throw new InputError(
    `"${text}" is no move on this board: write an area from a1n to ${board.names[board.areas - 1]}, or pass.`,
  );
}
