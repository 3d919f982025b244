import type { DuelState } from '../games/duel/state.ts';
import { startOf } from '../games/index.ts';
import { forfeited, ForfeitTally, type Forfeited } from '../match/forfeit-tally.ts';
import type { GameAnalysis, MoveJudgement } from '../match/judgement.ts';
import type { GameRecord } from '../match/record.ts';
import { wholeNumber } from '../options/errors.ts';
import { limitsFrom } from '../options/settings.ts';
import { THREAD_OPTIONS, type OptionsOf, type OptionTable } from '../options/table.ts';
import { decisionsOf } from './decisions.ts';
import { questionOf } from './engines.ts';
import { isSolved } from './estimates.ts';
import { sweepOn } from './sweep/sweep.ts';
import { sharedIntegers, watching, type Threads } from './threads.ts';

/** In legal bands. One game can afford a few seconds; a run needs many games a second. */
export const EXACT = { game: 30, run: 24, most: 32 };
/** An estimated margin up to this is taken as a lost game: halfway to the narrowest loss in Triangle Duel. */
const LOST = -1;

export const ANALYZE_OPTIONS = {
  exact: {
    kind: 'number',
    value: 'bands',
    help: 'solve positions with up to this many legal bands',
    usual: `${EXACT.game}; ${EXACT.run} for a run`,
  },
  nodes: { kind: 'number', value: 'n', help: 'for each estimate', usual: 'about 40 ms of search' },
  ...THREAD_OPTIONS,
} as const satisfies OptionTable;

export type Analyzed = GameAnalysis & Forfeited & { readonly id: number };

export interface ProvedMove {
  readonly judgement: MoveJudgement;
  /** How many bands were legal. */
  readonly choices: number;
}

/** Judges by one sweep the moves chosen with at most `exact` legal bands, the last first. */
export async function provedMoves(threads: Threads, record: GameRecord, exact: number): Promise<ProvedMove[]> {
  const start = startOf(record);
  const asked = [];
  for (const [state, move] of decisionsOf(record)) {
    if (!isSolved(state, exact)) break;
    const duel = state as DuelState;
    asked.push({ ply: duel.ply, seat: duel.turn, key: duel.key(), move, ...questionOf(duel) });
  }
  if (asked.length === 0) return [];
  const questions = asked.flatMap(({ keys }) => keys);
  const points = await sweepOn(threads, asked[asked.length - 1].key, questions);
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
function losingPlyOf({ ranks, forfeits }: GameRecord, moves: readonly MoveJudgement[]): number | null {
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
  options: OptionsOf<typeof ANALYZE_OPTIONS>,
  onProgress?: (judged: number) => void,
): Promise<Analyzed> {
  const exact = wholeNumber('exact', options.exact ?? EXACT.game, 2, EXACT.most);
  const nodes = limitsFrom(options).nodes ?? undefined;
  const judged = sharedIntegers(1);
  const [estimated, proved] = await watching(
    Promise.all([threads.run('estimatedMoves', { record, exact, nodes, judged }), provedMoves(threads, record, exact)]),
    () => onProgress?.(Atomics.load(judged, 0)),
  );
  const moves = [...estimated, ...proved.map(({ judgement }) => judgement).reverse()];
  const forfeits = forfeited(new ForfeitTally().addRecord(record).bots);
  return { id: record.id, moves, losingPly: losingPlyOf(record, moves), ...forfeits };
}
