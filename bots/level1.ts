import { levelBot } from './lib/levels.ts';

export default levelBot(1, 'A beginner: picks the better of two moves that it happens to see.');
