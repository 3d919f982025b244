// Reversi as a user would write it in plain functions, for the benchmarks of the plain searches.
import { defineGame } from 'triangle-arena';

const [SIDE, EMPTY, PASS] = [8, -1, 64];
const CELLS = [...Array(SIDE * SIDE).keys()];
const STEPS = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx !== 0 || dy !== 0);

/** For each cell, the cells from there to the edge in each direction. */
const RAYS = CELLS.map((cell) =>
  STEPS.map(([dx, dy]) =>
    [1, 2, 3, 4, 5, 6, 7]
      .map((far) => [(cell % SIDE) + far * dx, Math.floor(cell / SIDE) + far * dy])
      .filter((place) => place.every((along) => along >= 0 && along < SIDE))
      .map(([x, y]) => SIDE * y + x),
  ),
);

function flipsAlong(cells: readonly number[], ray: readonly number[], seat: number): number {
  const end = ray.findIndex((cell) => cells[cell] !== 1 - seat);
  return end > 0 && cells[ray[end]] === seat ? end : 0;
}

function placesFor(cells: readonly number[], seat: number): number[] {
  return CELLS.filter((cell) => cells[cell] === EMPTY && RAYS[cell].some((ray) => flipsAlong(cells, ray, seat) > 0));
}

export default defineGame({
  name: 'reversi',
  moves: () => [...CELLS.map((cell) => `${'abcdefgh'[cell % SIDE]}${Math.floor(cell / SIDE) + 1}`), 'pass'],
  start: () => ({ cells: CELLS.map((cell) => ({ 27: 1, 28: 0, 35: 0, 36: 1 })[cell] ?? EMPTY), turn: 0 }),
  turn: ({ turn }) => turn,
  legal({ cells, turn }) {
    const places = placesFor(cells, turn);
    return places.length === 0 && placesFor(cells, 1 - turn).length > 0 ? [PASS] : places;
  },
  play({ cells: before, turn }, move) {
    const cells = before.slice();
    if (move !== PASS) {
      cells[move] = turn;
      for (const ray of RAYS[move]) for (const cell of ray.slice(0, flipsAlong(before, ray, turn))) cells[cell] = turn;
    }
    return { cells, turn: 1 - turn };
  },
  scores: ({ cells }) => [0, 1].map((seat) => cells.filter((owner) => owner === seat).length),
});
