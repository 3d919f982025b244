import type { Command } from 'commander';
import { DEFAULT_BUNDLE, writeOpponents, type BundleOptions } from '../../authoring/opponents/write.ts';
import { GUARD_OPTIONS } from '../../options/table.ts';
import { printableLines } from '../../text/terminal.ts';
import { addExamples, addFlags, addJsonFlags, addPoolFlags, type OutputFlags } from '../flags.ts';
import { print, printJson, warn } from '../output.ts';

export default function bundle(command: Command): void {
  command
    .argument('[bots...]', 'modules, built-in bots, or a ladder that "arena calibrate" wrote')
    .option('--out <file>', 'the module to write; its types go beside it', DEFAULT_BUNDLE);
  addJsonFlags(command);
  addFlags(command, { memory: GUARD_OPTIONS.memory, watchdog: GUARD_OPTIONS.watchdog });
  addPoolFlags(command);
  addExamples(command, 'arena bundle level1 level4 level7 --out opponents.js', 'arena bundle results/ladder.json');
  command.action(async (bots: string[], flags: BundleOptions & OutputFlags) => {
    const written = await writeOpponents({ ...flags, bots, onNews: warn });
    if (flags.json) return printJson(written);
    const { out, types, bytes } = written;
    return print(
      printableLines(`Wrote ${out} (${Math.ceil(bytes / 1000)} kB) and ${types}, with: ${written.bots.join(', ')}`),
    );
  });
}
