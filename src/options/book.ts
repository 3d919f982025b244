import { at, forOption, InputError } from '../base/errors.ts';
import { readText } from '../files/files.ts';
import type { Move } from '../games/contract.ts';
import { splitMoves, stateAfter, type Pool } from '../games/index.ts';

const MAX_MB = 16;

export type Book = readonly (readonly Move[])[];

function parseLine(pool: Pool, moves: readonly string[]): Move[] {
  const state = stateAfter(pool, moves);
  if (state.isOver()) throw new InputError('This opening ends the game.');
  return state.history;
}

/** One opening a line, with comments from "#" on. Quotes, as a spreadsheet adds them, are ignored. */
export function readBook(path: string | undefined, pool: Pool): Book | undefined {
  if (path === undefined) return undefined;
  return forOption('book', () => {
    const lines = readText(path, 'book', MAX_MB).split(/\r\n|\r|\n/);
    const book = lines.flatMap((line, index) => {
      const moves = splitMoves(line.replace(/#.*/, '').replaceAll('"', ' '));
      return moves.length === 0 ? [] : [at(`${path}:${index + 1}`, () => parseLine(pool, moves))];
    });
    if (book.length === 0) throw new InputError(`The book "${path}" holds no opening.`);
    return book;
  });
}
