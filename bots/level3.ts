import { levelBot } from './lib/levels.ts';

export default levelBot(3, 'Sees a handful of moves.');
