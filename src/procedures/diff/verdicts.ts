// Has the judge say who is right where two bots differ, and turns the mistakes into a suite.
import { valueMoves } from '../../analysis/judging.ts';
import type { StatedPosition } from '../../analysis/suite-positions.ts';
import type { Threads } from '../../analysis/threads.ts';
import type { Move } from '../../games/contract.ts';
import { notationOf, stateAfter, type AnyState, type Pool } from '../../games/index.ts';
import { sureGain } from '../../match/judgement.ts';
import type { GameRecord } from '../../match/record.ts';
import type { Difference } from './moves.ts';

/** A quick look, since many positions are judged. */
const JUDGING = { exact: 24, effort: { ms: 5 } };

export interface JudgedPosition {
  /** The stored game in which it came up. */
  readonly game: number;
  readonly moves: readonly string[];
  /** The first bot's move, and the second's. */
  readonly a: string;
  readonly b: string;
  /** What `a` wins over `b`, in points. It is 0 unless that is proved or above the judge's noise. */
  readonly gain: number;
  readonly proved: boolean;
}

/** Most differences are between equal moves. So up to half are taken for their gaps, and the rest from all plies. */
export function worthJudging(differences: readonly Difference[], count: number): Difference[] {
  const byGap = differences.toSorted((one, other) => other.gap - one.gap);
  const widest = byGap.slice(0, count >> 1).filter(({ gap }) => gap > 0);
  const rest = byGap.slice(widest.length).sort((one, other) => one.ply - other.ply);
  const length = Math.min(count - widest.length, rest.length);
  return [...widest, ...Array.from({ length }, (_, at) => rest[Math.floor(((at + 0.5) * rest.length) / length)])];
}

/** The most instructive come first: proved mistakes, then estimated ones, each by their size. */
export async function judgeDifferences(
  threads: Threads,
  differences: readonly Difference[],
  recordOf: (index: number) => GameRecord,
): Promise<JudgedPosition[]> {
  const judge = async ({ game, ply, answers }: Difference): Promise<JudgedPosition> => {
    const record = recordOf(game);
    const state = stateAfter(record, record.moves.slice(0, ply));
    const [one, other] = await valueMoves(threads, record, state, JUDGING, answers);
    const verdict = { gain: sureGain(one, other), proved: one.proved && other.proved };
    return { game: record.id, moves: notationOf(state), a: one.move, b: other.move, ...verdict };
  };
  const positions = new Map<string, JudgedPosition>();
  for await (const position of threads.map(differences, judge)) positions.set(position.moves.join(), position);
  const isProvedMistake = ({ gain, proved }: JudgedPosition): number => Number(proved && gain !== 0);
  return [...positions.values()].sort(
    (one, other) => isProvedMistake(other) - isProvedMistake(one) || Math.abs(other.gain) - Math.abs(one.gain),
  );
}

/**
 * The mistakes of the bot that lost more by them. Every move is accepted that is surely better than the mistake. A
 * suite asks with other random numbers and no memory, so only positions are kept that the better bot gets right there too.
 */
export async function mistakesAsSuite(
  threads: Threads,
  pool: Pool,
  positions: readonly JudgedPosition[],
  answerInSuite: (bot: number, state: AnyState) => Promise<Move | undefined>,
): Promise<{ better: number; positions: StatedPosition[] }> {
  const better = positions.reduce((sum, { gain }) => sum + gain, 0) > 0 ? 0 : 1;
  const stated: StatedPosition[] = [];
  for (const { game, moves, a, b, gain, proved } of positions.filter((each) =>
    better === 0 ? each.gain > 0 : each.gain < 0,
  )) {
    const state = stateAfter(pool, moves);
    const mistake = better === 0 ? b : a;
    const values = await valueMoves(threads, pool, state, JUDGING);
    const worst = values.find(({ move }) => move === mistake)!;
    const accept = values.filter((value) => sureGain(value, worst) > 0).map(({ move }) => move);
    const answer = await answerInSuite(better, state);
    if (answer === undefined || !accept.includes(state.formatMove(answer))) continue;
    const note = `${proved ? 'proved' : 'estimated'}: ${mistake} loses ${Math.abs(gain)} points`;
    stated.push({ name: `game ${game}, ply ${moves.length}`, moves: moves.join(' '), accept: accept.join(' '), note });
  }
  return { better, positions: stated };
}
