import { levelBot } from './lib/levels.ts';

export default levelBot(6, 'Overlooks some moves, and thinks a little ahead.');
