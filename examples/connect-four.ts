import { defineGame, type Shape } from 'triangle-arena';

// A cell is `ROWS * column + row`, with row 0 at the bottom. It holds a seat, or EMPTY.
const [COLUMNS, ROWS, EMPTY] = [7, 6, -1];
const count = (length: number): number[] => [...Array(length).keys()];
const ALL_COLUMNS = count(COLUMNS);

/** Every four cells in a line: up, across, and along both diagonals. */
const LINES = count(COLUMNS * ROWS).flatMap((cell) => {
  const [column, row] = [Math.floor(cell / ROWS), cell % ROWS];
  const [fitsUp, fitsDown, fitsAcross] = [row + 3 < ROWS, row >= 3, column + 3 < COLUMNS];
  const steps = [fitsUp && 1, fitsAcross && ROWS, fitsAcross && fitsUp && ROWS + 1, fitsAcross && fitsDown && ROWS - 1];
  return steps.filter((step) => step !== false).map((step) => count(4).map((along) => cell + along * step));
});
const LINES_THROUGH = count(COLUMNS * ROWS).map((cell) => LINES.filter((line) => line.includes(cell)));
/** What a line is worth to a seat that has so many discs in it, and is alone there. */
const WORTH = [0, 1, 4, 12];
/** A line's weight counts the first seat's discs once and the second's five times. By weight, the first seat's lead. */
const WEIGHTS = [0, 1, 5];
const LEADS = count(20).map((weight) => (weight < 4 ? WORTH[weight] : weight % 5 === 0 ? -WORTH[weight / 5] : 0));

export default defineGame({
  name: 'connect-four',
  title: 'Connect Four',
  description: 'Drop a disc into a column. Whoever has four in a line wins.',
  moves: () => ALL_COLUMNS.map((column) => 'abcdefg'[column]),
  symmetries: [ALL_COLUMNS.toReversed()],
  start: () => ({ cells: count(COLUMNS * ROWS).map(() => EMPTY), turn: 0, winner: EMPTY }),
  turn: ({ turn }) => turn,
  legal: ({ cells, winner }) =>
    winner === EMPTY ? ALL_COLUMNS.filter((column) => cells[ROWS * column + ROWS - 1] === EMPTY) : [],
  play({ cells: before, turn }, column) {
    const cells = before.slice();
    const cell = cells.indexOf(EMPTY, ROWS * column);
    cells[cell] = turn;
    const hasWon = LINES_THROUGH[cell].some((line) => line.every((other) => cells[other] === turn));
    return { cells, turn: 1 - turn, winner: hasWon ? turn : EMPTY };
  },
  scores: ({ winner }) => [winner === 0 ? 1 : 0, winner === 1 ? 1 : 0],
  // Counts the lines that each seat can still complete. A guess stays between 0 and 1, so a real win is worth more.
  evaluate({ cells }) {
    const weights = cells.map((seat) => WEIGHTS[seat + 1]);
    let lead = 0;
    for (const line of LINES) lead += LEADS[weights[line[0]] + weights[line[1]] + weights[line[2]] + weights[line[3]]];
    const chance = 0.5 + (0.5 * lead) / (Math.abs(lead) + 40);
    return [chance, 1 - chance];
  },
  text({ cells }) {
    const rows = count(ROWS).map((row) => ALL_COLUMNS.map((column) => '.XO'[cells[ROWS * column + row] + 1]).join(' '));
    return [...rows.toReversed(), 'a b c d e f g'].join('\n');
  },
  draw: ({ cells }) => [
    ...cells.flatMap((seat, cell): Shape[] => {
      const [column, row] = [Math.floor(cell / ROWS), cell % ROWS];
      const disc = { dot: [column, ROWS - row] as const, size: 0.8 };
      if (seat !== EMPTY) return [{ ...disc, seat }];
      const hole = { ...disc, size: 0.15 };
      return row === 0 || cells[cell - 1] !== EMPTY ? [hole, { ...disc, move: column }] : [hole];
    }),
    ...ALL_COLUMNS.map((column): Shape => ({ text: 'abcdefg'[column], at: [column, ROWS + 0.7], size: 0.3 })),
  ],
});
