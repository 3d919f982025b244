import type { Move } from 'triangle-arena';
import type { Kernel } from './kernel.ts';

/** What `move` is worth when looking `depth` plies ahead; anything up to `floor` if it is no better than that. */
export type MoveSearch = (move: Move, depth: number, floor: number) => number;

/** Iterative deepening at the root. It can stop anywhere, and go on later from the depth that it was at. */
export class Deepening {
  /** The best so far comes first. */
  readonly moves: Move[];
  value: number;
  /** The last depth that was searched in full. */
  depth = 0;
  readonly #kernel: Kernel;
  readonly #search: MoveSearch;

  constructor(kernel: Kernel, moves: Move[], value: number, search: MoveSearch) {
    this.#kernel = kernel;
    this.moves = moves;
    this.value = value;
    this.#search = search;
  }

  /** Searches until `depth` is done, or the kernel's budget ends. */
  deepenTo(depth: number): void {
    while (this.depth < depth && this.#searchAll(this.depth + 1)) this.depth++;
  }

  #searchAll(depth: number): boolean {
    const { moves } = this;
    const values = new Map<Move, number>();
    let best = -Infinity;
    for (let index = 0; index < moves.length; index++) {
      const move = moves[index];
      // The first round values every move, to order them.
      const value = this.#search(move, depth, depth === 1 ? -Infinity : best);
      if (this.#kernel.stopped) return false;
      if (depth === 1) values.set(move, value);
      if (value <= best) continue;
      this.value = best = value;
      moves.copyWithin(1, 0, index)[0] = move;
    }
    if (depth === 1) moves.sort((one, other) => values.get(other)! - values.get(one)!);
    return true;
  }
}
