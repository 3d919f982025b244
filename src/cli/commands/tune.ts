import type { Command } from 'commander';
import { DEFAULT_TUNING, runTuning, type TuneOptions } from '../../procedures/tune/tune.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addOutputFlags, addPlayFlags, list, number, type OutputFlags } from '../flags.ts';
import { printTuning } from '../procedure-results.ts';
import { withProgress } from '../playing.ts';

export default function tune(command: Command): void {
  command
    .usage('[options] <bot>')
    .argument('[bot...]', 'the values that its spec states are where the tuning starts')
    .option('--params <name,...>', 'the parameters to tune (default: all that are numbers)', list)
    .option('--games <n>', 'games of self-play', number, DEFAULT_TUNING.games)
    .option('--test-games <n>', 'the most games of the final test (default: as many again)', number)
    .option(
      '--perturbation <share>',
      "how far a trial strays, of a parameter's range",
      number,
      DEFAULT_TUNING.perturbation,
    )
    .option(
      '--rate <share>',
      'the last step for a win, of the perturbation (default: 1 over the root of the rounds)',
      number,
    );
  addConfigFlag(command);
  addOutputFlags(command);
  addPlayFlags(command);
  addExamples(command, 'arena tune ./my-bot.ts', 'arena tune mcts --params duelExploration --nodes 200 --games 1000');
  command.action((bots: string[]) =>
    withConfig<TuneOptions & OutputFlags>(command, bots, (options) =>
      withProgress(options, async (hooks) => printTuning(await runTuning({ ...options, ...hooks }), options)),
    ),
  );
}
