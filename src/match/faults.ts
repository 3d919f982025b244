import { clip } from '../base/errors.ts';
import type { Move, State } from '../games/contract.ts';
import type { Forfeit, ForfeitReason } from './record.ts';

/** A bot's failure whose reason is known. */
export class BotFault extends Error {
  readonly reason: ForfeitReason;

  constructor(reason: ForfeitReason, detail: string) {
    super(detail);
    this.reason = reason;
  }
}

/**
 * A forfeit that took its process down. The game is played again, along `moves` even if bots that
 * watch the clock now answer otherwise, and the seat forfeits at `ply` without being asked.
 */
export interface Ruling extends Forfeit {
  readonly moves: readonly Move[];
  /** What the bot logged in that turn. */
  readonly log?: string;
}

const OUT_OF_MEMORY = /maximum size exceeded|allocation failed|could not allocate memory|out of memory/i;

export function reasonOfThrow(error: unknown): ForfeitReason {
  return error instanceof RangeError && OUT_OF_MEMORY.test(error.message) ? 'memory' : 'error';
}

export function describeSilence(allowedMs: number): string {
  return `No answer within ${Math.floor(allowedMs)} ms.`;
}

/** What is wrong with an answer that is no number. */
export function describeNonMove(answer: unknown): string {
  if (typeof answer === 'string') {
    return `choose returned the text "${clip(answer, 40)}"; a move is an integer (see state.parseMove).`;
  }
  const what = answer === undefined || answer === null ? String(answer) : `a value of type ${typeof answer}`;
  return `choose returned ${what}; a move is an integer from state.legalMoves().`;
}

/** Why the referee refused a move. */
export function describeIllegal(move: Move, emptyBoard: State): string {
  return Number.isInteger(move) && move >= 0 && move < emptyBoard.moveRange
    ? `${emptyBoard.formatMove(move)} is not legal here.`
    : `choose returned ${move}, which is no move of this game.`;
}
