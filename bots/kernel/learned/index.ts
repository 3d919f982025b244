// Trigony's learned search, as a module of its own. `npm run kernel` compiles it to bots/lib/learned.wasm.
export { nodesSpent, startBudget } from '../budget';
export { seedRandom } from '../random';
export { LINKS, OWNERS, setTrigony } from '../trigony/board';
export { defineWatchers, LOCAL_COUNT, LOCAL_FEATURES, readPatterns, ROW, START_PATTERNS, WATCHERS, WATCHING } from './patterns';
export { featuresOfPattern, setTemperature } from './playouts';
export { FEATURE_COUNT, MOVE_FEATURES, MOVES, POLICY_FEATURES } from './policy';
export { advanceSearch, listRootMoves, resetSearch, search, searchLead, tuneSearch, useWeights, VISITS, WEIGHTS } from './search';
