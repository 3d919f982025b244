import { InvalidArgumentError, type Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { SPRT, SPRT_OPTIONS, sprtSettingsFrom, type SprtOptions } from '../../procedures/sprt.ts';
import { sprtOfCounts } from '../../stats/sprt.ts';
import { renderSprt, SPRT_PRESENTATION } from '../../text/sprt.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addFlags, addJsonFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { print, printJson } from '../output.ts';
import { EXIT_OF_VERDICT, playAndPresent } from '../playing.ts';

type Flags = SprtOptions & OutputFlags & { readonly counts?: readonly number[] };

function counts(text: string): number[] {
  const words = text
    .replace(/^\s*\[|\]\s*$/g, '')
    .trim()
    .split(/\s*[,;\s]\s*/);
  if (words.every((word) => /^\d+$/.test(word))) return words.map(Number);
  throw new InvalidArgumentError('Give whole numbers from the worst round to the best, such as 3,10,20,14,5.');
}

function printCounts(given: readonly number[], flags: Flags): void {
  if (flags.bots.length > 0) throw new InputError('--counts only computes, so it takes no bots.');
  const settings = sprtSettingsFrom(flags);
  const status = sprtOfCounts(given, settings, flags.players);
  if (flags.json) printJson({ ...status, ...settings });
  else print(renderSprt(status, settings));
  process.exitCode = EXIT_OF_VERDICT[status.verdict];
}

export default function sprt(command: Command): void {
  command
    .usage('[options] <candidate> <baseline>')
    .argument('[bots...]', 'the candidate, then the baseline, which takes all other seats');
  addFlags(command, SPRT_OPTIONS);
  command.option('--counts <list>', 'play nothing: judge these counts of rounds, worst score first', counts);
  addConfigFlag(command);
  addJsonFlags(command);
  addPlayFlags(command);
  command.addHelpText('after', '\nExit status: 0 pass, 1 fail, 3 inconclusive.');
  addExamples(command, 'arena sprt alphabeta:depth=2 greedy', 'arena sprt --counts 3,10,20,14,5');
  command.action((bots: string[]) =>
    withConfig<Flags>(command, bots, async (flags) => {
      if (flags.counts) printCounts(flags.counts, flags);
      else await playAndPresent(SPRT, SPRT_PRESENTATION, flags);
    }),
  );
}
