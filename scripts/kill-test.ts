import { parseArgs } from 'node:util';
import { Rng } from '../src/games/rng.ts';
import { killRuns } from './kill-test/runs.ts';
import { killUpkeep } from './kill-test/upkeep.ts';
import { scratchFolder } from './lib/arena.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: 'string', default: '50' }, seed: { type: 'string', default: '1' } },
});
for (const [name, test] of Object.entries({ runs: killRuns, upkeep: killUpkeep })) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  if (!(await test(scratchFolder(), Number(values.kills), new Rng(Number(values.seed))))) process.exitCode = 1;
}
