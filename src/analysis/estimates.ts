// Judges the moves of one game by search. A game is one task, since each search reuses the table of the last.
import type { Move } from '../games/contract.ts';
import { startOf, type AnyState } from '../games/index.ts';
import type { MoveJudgement } from '../match/judgement.ts';
import type { GameRecord } from '../match/record.ts';
import { decisionsOf } from './decisions.ts';
import { adviserFor, Budget, compareWithBest, isTwoPlayerDuel, type Kernel } from './engines.ts';

/** By default a search of an unproved position takes about this long. */
const SECONDS_PER_SEARCH = { analysis: 0.04, blunder: 0.01 };

export interface Judging {
  readonly record: GameRecord;
  /** Two-player Triangle Duel is solved from this many legal bands on. */
  readonly exact: number;
  /** For each search of a position that is not solved. */
  readonly nodes?: number;
}

export function isSolved(state: AnyState, exact: number): boolean {
  return isTwoPlayerDuel(state) && state.legalMoves().length <= exact;
}

/** The chosen moves that are not solved, in the order of play. It counts each move that it comes to in `judged`. */
export function estimatedMoves(
  kernel: Kernel,
  { record, exact, nodes, judged }: Judging & { readonly judged: Int32Array },
): MoveJudgement[] {
  const adviser = adviserFor(kernel, startOf(record), SECONDS_PER_SEARCH.analysis);
  const moves: MoveJudgement[] = [];
  for (const [state, move] of decisionsOf(record)) {
    Atomics.add(judged, 0, 1);
    if (isSolved(state, exact)) continue;
    const { best, ...figures } = compareWithBest(adviser.engine, state, move, new Budget(nodes ?? adviser.nodes));
    const { ply, turn: seat } = state;
    moves.push({ ply, seat, move: state.formatMove(move), best: state.formatMove(best), ...figures });
  }
  return moves.reverse();
}

export interface WorstMove {
  readonly ply: number;
  readonly move: Move;
  readonly loss: number;
  /** The moves that seem good enough. Missing where the position is solved, since a sweep finds the best ones. */
  readonly accepted?: readonly Move[];
}

/** Without a proof, every move is accepted that seems to lose less than half of what the blunder did. */
function acceptedByEstimate(kernel: Kernel, state: AnyState, loss: number, nodes: number): Move[] {
  const { engine } = adviserFor(kernel, state, SECONDS_PER_SEARCH.blunder);
  const moves = state.legalMoves();
  const values = moves.map((move) => engine.think(state, new Budget(nodes), [move]).eval);
  return moves.filter((_, at) => values[at] > Math.max(...values) - loss / 2);
}

/** The worst move of these seats, if it lost enough. A proved one is preferred to any estimate. */
export function worstMove(
  kernel: Kernel,
  { record, exact, nodes, seats, minLoss }: Judging & { readonly seats: readonly number[]; readonly minLoss: number },
): WorstMove | undefined {
  const adviser = adviserFor(kernel, startOf(record), SECONDS_PER_SEARCH.blunder);
  let worst: { state: AnyState; move: Move; loss: number } | undefined;
  for (const [state, move] of decisionsOf(record)) {
    if (worst && isSolved(worst.state, exact) && !isSolved(state, exact)) break;
    if (!seats.includes(state.turn)) continue;
    const budget = new Budget(isSolved(state, exact) ? Infinity : (nodes ?? adviser.nodes));
    const { loss } = compareWithBest(adviser.engine, state, move, budget);
    if (loss >= minLoss && loss > (worst?.loss ?? 0)) worst = { state: state.clone(), move, loss };
  }
  if (!worst) return undefined;
  const { state, move, loss } = worst;
  const accepted = isSolved(state, exact) ? undefined : acceptedByEstimate(kernel, state, loss, nodes ?? adviser.nodes);
  return { ply: state.ply, move, loss, accepted };
}
