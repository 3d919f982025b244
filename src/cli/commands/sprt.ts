import { InvalidArgumentError } from 'commander';
import { InputError } from '../../base/errors.ts';
import { singleRules } from '../../options/pool.ts';
import { SPRT, SPRT_OPTIONS, sprtSettingsFrom, type SprtOptions } from '../../procedures/sprt.ts';
import { sprtOfCounts } from '../../stats/sprt.ts';
import { renderSprt, SPRT_PRESENTATION } from '../../text/sprt.ts';
import { CONFIG_FLAG, withConfig } from '../config.ts';
import { defineCommand, type FlagTable } from '../define.ts';
import { JSON_FLAGS, PLAY_FLAGS } from '../flags.ts';
import { printResult } from '../output.ts';
import { EXIT_OF_VERDICT, playAndPresent, VERDICT_REMARK } from '../playing.ts';

function counts(text: string): number[] {
  const words = text
    .replace(/^\s*\[|\]\s*$/g, '')
    .trim()
    .split(/\s*[,;\s]\s*/);
  if (words.every((word) => /^\d+$/.test(word))) return words.map(Number);
  throw new InvalidArgumentError('Give whole numbers from the worst round to the best, such as 3,10,20,14,5.');
}

const COUNTS_FLAG = {
  counts: {
    kind: 'numbers',
    value: 'list',
    help: 'play nothing: judge these counts of rounds, worst score first',
    refine: (option) => option.argParser(counts),
  },
} as const satisfies FlagTable;

function printCounts(given: readonly number[], flags: SprtOptions & { readonly json?: boolean }): void {
  if (flags.bots.length > 0) throw new InputError('--counts only computes, so it takes no bots.');
  const settings = sprtSettingsFrom(flags);
  const status = sprtOfCounts(given, settings, singleRules(flags).players);
  printResult(flags, { ...status, ...settings }, () => renderSprt(status, settings));
  process.exitCode = EXIT_OF_VERDICT[status.verdict];
}

export default defineCommand({
  usage: '[options] <candidate> <baseline>',
  argument: ['[bots...]', 'the candidate, then the baseline, which takes all other seats'],
  flags: { ...SPRT_OPTIONS, ...COUNTS_FLAG, ...CONFIG_FLAG, ...JSON_FLAGS, ...PLAY_FLAGS },
  remark: VERDICT_REMARK,
  examples: ['arena sprt alphabeta:depth=2 greedy', 'arena sprt --counts 3,10,20,14,5'],
  action: (flags, bots: string[], command) =>
    withConfig(flags, bots, command, async (options) => {
      if (options.counts) printCounts(options.counts, options);
      else await playAndPresent(SPRT, SPRT_PRESENTATION, { ...options, output: 'table' });
    }),
});
