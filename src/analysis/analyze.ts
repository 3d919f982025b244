import type { AnyState, Pool } from '../games/index.ts';
import { forfeited, ForfeitTally, type Forfeited } from '../match/forfeit-tally.ts';
import { grainOf, USUAL_MS } from '../match/judge.ts';
import type { GameAnalysis, JudgedValue, MoveJudgement } from '../match/judgement.ts';
import type { GameRecord } from '../match/record.ts';
import { wholeNumber } from '../options/errors.ts';
import { limitsFrom } from '../options/settings.ts';
import { THREAD_OPTIONS, type OptionsOf, type OptionTable } from '../options/table.ts';
import { decisionsOf } from './decisions.ts';
import { estimatedMoves, provedMoves, valueMoves, type Judging } from './judging.ts';
import type { Threads } from './threads.ts';

/** One game can afford a few seconds; a run needs its games much sooner. */
export const USUAL = { game: { exact: 30, ms: USUAL_MS }, run: { exact: 24, ms: 4 } };
export const MOST_EXACT = 32;

export const ANALYZE_OPTIONS = {
  exact: {
    kind: 'number',
    value: 'bands',
    help: 'solve two-player Triangle Duel from this many legal bands on',
    usual: `${USUAL.game.exact}; ${USUAL.run.exact} for a run`,
  },
  nodes: {
    kind: 'number',
    value: 'n',
    help: 'for each estimate, and ten times as many for a proof',
    usual: `about ${USUAL.game.ms} ms of search; ${USUAL.run.ms} ms for a run`,
  },
  ...THREAD_OPTIONS,
} as const satisfies OptionTable;
type AnalyzeOptions = OptionsOf<typeof ANALYZE_OPTIONS>;

export type Analyzed = GameAnalysis & Forfeited & { readonly id: number };

export function judgingFrom(options: AnalyzeOptions, { exact, ms } = USUAL.game): Judging {
  return {
    exact: wholeNumber('exact', options.exact ?? exact, 2, MOST_EXACT),
    effort: { nodes: limitsFrom(options).nodes ?? undefined, ms },
  };
}

/** The mistake with which a loser left its last position that was not lost. */
function losingPlyOf(record: GameRecord, moves: readonly MoveJudgement[]): number | null {
  const { ranks, forfeits } = record;
  // An estimate counts as lost from halfway to the narrowest defeat.
  const lost = -grainOf(record) / 2;
  const isLost = (margin: number, proved: boolean): boolean => (proved ? margin < 0 : margin <= lost);
  const lastChances = [...ranks.keys()]
    .filter((loser) => ranks[loser] > 1 && !forfeits.some(({ seat }) => seat === loser))
    .map((loser) => moves.findLast(({ seat, margin, proved }) => seat === loser && !isLost(margin, proved)));
  const fall = moves.findLast((move) => lastChances.includes(move) && isLost(move.margin - move.loss, move.proved));
  return fall?.ply ?? null;
}

/** Judges every move that a bot chose. The same record and options give the same analysis. */
export async function analyzeGame(
  threads: Threads,
  record: GameRecord,
  options: AnalyzeOptions,
  onProgress?: (judged: number) => void,
): Promise<Analyzed> {
  const judging = judgingFrom(options);
  const decisions = decisionsOf(record);
  const proved = await provedMoves(threads, record, decisions, judging);
  let judged = proved.length;
  const rest = decisions.slice(proved.length);
  const estimated = await estimatedMoves(threads, record, rest, judging.effort, () => onProgress?.(++judged));
  const moves = [...proved, ...estimated].reverse();
  const forfeits = forfeited(new ForfeitTally().addRecord(record).bots);
  return { id: record.id, moves, losingPly: losingPlyOf(record, moves), ...forfeits };
}

/** Every legal move of a position, the best first. */
export async function analyzePosition(
  threads: Threads,
  pool: Pool,
  state: AnyState,
  options: AnalyzeOptions,
): Promise<{ moves: JudgedValue[] }> {
  const values = await valueMoves(threads, pool, state, judgingFrom(options));
  return { moves: values.sort((one, other) => other.margin - one.margin) };
}
