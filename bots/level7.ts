import { levelBot } from './lib/levels.ts';

export default levelBot(7, 'Seldom overlooks a good move.');
