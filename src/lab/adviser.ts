import type { Engine } from '../../bots/lib/engine.ts';
import type { Kernel } from '../../bots/lib/kernel.ts';
import { isForeign, PLAIN_NODES_PER_SECOND, PlainTreeSearch } from '../../bots/lib/plain-search.ts';
import { nodesPerSecond, strongestEngine } from '../../bots/lib/strongest.ts';
import type { AnyState } from '../games/index.ts';
import { Rng } from '../games/rng.ts';

/** The search that judges the moves of a game, and the nodes that take it about so many seconds. */
export function adviserFor(kernel: Kernel, state: AnyState, seconds: number): { engine: Engine; nodes: number } {
  return isForeign(state)
    ? { engine: new PlainTreeSearch(new Rng(0)), nodes: Math.ceil(seconds * PLAIN_NODES_PER_SECOND) }
    : { engine: strongestEngine(kernel, state, new Rng(0)), nodes: Math.ceil(seconds * nodesPerSecond(state)) };
}
