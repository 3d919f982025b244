// Small games of plain functions, and minimax to check the searches against.
import { defineGame, Rng } from 'triangle-arena';
import { gameFrom } from '../../src/games/from-definition.ts';

export function startOf(definition: any, rules = {}): any {
  return gameFrom(definition).newState({ players: 2, ...rules });
}

export function after(state: any, moves: string) {
  for (const move of moves.split(' ')) state.play(state.parseMove(move));
  return state;
}

const ROWS = ['012', '345', '678', '036', '147', '258', '048', '246'].map((row) => row.split('').map(Number));
const hasRow = (cells: number[], seat: number) => ROWS.some((row) => row.every((cell) => cells[cell] === seat));

export const ticTacToe = defineGame({
  name: 'tic-tac-toe',
  moves: () => ['a1', 'b1', 'c1', 'a2', 'b2', 'c2', 'a3', 'b3', 'c3'],
  start: () => ({ cells: Array<number>(9).fill(-1), turn: 0, winner: -1 }),
  turn: ({ turn }) => turn,
  legal: ({ cells, winner }) => (winner >= 0 ? [] : [...cells.keys()].filter((cell) => cells[cell] < 0)),
  play(position, move) {
    const cells = position.cells.with(move, position.turn);
    return { cells, turn: 1 - position.turn, winner: hasRow(cells, position.turn) ? position.turn : -1 };
  },
  scores: ({ winner }) => [0, 1].map((seat) => Number(seat === winner)),
});

/**
 * A game drawn from a seed. Its paths meet again, after different numbers of moves too. Seats may move twice, a move
 * may cost or pay any seat, and its `evaluate`, if it has one, is wild nonsense.
 */
export function randomGame(seed: number, fields = {}) {
  const rng = new Rng(seed);
  const rooms = Array.from({ length: 4 + rng.int(9) }, () => ({
    turn: rng.int(12),
    guess: Array.from({ length: 4 }, () => 50 * rng.normal()),
    doors: Array.from({ length: 1 + rng.int(4) }, () => ({
      step: 1 + rng.int(3),
      seat: rng.int(12),
      points: rng.int(4) - 1,
    })),
  }));
  const evaluate = ({ room }: any, { players }: any) => rooms[room % rooms.length].guess.slice(0, players);
  return {
    name: 'rooms',
    rules: { players: { default: 2, min: 2, max: 4 } },
    moves: () => ['a', 'b', 'c', 'd'],
    start: ({ players }: any) => ({ room: 0, scores: Array(players).fill(0) }),
    turn: ({ room }: any, { players }: any) => rooms[room].turn % players,
    legal: ({ room }: any) => [...(rooms[room]?.doors.keys() ?? [])],
    play({ room, scores }: any, move: number, { players }: any) {
      const { step, seat, points } = rooms[room].doors[move];
      const next = 'maxPlies' in fields ? (room + step) % rooms.length : room + step;
      return { room: next, scores: scores.with(seat % players, scores[seat % players] + points) };
    },
    scores: ({ scores }: any) => scores,
    ...(seed % 2 ? { evaluate } : {}),
    ...fields,
  };
}

/** Each legal move with the mover's final margin after it, by minimax without a cut. `known` remembers whole positions. */
export function minimax(state: any, known?: Map<number, number>): Map<number, number> {
  const seat = state.turn;
  function marginAfter(move: number): number {
    state.play(move);
    const margin = state.isOver()
      ? state.score(seat) - state.score(1 - seat)
      : (known?.get(state.key()) ?? Math[state.turn === seat ? 'max' : 'min'](...state.legalMoves().map(marginAfter)));
    known?.set(state.key(), margin);
    state.undo();
    return margin;
  }
  return new Map(state.legalMoves().map((move: number) => [move, marginAfter(move)]));
}
