import { levelBot } from './lib/levels.ts';

export default levelBot(4, 'Overlooks most moves.');
