// Trigony's learned search, as a module of its own. `npm run kernel` compiles it to bots/lib/learned.wasm.
export { nodesSpent, startBudget } from '../budget';
export { seedRandom } from '../random';
export { SCORES } from '../tree';
export { LINKS, OWNERS, setTrigony } from '../trigony/board';
export { estimate, forgetViews, hashStart, restart } from './estimate';
export { defineLayers } from './layers';
export { WEIGHTS } from './network';
export { advanceSearch, resetSearch, search, searchLead, tuneSearch, VISITS } from './search';
