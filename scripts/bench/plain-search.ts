// How fast the plain alpha-beta solves games of plain functions, each margin checked against minimax.
import { Rng, type State } from 'triangle-arena';
import { Budget } from '../../bots/lib/budget.ts';
import { PlainAlphaBeta } from '../../bots/lib/plain/alpha-beta.ts';
import connectFour from '../../examples/connect-four.ts';
import { minimax, startOf } from '../../test/bots/plain-games.ts';
import { median, rounded, show, type Benchmark } from './figures.ts';
import reversi from './reversi.ts';

function emptyCells(state: State): number {
  return (state.toData!() as { cells: number[] }).cells.filter((cell) => cell < 0).length;
}

function endsAtOnce(state: State): boolean {
  return state.legalMoves().some((move) => {
    const next = state.clone();
    next.play(move);
    return next.isOver();
  });
}

/** The first seeded random game that comes down to so many empty cells, with no move that ends it there. */
function randomEnding(game: object, empty: number, seed: number): State {
  const start = startOf(game) as State;
  for (const rng = new Rng(seed); ;) {
    const state = start.clone();
    while (!state.isOver() && emptyCells(state) > empty) state.play(state.randomMove(rng));
    if (!state.isOver() && !endsAtOnce(state)) return state;
  }
}

function solveEndings(game: { name: string }, empty: number, count: number, mostSeconds: number): void {
  const times = Array.from({ length: count }, (_, seed) => {
    const state = randomEnding(game, empty, seed);
    const start = process.cpuUsage();
    const { proved, move, eval: margin } = new PlainAlphaBeta().think(state, new Budget(Infinity));
    const { user, system } = process.cpuUsage(start);
    const margins = minimax(state, new Map());
    if (!proved || margin !== margins.get(move) || margin !== Math.max(...margins.values()))
      throw new Error(`Minimax disagrees in ${game.name} after the moves ${state.history.join(' ')}.`);
    return (user + system) / 1e6;
  });
  const slowest = Math.max(...times);
  show(
    `${game.name}, ${count} positions with ${empty} empty cells, all as by minimax`,
    `median ${rounded(median(times))} s, slowest ${rounded(slowest)} s of processor time`,
    { text: `${mostSeconds} s`, isMet: slowest <= mostSeconds },
  );
}

export const plainSolver: Benchmark = async () => {
  solveEndings(connectFour, 14, 50, 1);
  solveEndings(reversi, 12, 5, 60);
};
