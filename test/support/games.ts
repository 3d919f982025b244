import type { Sandbox } from './arena.ts';

/**
 * Writes a game in which a seat that takes two stones moves again, and every stone taken alone costs a point.
 * `play` is the start of that function, and `fields` replace others. Returns its path.
 */
export function stonesGame(box: Sandbox, { play = '', fields = '', file = 'stones' } = {}) {
  return box.write(
    `${file}.ts`,
    `import { defineGame } from 'triangle-arena';
const game = {
  name: 'stones',
  rules: { players: { default: 2, min: 2, max: 3 }, heap: { default: 24, min: 8, max: 500 } },
  moves: () => ['one', 'two', 'three'],
  start: (rules) => ({ left: rules.heap, turn: 0, scores: Array(rules.players).fill(0) }),
  turn: (position) => position.turn,
  legal: (position) => [0, 1, 2].filter((move) => move < position.left),
  play(position, move, rules) {
    ${play}
    const left = position.left - move - 1;
    const gain = move === 0 ? -1 : left % 5 === 0 ? 2 : -2;
    const turn = move === 1 ? position.turn : (position.turn + 1) % rules.players;
    return { left, turn, scores: position.scores.with(position.turn, position.scores[position.turn] + gain) };
  },
  scores: (position) => position.scores,
  text: (position) => '<b>' + position.left + ' stones',
};
export default defineGame({ ...game, ${fields} });
`,
  );
}

/** The seat of each move, and the scores, worked out without the arena. */
export function recountStones(moves: readonly string[], players = 2, heap = 24) {
  const scores = Array(players).fill(0);
  let [turn, left] = [0, heap];
  const seats = moves.map((move) => {
    const seat = turn;
    left -= ['one', 'two', 'three'].indexOf(move) + 1;
    scores[seat] += move === 'one' ? -1 : left % 5 === 0 ? 2 : -2;
    if (move !== 'two') turn = (turn + 1) % players;
    return seat;
  });
  return { seats, scores, left };
}
