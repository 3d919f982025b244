import { levelBot } from './lib/levels.ts';

export default levelBot(10, 'The strongest search, for up to about a second a move.');
