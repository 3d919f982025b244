import { levelBot } from './lib/levels.ts';

export default levelBot(10, "The levels' full search, for up to about a second a move.");
