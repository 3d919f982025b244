// Finds positions for a suite: random ones that the solver settles, or a bot's own blunders.
import { decisionsOf, judge } from '../../analysis/analyze.ts';
import { Budget, isTwoPlayerDuel, adviserFor, type Kernel } from '../../analysis/engines.ts';
import { solve } from '../../analysis/solve.ts';
import type { Move } from '../../games/contract.ts';
import { newState, startOf, type AnyState } from '../../games/index.ts';
import { Rng } from '../../games/rng.ts';
import type { GameRecord } from '../../match/record.ts';

/** With few bands left, hardly any position is a test. */
const ATTEMPTS_PER_POSITION = 200;
/** By default a search of an unproved position takes about this long. */
const SECONDS_PER_SEARCH = 0.01;

/** A position as a suite states it. */
export interface StatedPosition {
  readonly name?: string;
  readonly moves: string;
  readonly accept: string;
  readonly note: string;
}

export interface BlunderOptions {
  /** Two-player Triangle Duel is solved from this many legal bands on. */
  readonly bands: number;
  /** In points of the final margin. */
  readonly minLoss: number;
  readonly nodes?: number;
}

function stated(state: AnyState, accept: readonly Move[], note: string): StatedPosition {
  const [moves, accepted] = [state.history, accept].map((list) => list.map((move) => state.formatMove(move)).join(' '));
  return { moves, accept: accepted, note };
}

/** Ones in which most moves lose points, and so does one that takes the most triangles. */
export function* solvedPositions(kernel: Kernel, bands: number, seed: number): Generator<StatedPosition> {
  const seen = new Set<number>();
  const rng = new Rng(seed);
  for (let misses = 0; misses < ATTEMPTS_PER_POSITION; misses++) {
    const state = newState('duel');
    while (state.legalMoves().length > bands) state.play(state.randomMove(rng));
    if (state.isOver() || seen.has(state.key())) continue;
    seen.add(state.key());
    const moves = state.legalMoves();
    const { best = [], lower } = solve(kernel, state);
    const most = Math.max(...moves.map((move) => state.gain(move)));
    if (2 * best.length > moves.length || moves.every((move) => state.gain(move) < most || best.includes(move)))
      continue;
    misses = 0;
    yield stated(state, best, `proved: the mover's final margin is ${lower}`);
  }
}

/** Without a proof, every move is accepted that seems to lose less than half of what the blunder did. */
function acceptedByEstimate(kernel: Kernel, state: AnyState, loss: number, nodes: number): Move[] {
  const { engine } = adviserFor(kernel, state, SECONDS_PER_SEARCH);
  const moves = state.legalMoves();
  const values = moves.map((move) => engine.think(state, new Budget(nodes), [move]).eval);
  return moves.filter((_, at) => values[at] > Math.max(...values) - loss / 2);
}

/** The bot's worst move in each game, if it lost enough. A proved one is preferred to any estimate. */
export function* blunderPositions(
  kernel: Kernel,
  games: Iterable<{ record: GameRecord; isOwn: (seat: number) => boolean }>,
  { bands, minLoss, nodes: givenNodes }: BlunderOptions,
): Generator<StatedPosition> {
  const seen = new Set<string>();
  for (const { record, isOwn } of games) {
    const { engine, nodes: usualNodes } = adviserFor(kernel, startOf(record), SECONDS_PER_SEARCH);
    const nodes = givenNodes ?? usualNodes;
    let worst: { state: AnyState; move: Move; loss: number; isSolved: boolean } | undefined;
    for (const [state, move] of decisionsOf(record)) {
      const isSolved = isTwoPlayerDuel(state) && state.legalMoves().length <= bands;
      if (worst?.isSolved && !isSolved) break;
      if (!isOwn(state.turn)) continue;
      const { loss } = judge(engine, state, move, new Budget(isSolved ? Infinity : nodes));
      if (loss >= minLoss && loss > (worst?.loss ?? 0)) worst = { state: state.clone(), move, loss, isSolved };
    }
    if (!worst || seen.has(worst.state.history.join())) continue;
    const { state, move, loss, isSolved } = worst;
    seen.add(state.history.join());
    const accept =
      isSolved && isTwoPlayerDuel(state)
        ? (solve(kernel, state).best ?? [])
        : acceptedByEstimate(kernel, state, loss, nodes);
    // A second look may clear the move.
    if (accept.includes(move)) continue;
    const note = `${isSolved ? 'proved' : 'estimated'}: ${state.formatMove(move)} loses ${loss} points`;
    yield { name: `game ${record.id}, ply ${state.ply}`, ...stated(state, accept, note) };
  }
}
