import type { Move, TrigonyState } from 'triangle-arena';
import type { Budget } from './budget.ts';
import { Deepening } from './deepening.ts';
import type { Engine, Verdict } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { TREE_DEFAULTS, type SearchSettings, type UrgencySettings } from './settings.ts';

const CLOCK_INTERVAL = 32;
/** The kernel has room for this many plies. */
const MOST_DEPTH = 128;

/** Puts a position and the weights of its urgencies into the kernel, and returns the areas in play. */
export function loadTrigony(kernel: Kernel, state: TrigonyState, settings: UrgencySettings): Int32Array {
  const { contest, expand, invade, join, cut, attach, guard } = settings;
  if (kernel.takeOver('urgencies', settings))
    kernel.calls.tuneUrgency(contest, expand, invade, join, cut, attach, guard);
  kernel.setTrigony(state);
  return kernel.view(Int32Array, kernel.calls.MOVES, kernel.calls.listTrigonyInPlay()).slice();
}

/** The move that stands for all those that cannot change the result: an area if there is one, so that the game goes on. */
export function waitingMove(state: TrigonyState, candidates: readonly Move[]): Move {
  return candidates.find((move) => move !== state.passMove) ?? state.passMove;
}

function leadNow(state: TrigonyState): number {
  const scores = Array.from({ length: state.rules.players }, (_, seat) => state.score(seat));
  return scores[state.turn] - Math.max(...scores.toSpliced(state.turn, 1));
}

/** Trigony by alpha-beta, with any number of seats. */
export class TrigonySearch implements Engine<TrigonyState> {
  readonly #kernel: Kernel;
  readonly #settings: Pick<SearchSettings, 'depth' | 'width'>;

  constructor(kernel: Kernel, settings: Pick<SearchSettings, 'depth' | 'width'>) {
    this.#kernel = kernel;
    this.#settings = settings;
  }

  think(state: TrigonyState, budget: Budget, candidates: readonly Move[]): Verdict {
    const kernel = this.#kernel;
    const { calls } = kernel;
    const inPlay = new Set(loadTrigony(kernel, state, TREE_DEFAULTS));
    const moves = candidates.filter((move) => inPlay.has(move));
    moves.sort((one, other) => calls.trigonyUrgency(other) - calls.trigonyUrgency(one));
    if (moves.length === 0) moves.push(waitingMove(state, candidates));
    const endingPass =
      state.passes === state.rules.players - 1 && candidates.includes(state.passMove) ? state.passMove : -1;
    if (endingPass >= 0 && !moves.includes(endingPass)) moves.push(endingPass);

    let isExact = false;
    const root = new Deepening(kernel, moves, 0, (move, depth, floor) => {
      if (move === endingPass) return leadNow(state);
      const value = calls.searchTrigony(move, depth - 1, floor);
      isExact &&= calls.trigonySearchWasExact() !== 0;
      return value;
    });
    calls.resetTrigonySearch(this.#settings.width);
    kernel.start(budget, CLOCK_INTERVAL);
    while (!isExact && !kernel.stopped && root.depth < Math.min(MOST_DEPTH, this.#settings.depth)) {
      isExact = true;
      root.deepenTo(root.depth + 1);
    }
    const proved = isExact && !kernel.stopped && state.rules.players === 2;
    return { move: root.moves[0], nodes: kernel.nodes, eval: root.value, proved };
  }
}
