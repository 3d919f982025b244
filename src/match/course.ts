// What only a game's moves can tell: how its lead went, and which positions it passed.
import type { Move, State } from '../games/contract.ts';
import { scoresOf } from '../games/features.ts';
import { gameOf, splitMoves, startOf, stateAfter, type Pool } from '../games/index.ts';
import { scramble } from '../games/rng.ts';

export const SORTS = ['comeback', 'lead-changes', 'close'] as const;
export type Sort = (typeof SORTS)[number];
/** What each sorts by. */
export const FIGURE_TITLES = { comeback: 'Comeback', 'lead-changes': 'Lead changes', close: 'Margin' };

/** By the scores after each ply. */
export interface Course {
  /** The most points by which the winner was behind. 0 without a sole winner. */
  readonly comeback: number;
  /** How often the sole lead passed to another seat. A tie in between changes nothing. */
  readonly leadChanges: number;
  /** Of the first seat over the second. */
  readonly meanLead: number;
}

export function courseReader(pool: Pool): (moves: readonly Move[]) => Course {
  const [start, state] = [startOf(pool), startOf(pool)] as State[];
  const seats = pool.rules.players;
  const [scores, deficits] = [new Float64Array(seats), new Float64Array(seats)];
  return (moves) => {
    state.copyFrom(start);
    deficits.fill(0);
    let [leader, lead, leads, leadChanges] = [-1, 0, 0, 0];
    for (const move of moves) {
      state.play(move);
      let [first, top, second] = [0, -Infinity, -Infinity];
      for (let seat = 0; seat < seats; seat++) {
        const score = (scores[seat] = state.score(seat));
        if (score > top) first = seat;
        second = Math.max(second, Math.min(top, score));
        top = Math.max(top, score);
      }
      for (let seat = 0; seat < seats; seat++) deficits[seat] = Math.max(deficits[seat], top - scores[seat]);
      leads += lead = top - second;
      if (lead > 0 && leader >= 0 && first !== leader) leadChanges++;
      if (lead > 0) leader = first;
    }
    return { comeback: lead > 0 ? deficits[leader] : 0, leadChanges, meanLead: leads / Math.max(1, moves.length) };
  };
}

type PositionTest = (moves: readonly Move[]) => boolean;

/** For a board that follows from the set of moves. A pass adds nothing to the board, and only changes the turn. */
function placementTest(images: readonly Move[][], start: State, owners: number): PositionTest {
  const pass = Array.from({ length: start.moveRange }, (_, move) => start.formatMove(move)).indexOf('pass');
  const { players } = start.rules;
  const pieceOf = (move: Move, ply: number): number => 1 + move * owners + (ply % owners);
  const boards = images.map((moves) => {
    const pieces = moves.flatMap((move, ply) => (move === pass ? [] : pieceOf(move, ply)));
    return { pieces: new Set(pieces), sum: pieces.reduce((sum, piece) => sum + (scramble(piece) >>> 0), 0) };
  });
  const turn = images[0].length % players;
  return (moves) =>
    boards.some(({ pieces, sum }) => {
      for (let ply = 0, missing = sum; missing !== 0 || ply % players !== turn; ply++) {
        if (moves[ply] === pass) continue;
        if (ply === moves.length || !pieces.has(pieceOf(moves[ply], ply))) return false;
        missing -= scramble(pieceOf(moves[ply], ply)) >>> 0;
      }
      return true;
    });
}

/** For any game. It may reach the position at any ply. */
function replayTest(
  images: readonly State[],
  start: State,
  keyOf = (state: State): number => state.key(),
): PositionTest {
  const standingOf = (state: State): string => scoresOf(state).join() + (state.isOver() || ` ${state.turn}`);
  const targets = images.map((image) => ({ key: keyOf(image), standing: standingOf(image) }));
  const state = start.clone();
  const isTarget = (key: number): boolean =>
    targets.some((target) => target.key === key && target.standing === standingOf(state));
  return (moves) => {
    state.copyFrom(start);
    for (let ply = 0; !isTarget(keyOf(state)); ply++) {
      if (ply === moves.length) return false;
      state.play(moves[ply]);
    }
    return true;
  };
}

/** Whether a game reaches the position after `text`, in any order and up to symmetry. Throws if the moves are illegal. */
export function positionTest(pool: Pool, text: string): PositionTest {
  const [game, start] = [gameOf(pool), startOf(pool)];
  const { history } = stateAfter(pool, splitMoves(text));
  const images = game.symmetries(pool.rules).map((imageOf) => history.map((move) => imageOf[move]));
  if (game.boardFollows !== 'sequence')
    return placementTest(images, start, game.boardFollows === 'owner' ? pool.rules.players : 1);
  const notation = images.map((moves) => moves.map((move) => start.formatMove(move)));
  return replayTest(
    notation.map((moves) => stateAfter(pool, moves)),
    start,
    game.keyWithoutPly,
  );
}
