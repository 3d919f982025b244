import { InputError } from '../base/errors.ts';
import type { Move, State } from '../games/contract.ts';
import type { Forfeit } from './record.ts';
import type { Referee } from './referee.ts';

/**
 * Plays a game that came from elsewhere through `referee`, which then holds its true scores and
 * ranks. Throws an InputError that names the ply unless it is one whole, legal game.
 * `notation` is any state with the game's rules. With a `lastPly`, the game may stop after that one.
 */
export function playThrough(
  referee: Referee,
  moves: readonly Move[],
  forfeits: readonly Forfeit[],
  notation: State,
  lastPly = Infinity,
): void {
  const refuse = (ply: number, why: string): InputError => new InputError(`ply ${ply}: ${why}`);
  const name = (move: Move): string => `"${move >= 0 && move < notation.moveRange ? notation.formatMove(move) : move}"`;
  referee.restart();
  for (let ply = 0; ply <= moves.length; ply++) {
    const forfeit = forfeits.length === 0 ? undefined : forfeits.find((each) => each.ply === ply);
    if (forfeit && !referee.isOver() && referee.ply === ply && referee.turn === forfeit.seat) {
      referee.forfeit(forfeit.reason, forfeit.detail);
    }
    if (ply === moves.length) break;
    if (ply < referee.ply) {
      if (referee.moveAt(ply) === moves[ply]) continue;
      throw refuse(
        ply,
        `the referee plays ${name(referee.moveAt(ply))} for a forfeited seat, not ${name(moves[ply])}.`,
      );
    }
    if (referee.isOver()) throw refuse(ply, `${name(moves[ply])} comes after the end of the game.`);
    if (!referee.submit(moves[ply])) throw refuse(ply, `${name(moves[ply])} is not legal here.`);
  }
  if (referee.forfeits.length < forfeits.length) {
    const counted = (forfeit: Forfeit): boolean =>
      referee.forfeits.some(({ seat, ply }) => seat === forfeit.seat && ply === forfeit.ply);
    const stray = forfeits.find((forfeit) => !counted(forfeit)) ?? forfeits[0];
    throw refuse(stray.ply, `seat ${stray.seat} cannot forfeit here, as it has no move to make.`);
  }
  if ((!referee.isOver() && referee.ply <= lastPly) || referee.ply !== moves.length) {
    throw refuse(moves.length, 'the moves end, but the game is not over.');
  }
}
