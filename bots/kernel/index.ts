// The search kernel, in AssemblyScript. `npm run kernel` compiles it to bots/lib/kernel.wasm.
export { extendBudget, hasStopped, nodesSpent, startBudget } from './budget';
export { LISTS } from './duel/board';
export { BAND_FEATURES, defineBand } from './duel/moves';
export { duelFeatures, FEATURES, WEIGHTS } from './duel/network';
export { playOutDuel, searchDuelTree, setDuel, setDuelScore, tuneDuelPlayouts } from './duel/playouts';
export { resetProofs } from './duel/proofs';
export { resetDuelSearch, searchDuel, tuneDuelSearch } from './duel/search';
export { proveDuel } from './duel/solver';
export { BAND_IMAGES } from './duel/symmetry';
export { seedRandom } from './random';
export { advanceTree, CANDIDATES, MOVES, resetTree, SCORES, treeLead, tuneTree } from './tree';
export { LINKS, OWNERS, setTrigony } from './trigony/board';
export { playOutTrigony, searchTrigonyTree, tuneTrigonyPlayouts } from './trigony/playouts';
export {
  listTrigonyInPlay,
  resetTrigonySearch,
  searchTrigony,
  trigonySearchWasExact,
  trigonyUrgency,
} from './trigony/search';
export { tuneUrgency } from './trigony/urgency';
