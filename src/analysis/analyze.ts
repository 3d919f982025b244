import type { Move } from '../games/contract.ts';
import { startOf, stateAfter, type AnyState } from '../games/index.ts';
import type { GameAnalysis, MoveJudgement } from '../match/judgement.ts';
import { isStandIn, type GameRecord } from '../match/record.ts';
import { Budget, compareWithBest, isTwoPlayerDuel, adviserFor, type Engine, type Kernel } from './engines.ts';

/** In legal bands. One game can afford a few seconds; a run needs many games a second. */
export const EXACT = { game: 24, run: 16, most: 30 };
/** By default a search of an unproved position takes about this long. */
const SECONDS_PER_SEARCH = 0.04;
/** An estimated margin up to this is taken as a lost game: halfway to the narrowest loss in Triangle Duel. */
const LOST = -1;

export interface AnalysisOptions {
  /** Two-player Triangle Duel is solved from this many legal bands on. */
  readonly exact: number;
  /** For each search of a position that is not solved. */
  readonly nodes?: number;
  readonly onProgress?: (judged: number) => void;
}

export interface SeatedJudgement extends MoveJudgement {
  readonly seat: number;
  /** The mover's final margin after the best move: proved, or an estimate like `loss`. */
  readonly margin: number;
}

export interface SeatedAnalysis extends GameAnalysis {
  readonly moves: readonly SeatedJudgement[];
}

/**
 * The positions in which a bot chose a move, each with that move. They come last first, because
 * what is proved of a position speeds up the one before. All are one state, taken back step by step.
 */
export function* decisionsOf(record: GameRecord): Generator<[state: AnyState, move: Move]> {
  const state = stateAfter(record, record.moves);
  while (state.ply > record.openingPlies) {
    const move = state.moveAt(state.ply - 1);
    state.undo();
    if (!isStandIn(record, state)) yield [state, move];
  }
}

export function judge(engine: Engine, state: AnyState, move: Move, budget: Budget): SeatedJudgement {
  const { best, ...figures } = compareWithBest(engine, state, move, budget);
  return { ply: state.ply, seat: state.turn, move: state.formatMove(move), best: state.formatMove(best), ...figures };
}

/** A loser's last step from a safe position to a lost one; failing that, its worst move before the proofs begin. */
function losingPlyOf({ ranks, forfeits }: GameRecord, moves: readonly SeatedJudgement[]): number | null {
  const errors = moves.filter(
    ({ seat, loss }) => loss > 0 && ranks[seat] > 1 && !forfeits.some((forfeit) => forfeit.seat === seat),
  );
  const fall = errors.findLast(({ margin, loss }) => margin > LOST && margin - loss <= LOST);
  const [worst] = errors.filter(({ proved }) => !proved).sort((one, other) => other.loss - one.loss);
  return (fall ?? worst)?.ply ?? null;
}

/** Judges every move that a bot chose. The same record and options give the same analysis. */
export function analyzeGame(kernel: Kernel, record: GameRecord, options: AnalysisOptions): SeatedAnalysis {
  const { engine, nodes: usualNodes } = adviserFor(kernel, startOf(record), SECONDS_PER_SEARCH);
  const moves: SeatedJudgement[] = [];
  for (const [state, move] of decisionsOf(record)) {
    const isSolved = isTwoPlayerDuel(state) && state.legalMoves().length <= options.exact;
    const nodes = isSolved ? Infinity : (options.nodes ?? usualNodes);
    options.onProgress?.(moves.length);
    moves.unshift(judge(engine, state, move, new Budget(nodes)));
  }
  return { moves, losingPly: losingPlyOf(record, moves) };
}
