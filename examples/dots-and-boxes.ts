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

function sidesOf(box: number, { width, height }: Size): number[] {
  const left = width * (height + 1) + box + Math.floor(box / width);
  return [box, box + width, left, left + 1];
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
  start: (rules) => ({
    drawn: linesOf(rules).map(() => false),
    owners: count(rules.width * rules.height).map(() => -1),
    turn: 0,
  }),
  turn: ({ turn }) => turn,
  legal: ({ drawn }) => count(drawn.length).filter((line) => !drawn[line]),
  play(position, move, rules) {
    const drawn = position.drawn.with(move, true);
    const isClosed = (box: number): boolean => sidesOf(box, rules).every((side) => drawn[side]);
    const owners = position.owners.map((owner, box) => (owner < 0 && isClosed(box) ? position.turn : owner));
    const hasScored = owners.some((owner, box) => owner !== position.owners[box]);
    return { drawn, owners, turn: hasScored ? position.turn : (position.turn + 1) % rules.players };
  },
  scores: ({ owners }, rules) => count(rules.players).map((seat) => owners.filter((owner) => owner === seat).length),
  // The mover will take each box that has three sides.
  evaluate({ drawn, owners, turn }, rules) {
    const guesses = count(rules.players).fill(0);
    for (let box = 0; box < owners.length; box++) {
      if (owners[box] >= 0) guesses[owners[box]]++;
      else if (sidesOf(box, rules).filter((side) => drawn[side]).length === 3) guesses[turn]++;
    }
    return guesses;
  },
  text({ drawn, owners }, rules) {
    const rows = count(2 * rules.height + 1).map((y) =>
      count(2 * rules.width + 1).map((x): string => (x % 2 || y % 2 ? ' ' : '+')),
    );
    for (const [line, [[x1, y1], [x2, y2]]] of linesOf(rules).entries()) {
      if (drawn[line]) rows[y1 + y2][x1 + x2] = y1 === y2 ? '-' : '|';
    }
    for (const [box, [x, y]] of grid(rules.width, rules.height).entries()) {
      if (owners[box] >= 0) rows[2 * y + 1][2 * x + 1] = String(owners[box]);
    }
    return rows.map((row) => row.join(' ').replaceAll(' - ', '---')).join('\n');
  },
  draw: ({ drawn, owners }, rules): Shape[] => [
    ...grid(rules.width, rules.height).map(([x, y], box): Shape => ({
      area: [
        [x, y],
        [x + 1, y],
        [x + 1, y + 1],
        [x, y + 1],
      ],
      seat: owners[box] < 0 ? undefined : owners[box],
    })),
    ...linesOf(rules).map((line, move) => (drawn[move] ? { line, size: 0.06 } : { line, size: 0.12, move })),
    ...grid(rules.width + 1, rules.height + 1).map((dot) => ({ dot, size: 0.16 })),
  ],
});
