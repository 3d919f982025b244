import type { AnyState, DuelState, Rng } from 'triangle-arena';
import { DuelSearch } from './duel-search.ts';
import type { Engine } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { SEARCH_DEFAULTS, TREE_DEFAULTS, type SearchSettings } from './settings.ts';
import { TreeSearch } from './tree-search.ts';

export function isTwoPlayerDuel(state: AnyState): state is DuelState & { rules: { players: 2 } } {
  return state.game === 'duel' && state.rules.players === 2;
}

/** The engine that measures best under these rules. */
export function strongestEngine(
  kernel: Kernel,
  state: AnyState,
  rng: Rng,
  search: SearchSettings = SEARCH_DEFAULTS,
): Engine {
  return isTwoPlayerDuel(state) ? new DuelSearch(kernel, search) : new TreeSearch(kernel, TREE_DEFAULTS, rng);
}

/** About how fast that engine is on one core. A constant, so that budgets are the same on every machine. */
export function nodesPerSecond(state: AnyState): number {
  if (state.game === 'trigony') return 8_000_000 / Math.max(100, state.areaCount);
  return state.rules.players === 2 ? 1_500_000 : 200_000;
}
