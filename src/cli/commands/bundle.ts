import { writeOpponents } from '../../authoring/opponents/write.ts';
import { describePool } from '../../games/index.ts';
import { GUARD_OPTIONS } from '../../options/table.ts';
import { printableLines } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS, POOL_FLAGS } from '../flags.ts';
import { printResult, warn } from '../output.ts';

export default defineCommand({
  argument: ['[bots...]', 'modules, built-in bots, or a ladder that "arena calibrate" wrote'],
  flags: {
    out: { kind: 'text', value: 'file', help: 'the module to write; its types go beside it', default: 'opponents.js' },
    nearest: { kind: 'switch', help: 'under rules that a ladder was not calibrated for, play its nearest levels' },
    ...JSON_FLAGS,
    memory: GUARD_OPTIONS.memory,
    watchdog: GUARD_OPTIONS.watchdog,
    ...POOL_FLAGS,
  },
  examples: ['arena bundle level1 level4 level7 --out opponents.js', 'arena bundle results/ladder.json'],
  async action(flags, specs: string[]) {
    const written = await writeOpponents({ ...flags, bots: specs, onNews: warn });
    const { out, types, bots, calibrated, bytes } = written;
    const rules =
      calibrated.length > 0 ? `\nThe levels are calibrated for: ${calibrated.map(describePool).join('; ')}` : '';
    const text = `Wrote ${out} (${Math.ceil(bytes / 1000)} kB) and ${types}, with: ${bots.join(', ')}${rules}`;
    printResult(flags, written, () => printableLines(text));
  },
});
