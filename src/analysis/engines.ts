// All that the arena itself takes from the built-in AI. The linter lets no other file reach into bots/.
import { readFileSync } from 'node:fs';
import type { Engine } from '../../bots/lib/engine.ts';
import { Kernel } from '../../bots/lib/kernel.ts';
import { isForeign, PLAIN_NODES_PER_SECOND, PlainTreeSearch } from '../../bots/lib/plain-search.ts';
import { nodesPerSecond, strongestEngine } from '../../bots/lib/strongest.ts';
import { packagePath } from '../files/package.ts';
import type { AnyState } from '../games/index.ts';
import { Rng } from '../games/rng.ts';

export { Budget } from '../../bots/lib/budget.ts';
export { DuelSearch } from '../../bots/lib/duel-search.ts';
export { DuelSolver, leadOf, solvingCost, symmetriesOf, type Bounds } from '../../bots/lib/duel-solver.ts';
export { SEARCH_DEFAULTS } from '../../bots/lib/settings.ts';
export { isTwoPlayerDuel } from '../../bots/lib/strongest.ts';
export type { Engine, Kernel };

/** A search kernel of the caller's own, for work outside a game. */
export function openKernel(): Promise<Kernel> {
  return Kernel.load(
    readFileSync(packagePath('bots/lib/kernel.wasm')),
    readFileSync(packagePath('bots/lib/duel-weights.bin')),
  );
}

/** The search that judges the moves of a game, and the nodes that take it about so many seconds. */
export function adviserFor(kernel: Kernel, state: AnyState, seconds: number): { engine: Engine; nodes: number } {
  return isForeign(state)
    ? { engine: new PlainTreeSearch(new Rng(0)), nodes: Math.ceil(seconds * PLAIN_NODES_PER_SECOND) }
    : { engine: strongestEngine(kernel, state, new Rng(0)), nodes: Math.ceil(seconds * nodesPerSecond(state)) };
}
