import { defineGame, type Place, type Shape } from 'triangle-arena';

type Size = { readonly width: number; readonly height: number };

const count = (length: number): number[] => [...Array(length).keys()];
const grid = (columns: number, rows: number): Place[] =>
  count(rows).flatMap((y) => count(columns).map((x): Place => [x, y]));
const dotName = ([x, y]: Place): string => `${'abcdefghij'[x]}${y + 1}`;

/** The two dots of each line: first the lines across, then those down. */
function linesOf({ width, height }: Size): Place[][] {
  const across = grid(width, height + 1).map(([x, y]): Place[] => [
    [x, y],
    [x + 1, y],
  ]);
  const down = grid(width + 1, height).map(([x, y]): Place[] => [
    [x, y],
    [x, y + 1],
  ]);
  return [...across, ...down];
}

const tables = new WeakMap<Size, number[][]>();

/** By line, the one or two boxes beside it. It is worked out once for each set of rules, and not in each move. */
function boxesBeside(size: Size): number[][] {
  let table = tables.get(size);
  if (!table) {
    const { width, height } = size;
    table = linesOf(size).map((): number[] => []);
    for (const box of count(width * height)) {
      const left = width * (height + 1) + box + Math.floor(box / width);
      for (const side of [box, box + width, left, left + 1]) table[side].push(box);
    }
    tables.set(size, table);
  }
  return table;
}

export default defineGame({
  name: 'dots-and-boxes',
  title: 'Dots and Boxes',
  description: 'Join two dots. Whoever draws the fourth side of a box wins it, and moves again.',
  rules: {
    players: { default: 2, min: 2, max: 4 },
    width: { default: 3, min: 1, max: 9 },
    height: { default: 3, min: 1, max: 9 },
  },
  moves: (rules) => linesOf(rules).map((dots) => dots.map(dotName).join('-')),
  // A position keeps what `legal` and `scores` return, so that a move only has to look at what it changes.
  start: (rules) => ({
    free: count(linesOf(rules).length),
    /** By box, how many of its sides are drawn. */
    sides: count(rules.width * rules.height).fill(0),
    owners: count(rules.width * rules.height).fill(-1),
    scores: count(rules.players).fill(0),
    turn: 0,
  }),
  turn: ({ turn }) => turn,
  legal: ({ free }) => free,
  play(position, move, rules) {
    const { turn } = position;
    const sides = position.sides.slice();
    // A list that does not change is shared with the position before.
    let { owners, scores } = position;
    for (const box of boxesBeside(rules)[move]) {
      if (++sides[box] < 4) continue;
      owners = owners.with(box, turn);
      scores = scores.with(turn, scores[turn] + 1);
    }
    const free = position.free.toSpliced(position.free.indexOf(move), 1);
    return { free, sides, owners, scores, turn: scores === position.scores ? (turn + 1) % rules.players : turn };
  },
  scores: ({ scores }) => scores,
  // The mover will take each box that has three sides.
  evaluate({ sides, scores, turn }) {
    const guesses = scores.slice();
    for (const drawn of sides) if (drawn === 3) guesses[turn]++;
    return guesses;
  },
  text({ free, owners }, rules) {
    const rows = count(2 * rules.height + 1).map((y) =>
      count(2 * rules.width + 1).map((x): string => (x % 2 || y % 2 ? ' ' : '+')),
    );
    for (const [line, [[x1, y1], [x2, y2]]] of linesOf(rules).entries()) {
      if (!free.includes(line)) rows[y1 + y2][x1 + x2] = y1 === y2 ? '-' : '|';
    }
    for (const [box, [x, y]] of grid(rules.width, rules.height).entries()) {
      if (owners[box] >= 0) rows[2 * y + 1][2 * x + 1] = String(owners[box]);
    }
    return rows.map((row) => row.join(' ').replaceAll(' - ', '---')).join('\n');
  },
  draw: ({ free, owners }, rules): Shape[] => [
    ...grid(rules.width, rules.height).map(([x, y], box): Shape => ({
      area: [
        [x, y],
        [x + 1, y],
        [x + 1, y + 1],
        [x, y + 1],
      ],
      seat: owners[box] < 0 ? undefined : owners[box],
    })),
    ...linesOf(rules).map((line, move) => (free.includes(move) ? { line, size: 0.12, move } : { line, size: 0.06 })),
    ...grid(rules.width + 1, rules.height + 1).map((dot) => ({ dot, size: 0.16 })),
  ],
});
