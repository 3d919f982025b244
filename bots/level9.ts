import { levelBot } from './lib/levels.ts';

export default levelBot(9, 'Sees every move, and searches well.');
