import { levelBot } from './lib/levels.ts';

export default levelBot(2, 'Sees about three moves.');
