// `npm start` plays a short tournament of each game. `npm start -- ARGS` runs `arena ARGS` instead.
import { spawnSync } from 'node:child_process';

// The levels bridge the gaps, over which one side would take every point and leave only bounds.
const bots = ['random', 'greedy', 'level1', 'level3', 'level5', 'alphabeta:depth=2', 'mcts:playouts=20'];
const tournaments = ['duel', 'trigony'].map((game) => ['run', ...bots, '--game', game, '--games', '4200']);
const given = process.argv.slice(2);

for (const args of given.length > 0 ? [given] : tournaments) {
  if (given.length === 0) console.error(`\n$ npx arena ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 130);
}
if (given.length === 0) {
  console.error('\nIn Trigony even random beats greedy, which takes points early and leaves the board to its rival.');
  console.error('Watch these games, or play yourself: npx arena serve');
}
