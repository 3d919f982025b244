import type { Move } from '../games/contract.ts';
import type { DuelState } from '../games/duel/state.ts';
import { startOf, stateAfter, type AnyState } from '../games/index.ts';
import type { GameAnalysis, MoveJudgement } from '../match/judgement.ts';
import { isStandIn, type GameRecord } from '../match/record.ts';
import {
  Budget,
  compareWithBest,
  isTwoPlayerDuel,
  adviserFor,
  questionOf,
  type Engine,
  type Kernel,
} from './engines.ts';
import { Sweep } from './sweep/sweep.ts';

/** In legal bands. One game can afford a few seconds; a run needs many games a second. */
export const EXACT = { game: 30, run: 24, most: 32 };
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

export interface ProvedMove {
  readonly judgement: SeatedJudgement;
  /** How many bands were legal. */
  readonly choices: number;
}

/** The chosen moves from `exact` legal bands on, the last first, all by one sweep. Only two-player Triangle Duel has any. */
export async function provedMoves(record: GameRecord, exact: number): Promise<ProvedMove[]> {
  const start = startOf(record);
  const asked = [];
  for (const [state, move] of isTwoPlayerDuel(start) ? decisionsOf(record) : []) {
    if (state.legalMoves().length > exact) break;
    asked.push({
      ply: state.ply,
      seat: state.turn,
      key: (state as DuelState).key(),
      move,
      ...questionOf(state as DuelState),
    });
  }
  if (asked.length === 0) return [];
  const points = (await new Sweep(asked[asked.length - 1].key).run(asked.flatMap(({ keys }) => keys))) as number[];
  return asked.map(({ ply, seat, move, moves, marginsFrom }) => {
    const margins = marginsFrom(points.splice(0, moves.length));
    const margin = Math.max(...margins);
    const loss = margin - margins[moves.indexOf(move)];
    const best = start.formatMove(loss === 0 ? move : moves[margins.indexOf(margin)]);
    const judgement = { ply, seat, move: start.formatMove(move), best, loss, margin, proved: true };
    return { judgement, choices: moves.length };
  });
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
export async function analyzeGame(
  kernel: Kernel,
  record: GameRecord,
  options: AnalysisOptions,
): Promise<SeatedAnalysis> {
  const { engine, nodes: usualNodes } = adviserFor(kernel, startOf(record), SECONDS_PER_SEARCH);
  const proved = await provedMoves(record, options.exact);
  const moves: SeatedJudgement[] = proved.map(({ judgement }) => judgement).reverse();
  for (const [state, move] of decisionsOf(record)) {
    if (proved.some(({ judgement }) => judgement.ply === state.ply)) continue;
    options.onProgress?.(moves.length);
    moves.unshift(judge(engine, state, move, new Budget(options.nodes ?? usualNodes)));
  }
  return { moves, losingPly: losingPlyOf(record, moves) };
}
