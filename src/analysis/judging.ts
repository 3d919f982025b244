// Puts questions to the judge on all threads. Two-player Triangle Duel is swept first, which reaches further.
import type { Move } from '../games/contract.ts';
import type { DuelState } from '../games/duel/state.ts';
import { barePool, notationOf, stateAfter, type AnyState, type Pool } from '../games/index.ts';
import type { Effort } from '../match/judge.ts';
import type { JudgedValue, MoveJudgement } from '../match/judgement.ts';
import type { GameRecord } from '../match/record.ts';
import type { Decision } from './decisions.ts';
import { questionOf } from './engines.ts';
import { sweepOn } from './sweep/sweep.ts';
import type { Threads } from './threads.ts';

export interface Judging {
  /** Two-player Triangle Duel is swept from this many legal bands on. */
  readonly exact: number;
  readonly effort: Effort;
}

export function isSwept({ game, rules }: Pool): boolean {
  return game === 'duel' && rules.players === 2;
}

/** The values of all legal moves in each state. The last state must lead to the others. */
async function sweptValues(threads: Threads, states: readonly DuelState[]): Promise<JudgedValue[][]> {
  if (states.length === 0) return [];
  const questions = states.map((state) => questionOf(state));
  const keys = questions.flatMap((question) => question.keys);
  const points = await sweepOn(threads, states[states.length - 1].key(), keys);
  return questions.map(({ moves, marginsFrom }) => {
    const margins = marginsFrom(points.splice(0, moves.length));
    const best = Math.max(...margins);
    return margins.map((margin, at) => {
      return { move: states[0].formatMove(moves[at]), margin, proved: true, noise: 0, mistake: margin < best };
    });
  });
}

/** The values of some legal moves, in their order. `sureGain` tells whether two of them really differ. */
export async function valueMoves(
  threads: Threads,
  pool: Pool,
  state: AnyState,
  { exact, effort }: Judging,
  candidates: readonly Move[] = state.legalMoves(),
): Promise<JudgedValue[]> {
  const legal = state.legalMoves();
  if (candidates.length === 0) return [];
  if (isSwept(pool) && legal.length <= exact) {
    const [values] = await sweptValues(threads, [state as DuelState]);
    return candidates.map((move) => values[legal.indexOf(move)]);
  }
  const asked = { pool: barePool(pool), moves: notationOf(state), effort };
  // Each task first tries to prove the position, which a few moves do not repay.
  const size = Math.max(8, Math.ceil(candidates.length / threads.count));
  const tasks = Array.from({ length: Math.ceil(candidates.length / size) }, (_, at) =>
    threads.run('values', { ...asked, candidates: candidates.slice(at * size, (at + 1) * size) }),
  );
  return (await Promise.all(tasks)).flat();
}

/** Judges by one sweep the first of the decisions, as far as they have at most `exact` legal bands. */
export async function sweptMoves(
  threads: Threads,
  record: GameRecord,
  decisions: readonly Decision[],
  exact: number,
): Promise<MoveJudgement[]> {
  if (!isSwept(record)) return [];
  const end = stateAfter(record, record.moves) as DuelState;
  const swept = decisions.filter(({ choices }) => choices <= exact);
  const states = swept.map(({ ply }) => {
    while (end.ply > ply) end.undo();
    return end.clone();
  });
  return (await sweptValues(threads, states)).map((values, at) => {
    const { ply, seat } = swept[at];
    const played = values.find(({ move }) => move === record.moves[ply]) as JudgedValue;
    const { move: best, margin } = values.reduce((top, value) => (value.margin > top.margin ? value : top), played);
    return { ply, seat, move: played.move, best, loss: margin - played.margin, margin, proved: true };
  });
}

/** Judges the first of the decisions, as far as proofs reach without a gap. */
export async function provedMoves(
  threads: Threads,
  record: GameRecord,
  decisions: readonly Decision[],
  { exact, effort }: Judging,
): Promise<MoveJudgement[]> {
  const swept = await sweptMoves(threads, record, decisions, exact);
  const plies = decisions.slice(swept.length).map(({ ply }) => ply);
  return [...swept, ...(await threads.run('proofs', { pool: barePool(record), moves: record.moves, effort, plies }))];
}

/** Judges each decision by itself, mostly by estimate. */
export function estimatedMoves(
  threads: Threads,
  record: GameRecord,
  decisions: readonly Decision[],
  effort: Effort,
  onJudged?: () => void,
): Promise<MoveJudgement[]> {
  const judge = ({ ply }: Decision): Promise<MoveJudgement> =>
    threads.run('judgement', { pool: barePool(record), moves: record.moves.slice(0, ply + 1), effort });
  return Promise.all(decisions.map((decision) => judge(decision).finally(onJudged)));
}
