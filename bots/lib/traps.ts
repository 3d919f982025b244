import type { DuelState, Move } from 'triangle-arena';
import type { Budget } from './budget.ts';
import type { Kernel } from './kernel.ts';
import { SEARCH_DEFAULTS } from './settings.ts';

/** A deeper search sees through every trap, and so no longer tells them apart. */
const BANDS_PER_PLY = 4;
const TABLE_NODES = 100_000;
const CLOCK_INTERVAL = 512;

/** The mover's exact final margin after each of these moves. */
export type Oracle = (state: DuelState, moves: readonly Move[]) => number[];

interface Reply {
  readonly gain: number;
  readonly key: number;
}

interface Trap {
  readonly move: Move;
  readonly sound: Reply[];
  /** Those that turn the rival's win into less, or its draw into a loss. */
  readonly mistakes: Reply[];
}

function trapOf(state: DuelState, move: Move, marginsOf: Oracle): Trap {
  const trap: Trap = { move, sound: [], mistakes: [] };
  state.play(move);
  const replies = state.legalMoves();
  const results = marginsOf(state, replies).map(Math.sign);
  const best = Math.max(...results);
  for (const [index, reply] of replies.entries()) {
    const gain = state.gain(reply);
    state.play(reply);
    (results[index] < best ? trap.mistakes : trap.sound).push({ gain, key: state.key() });
    state.undo();
  }
  state.undo();
  return trap;
}

/** Two-player Triangle Duel: chooses among moves that perfect play makes equal. */
export class TrapSearch {
  readonly #kernel: Kernel;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** The move after which a mistake looks best to a search. */
  trickiestOf(state: DuelState, moves: readonly Move[], marginsOf: Oracle, budget: Budget): Move {
    const kernel = this.#kernel;
    const { foresight, tempo, doubt, lateness, width } = SEARCH_DEFAULTS;
    if (kernel.takeOver('estimates', this)) kernel.calls.resetDuelSearch(TABLE_NODES);
    kernel.calls.tuneDuelSearch(foresight, tempo, doubt, lateness, width);
    kernel.start(budget, CLOCK_INTERVAL);

    const traps = moves.map((move) => trapOf(state, move, marginsOf)).filter(({ mistakes }) => mistakes.length > 0);
    let chosen = traps[0]?.move ?? moves[0];
    for (let depth = 0; traps.length > 1 && depth <= state.legalMoves().length / BANDS_PER_PLY; depth++) {
      const lures = traps.map(({ mistakes, sound }) => this.#bestOf(mistakes, depth) - this.#bestOf(sound, depth));
      if (kernel.stopped) break;
      chosen = traps[lures.indexOf(Math.max(...lures))].move;
    }
    return chosen;
  }

  #bestOf(replies: readonly Reply[], depth: number): number {
    const { calls } = this.#kernel;
    return replies.reduce(
      (best, { gain, key }) => Math.max(best, gain - calls.searchDuel(key, depth, -Infinity, gain - best)),
      -Infinity,
    );
  }
}
