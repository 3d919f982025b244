// What the arena itself takes from the built-in AI. The linter lets only this file and judge-tasks.ts reach into bots/.
import { readFileSync } from 'node:fs';
import { Kernel } from '../../bots/lib/kernel.ts';
import { packagePath } from '../files/package.ts';

export { Budget } from '../../bots/lib/budget.ts';
export { DuelSearch } from '../../bots/lib/duel-search.ts';
export { DuelSolver, solvingCost, symmetriesOf, type Bounds } from '../../bots/lib/duel-solver.ts';
export type { Verdict } from '../../bots/lib/engine.ts';
export { PlainAlphaBeta } from '../../bots/lib/plain/alpha-beta.ts';
export { TrigonySearch } from '../../bots/lib/trigony-search.ts';
export { SEARCH_DEFAULTS } from '../../bots/lib/settings.ts';
export { bandsIn, layoutOf, offsetIn, type Layout } from '../../bots/lib/sweep/layout.ts';
export * from '../../bots/lib/sweep/lines.ts';
export { questionOf, type Question } from '../../bots/lib/sweep/question.ts';
export { pointsOf, Sweeper } from '../../bots/lib/sweep/sweeper.ts';
export type { Kernel };

/** A search kernel of the caller's own, for work outside a game. */
export function openKernel(): Promise<Kernel> {
  return Kernel.load(
    readFileSync(packagePath('bots/lib/kernel.wasm')),
    readFileSync(packagePath('bots/lib/duel-weights.bin')),
  );
}
