import type { AnyState, DuelState, Rng } from 'triangle-arena';
import { DuelSearch } from './duel-search.ts';
import { isForeign, type Engine } from './engine.ts';
import type { Kernel } from './kernel.ts';
import { PlainSearch } from './plain-search.ts';
import { SEARCH_DEFAULTS, TREE_DEFAULTS, type SearchSettings, type TreeSettings } from './settings.ts';
import { TreeSearch } from './tree-search.ts';

export function isTwoPlayerDuel(state: AnyState): state is DuelState & { rules: { players: 2 } } {
  return state.game === 'duel' && state.rules.players === 2;
}

function isCrowdedTrigony(state: AnyState): boolean {
  return state.game === 'trigony' && state.rules.players >= 4;
}

/** The defaults make the most of greedy rivals. These expect rivals that think, and that may pass up a point. */
const AMONG_THINKERS: TreeSettings = { ...TREE_DEFAULTS, rivalSlack: 1, rivalWhim: 1.5 };

/** From `arena tune` with four seats, where informed playouts mislead: uniform ones, and more trust in urgency. */
const CROWDED_TRIGONY: TreeSettings = {
  ...TREE_DEFAULTS,
  contest: 4.8,
  expand: 7.8,
  invade: 3.5,
  cut: 2.2,
  attach: -2.3,
  guard: 2,
  samples: 1,
  bias: 0.635,
  spread: 0.011,
  exploration: 0.057,
};
/** With fewer playouts than `least` the defaults do better, and more than `most` measure no stronger. */
const CROWDED_PLAYOUTS = { least: 200, most: 1500 };

/** The levels' engine under these rules, with so many nodes a move. */
export function levelEngine(
  kernel: Kernel,
  state: AnyState,
  rng: Rng,
  search: SearchSettings = SEARCH_DEFAULTS,
  nodes = Infinity,
): Engine {
  if (isForeign(state)) return new PlainSearch(rng);
  if (isTwoPlayerDuel(state)) return new DuelSearch(kernel, search);
  const isCrowded = isCrowdedTrigony(state) && nodes >= CROWDED_PLAYOUTS.least;
  return new TreeSearch(kernel, isCrowded ? CROWDED_TRIGONY : AMONG_THINKERS, rng);
}

/** About how fast that engine is on one core. A constant, so that budgets are the same on every machine. */
export function nodesPerSecond(state: AnyState): number {
  if (isForeign(state)) return 300_000;
  if (state.game === 'trigony') return 8_000_000 / Math.max(100, state.areaCount);
  return state.rules.players === 2 ? 1_500_000 : 200_000;
}

/** The nodes with which that engine plays best, within about a second. */
export function topLevelNodes(state: AnyState): number {
  return isCrowdedTrigony(state) ? CROWDED_PLAYOUTS.most : nodesPerSecond(state);
}
