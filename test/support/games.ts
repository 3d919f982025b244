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

const CHASE_FUNCTIONS = `
  moves: () => NAMES,
  start: () => ({ gap: 4, turn: 0, steps: 0 }),
  turn: ({ turn }) => turn,
  legal: ({ gap }) => (gap === 0 ? [] : [0, 1, 2]),
  play: ({ gap, turn, steps }, move) => ({ gap: (gap + move + 7) % 8, turn: 1 - turn, steps: steps + COUNTS }),
  scores: ({ gap }) => (gap === 0 ? [1, 0] : [0, 1]),`;

const CHASE_CLASS = `State: class Chase {
  game = 'chase';
  moveRange = 3;
  #moves = [];
  #gap = 4;
  constructor(rules) { this.rules = rules; }
  get ply() { return this.#moves.length; }
  get turn() { return this.ply % 2; }
  get history() { return [...this.#moves]; }
  get lastName() { return this.history.at(-1).toString(); }
  gap() { return this.#gap; }
  moveAt(ply) { return this.#moves[ply]; }
  isOver() { return this.#gap === 0; }
  legalMoves() { return this.isOver() ? [] : [0, 1, 2]; }
  generateMoves(buffer, start = 0) { return this.legalMoves().map((move) => (buffer[start + move] = move)).length; }
  isLegal(move) { return this.legalMoves().includes(move); }
  gain(move) { return (this.#gap + move + 7) % 8 === 0 ? 1 - 2 * this.turn : 0; }
  play(move) { this.#moves.push(move); this.#gap = (this.#gap + move + 7) % 8; }
  undo() { this.#gap = (this.#gap - this.#moves.pop() + 9) % 8; }
  clone() { const copy = new Chase(this.rules); copy.copyFrom(this); return copy; }
  copyFrom(other) { this.#moves = other.history; this.#gap = other.#gap; }
  score(seat) { return this.isOver() ? 1 - seat : seat; }
  evaluate(scores) { scores[0] = 0.25; scores[1] = 0.75; }
  key() { return 2 * this.#gap + this.turn; }
  randomMove(rng) { return rng.int(3); }
  playout(rng, scores) { scores[0] = 1; scores[1] = 0; }
  formatMove(move) { return NAMES[move]; }
  parseMove(text) { return NAMES.indexOf(text); }
  toText() { return 'Gap: ' + this.#gap; }
},`;

/**
 * Writes a chase round a ring, which the second seat leads until it is caught, and which it can keep up for ever.
 * Where the positions count their steps, none ever returns.
 */
export function chaseGame(box: Sandbox, form: 'functions' | 'functions that count' | 'class', fields = '') {
  return box.write(
    'chase.ts',
    `const NAMES = ['closer', 'stay', 'away'];
const COUNTS = ${Number(form === 'functions that count')};
export default { name: 'chase', ${form === 'class' ? CHASE_CLASS : CHASE_FUNCTIONS} ${fields} };`,
  );
}
