// Finds positions for a suite: random ones that the solver settles, or a bot's own blunders.
import type { Move } from '../games/contract.ts';
import type { DuelState } from '../games/duel/state.ts';
import { newState, stateAfter, type AnyState } from '../games/index.ts';
import { Rng } from '../games/rng.ts';
import type { GameRecord } from '../match/record.ts';
import { questionOf } from './engines.ts';
import { bestOf, sweepOn } from './sweep/sweep.ts';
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

interface BlunderOptions {
  /** Two-player Triangle Duel is solved from this many legal bands on. */
  readonly bands: number;
  /** In points of the final margin. */
  readonly minLoss: number;
  readonly nodes?: number;
}

export interface OwnGame {
  readonly record: GameRecord;
  /** Where the bot sat. */
  readonly seats: readonly number[];
}

function stated(state: AnyState, accept: readonly Move[], note: string): StatedPosition {
  const [moves, accepted] = [state.history, accept].map((list) => list.map((move) => state.formatMove(move)).join(' '));
  return { moves, accept: accepted, note };
}

async function perfectPlay(threads: Threads, state: DuelState): Promise<{ margin: number; best: Move[] }> {
  const question = questionOf(state);
  return bestOf(question, await sweepOn(threads, state.key(), question.keys));
}

function* randomEndgames(bands: number, rng: Rng): Generator<DuelState> {
  for (;;) {
    const state = newState('duel');
    while (state.legalMoves().length > bands) state.play(state.randomMove(rng));
    yield state;
  }
}

/** Random endgames that are hard: at least half of the moves lose points, and a greedy move is among them. */
export async function* solvedPositions(threads: Threads, bands: number, seed: number): AsyncGenerator<StatedPosition> {
  const seen = new Set<number>();
  async function asTest(state: DuelState): Promise<StatedPosition | undefined> {
    if (state.isOver() || seen.has(state.key())) return undefined;
    seen.add(state.key());
    const moves = state.legalMoves();
    const { margin, best } = await perfectPlay(threads, state);
    const most = Math.max(...moves.map((move) => state.gain(move)));
    const isEasy =
      2 * best.length > moves.length || moves.every((move) => state.gain(move) < most || best.includes(move));
    return isEasy ? undefined : stated(state, best, `proved: the mover's final margin is ${margin}`);
  }
  let misses = 0;
  for await (const position of threads.map(randomEndgames(bands, new Rng(seed)), asTest)) {
    misses = position ? 0 : misses + 1;
    if (position) yield position;
    if (misses === ATTEMPTS_PER_POSITION) return;
  }
}

/** The bot's worst move in each game, if it lost enough. */
export async function* blunderPositions(
  threads: Threads,
  games: Iterable<OwnGame>,
  { bands, minLoss, nodes }: BlunderOptions,
): AsyncGenerator<StatedPosition> {
  const seen = new Set<string>();
  const searched = threads.map(games, async ({ record, seats }) => ({
    record,
    worst: await threads.run('worstMove', { record, exact: bands, nodes, seats, minLoss }),
  }));
  for await (const { record, worst } of searched) {
    if (!worst) continue;
    const { ply, move, loss, accepted } = worst;
    const state = stateAfter(record, record.moves.slice(0, ply));
    if (seen.has(state.history.join())) continue;
    seen.add(state.history.join());
    const accept = accepted ?? (await perfectPlay(threads, state as DuelState)).best;
    // A second look may clear the move.
    if (accept.includes(move)) continue;
    const note = `${accepted ? 'estimated' : 'proved'}: ${state.formatMove(move)} loses ${loss} points`;
    yield { name: `game ${record.id}, ply ${ply}`, ...stated(state, accept, note) };
  }
}
