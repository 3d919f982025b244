// Finds positions for a suite: random ones that the solver settles, or a bot's own blunders.
import { stringify } from 'yaml';
import { pathFromOut } from '../files/files.ts';
import {
  describeGame,
  newState,
  notationOf,
  resolvePool,
  stateAfter,
  type AnyState,
  type Pool,
} from '../games/index.ts';
import { Rng } from '../games/rng.ts';
import type { JudgedValue, MoveJudgement } from '../match/judgement.ts';
import { formatClock } from '../match/limits.ts';
import type { GameRecord } from '../match/record.ts';
import { namesGameFile } from '../roster/game.ts';
import { NO_LIMITS, type Limits } from '../sdk/bot.ts';
import { decisionsOf } from './decisions.ts';
import { estimatedMoves, provedMoves, sweptMoves, valueMoves, type Judging } from './judging.ts';
import type { Threads } from './threads.ts';

/** With few bands left, hardly any position is a test. */
const ATTEMPTS_PER_POSITION = 200;

/** A position as a suite states it. */
export interface StatedPosition {
  readonly name?: string;
  readonly moves: string;
  readonly accept: string;
  readonly note: string;
}

export interface OwnGame {
  readonly record: GameRecord;
  /** Where the bot sat. */
  readonly seats: readonly number[];
}

/** A game that was given as a file, as the suite `out` names it. Its stored version is unknown elsewhere, as in CI. */
export function gameFileFor({ game, out }: { readonly game?: string; readonly out?: string }): string | undefined {
  return game !== undefined && namesGameFile(game) ? pathFromOut(out ?? null, game.trim()) : undefined;
}

/** The text of a suite's file. */
export function suiteOf(
  pool: Pool,
  positions: readonly StatedPosition[],
  game: string = describeGame(pool),
  limits: Limits = NO_LIMITS,
): string {
  const given = { nodes: limits.nodes, 'move-time': limits.timeMs, clock: limits.clockMs && formatClock(limits) };
  const keys = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  return stringify({ kind: 'positions', game, rule: pool.rules, ...keys, positions }, { lineWidth: 0 });
}

function stated(state: AnyState, accept: readonly string[], note: string): StatedPosition {
  return { moves: notationOf(state).join(' '), accept: accept.join(' '), note };
}

function soundMoves(values: readonly JudgedValue[]): string[] {
  return values.filter(({ mistake }) => !mistake).map(({ move }) => move);
}

function* randomEndgames(bands: number, rng: Rng): Generator<AnyState> {
  for (;;) {
    const state = newState('duel');
    while (state.legalMoves().length > bands) state.play(state.randomMove(rng));
    yield state;
  }
}

/** Random endgames that are hard: at least half of the moves lose points, and a greedy move is among them. */
export async function* solvedPositions(threads: Threads, bands: number, seed: number): AsyncGenerator<StatedPosition> {
  const seen = new Set<number>();
  async function asTest(state: AnyState): Promise<StatedPosition | undefined> {
    if (state.isOver() || seen.has(state.key())) return undefined;
    seen.add(state.key());
    const moves = state.legalMoves();
    const values = await valueMoves(threads, resolvePool('duel'), state, { exact: bands, effort: {} });
    const [best, margin] = [soundMoves(values), Math.max(...values.map((value) => value.margin))];
    const most = Math.max(...moves.map((move) => state.gain(move)));
    const isEasy =
      2 * best.length > moves.length ||
      moves.every((move) => state.gain(move) < most || best.includes(state.formatMove(move)));
    return isEasy ? undefined : stated(state, best, `proved: the mover's final margin is ${margin}`);
  }
  let misses = 0;
  for await (const position of threads.map(randomEndgames(bands, new Rng(seed)), asTest)) {
    misses = position ? 0 : misses + 1;
    if (position) yield position;
    if (misses === ATTEMPTS_PER_POSITION) return;
  }
}

/** The worst move of the bot's seats, if it lost enough. A proved one is preferred to any estimate. */
async function worstMove(
  threads: Threads,
  { record, seats }: OwnGame,
  judging: Judging,
  minLoss: number,
): Promise<MoveJudgement | undefined> {
  const worstOf = (moves: readonly MoveJudgement[]): MoveJudgement | undefined =>
    moves.filter(({ loss }) => loss >= minLoss).sort((one, other) => other.loss - one.loss)[0];
  const decisions = decisionsOf(record).filter(({ seat }) => seats.includes(seat));
  const swept = await sweptMoves(threads, record, decisions, judging.exact);
  const proved = worstOf(swept) ? swept : await provedMoves(threads, record, decisions, judging);
  return (
    worstOf(proved) ?? worstOf(await estimatedMoves(threads, record, decisions.slice(proved.length), judging.effort))
  );
}

/** The bot's worst move in each game. Every move is accepted there that is no mistake. */
export async function* blunderPositions(
  threads: Threads,
  games: Iterable<OwnGame>,
  judging: Judging,
  minLoss: number,
): AsyncGenerator<StatedPosition> {
  const seen = new Set<string>();
  const searched = threads.map(games, async (game) => ({
    ...game,
    worst: await worstMove(threads, game, judging, minLoss),
  }));
  for await (const { record, worst } of searched) {
    if (!worst) continue;
    const { ply, move, loss, proved } = worst;
    const state = stateAfter(record, record.moves.slice(0, ply));
    if (seen.has(state.history.join())) continue;
    seen.add(state.history.join());
    const accept = soundMoves(await valueMoves(threads, record, state, judging));
    const note = `${proved ? 'proved' : 'estimated'}: ${move} loses ${loss} points`;
    yield { name: `game ${record.id}, ply ${ply}`, ...stated(state, accept, note) };
  }
}
