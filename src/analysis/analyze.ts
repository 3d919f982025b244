import type { DuelState } from '../games/duel/state.ts';
import { startOf } from '../games/index.ts';
import type { GameAnalysis } from '../match/judgement.ts';
import type { GameRecord } from '../match/record.ts';
import { decisionsOf, playedGameOf } from './decisions.ts';
import { questionOf } from './engines.ts';
import { isSolved, type SeatedJudgement } from './estimates.ts';
import { sweepOn } from './sweep/sweep.ts';
import { sharedIntegers, watching, type Threads } from './threads.ts';

/** In legal bands. One game can afford a few seconds; a run needs many games a second. */
export const EXACT = { game: 30, run: 24, most: 32 };
/** An estimated margin up to this is taken as a lost game: halfway to the narrowest loss in Triangle Duel. */
const LOST = -1;

export interface AnalysisOptions {
  /** Two-player Triangle Duel is solved from this many legal bands on. */
  readonly exact: number;
  /** For each search of a position that is not solved. */
  readonly nodes?: number;
  readonly onProgress?: (judged: number) => void;
}

export interface SeatedAnalysis extends GameAnalysis {
  readonly moves: readonly SeatedJudgement[];
}

export interface ProvedMove {
  readonly judgement: SeatedJudgement;
  /** How many bands were legal. */
  readonly choices: number;
}

/** The chosen moves from `exact` legal bands on, the last first, all by one sweep. Only two-player Triangle Duel has any. */
export async function provedMoves(threads: Threads, record: GameRecord, exact: number): Promise<ProvedMove[]> {
  const start = startOf(record);
  const asked = [];
  for (const [state, move] of decisionsOf(record)) {
    if (!isSolved(state, exact)) break;
    asked.push({
      ply: state.ply,
      seat: state.turn,
      key: (state as DuelState).key(),
      move,
      ...questionOf(state as DuelState),
    });
  }
  if (asked.length === 0) return [];
  const points = await sweepOn(
    threads,
    asked[asked.length - 1].key,
    asked.flatMap(({ keys }) => keys),
  );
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
  threads: Threads,
  record: GameRecord,
  { exact, nodes, onProgress }: AnalysisOptions,
): Promise<SeatedAnalysis> {
  const judged = sharedIntegers(1);
  const [estimated, proved] = await watching(
    Promise.all([
      threads.run('estimatedMoves', { game: playedGameOf(record), exact, nodes, judged }, record),
      provedMoves(threads, record, exact),
    ]),
    () => onProgress?.(Atomics.load(judged, 0)),
  );
  const moves = [...estimated, ...proved.map(({ judgement }) => judgement).reverse()];
  return { moves, losingPly: losingPlyOf(record, moves) };
}
