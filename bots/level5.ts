import { levelBot } from './lib/levels.ts';

export default levelBot(5, 'Overlooks many moves, and hardly thinks ahead.');
