import { writeOpponents } from '../../authoring/opponents/write.ts';
import { GUARD_OPTIONS } from '../../options/table.ts';
import { printableLines } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS, POOL_FLAGS } from '../flags.ts';
import { printResult, warn } from '../output.ts';

export default defineCommand({
  argument: ['[bots...]', 'modules, built-in bots, or a ladder that "arena calibrate" wrote'],
  flags: {
    out: { kind: 'text', value: 'file', help: 'the module to write; its types go beside it', default: 'opponents.js' },
    ...JSON_FLAGS,
    memory: GUARD_OPTIONS.memory,
    watchdog: GUARD_OPTIONS.watchdog,
    ...POOL_FLAGS,
  },
  examples: ['arena bundle level1 level4 level7 --out opponents.js', 'arena bundle results/ladder.json'],
  async action(flags, specs: string[]) {
    const written = await writeOpponents({ ...flags, bots: specs, onNews: warn });
    const { out, types, bots, bytes } = written;
    const text = `Wrote ${out} (${Math.ceil(bytes / 1000)} kB) and ${types}, with: ${bots.join(', ')}`;
    printResult(flags, written, () => printableLines(text));
  },
});
