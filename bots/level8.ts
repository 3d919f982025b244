import { levelBot } from './lib/levels.ts';

export default levelBot(8, 'Sees every move, and searches briefly.');
