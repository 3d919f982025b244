import { defineGame } from 'triangle-arena';

export default defineGame({
  name: 'take-away',
  description: 'Take one, two or three stones from the heap. Whoever takes the last one wins.',
  rules: {
    players: { default: 2, min: 2, max: 4 },
    heap: { default: 21, min: 1, max: 99 },
  },
  // The notation of every move there is. A move is its index here, so move 0 takes one stone.
  moves: () => ['1', '2', '3'],
  start: (rules) => ({ left: rules.heap, turn: 0, scores: Array<number>(rules.players).fill(0) }),
  turn: (position) => position.turn,
  // The game is over when no move is legal.
  legal: (position) => [0, 1, 2].filter((move) => move < position.left),
  // Returns a new position, and leaves the given one as it is.
  play(position, move, rules) {
    const left = position.left - (move + 1);
    const scores = position.scores.with(position.turn, left === 0 ? 1 : 0);
    return { left, turn: (position.turn + 1) % rules.players, scores };
  },
  scores: (position) => position.scores,
  text: (position) => `Stones left: ${position.left}`,
});
