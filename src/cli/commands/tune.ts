import type { Command } from 'commander';
import { TUNE_OPTIONS, TUNING, type TuneOptions } from '../../procedures/tune/tune.ts';
import { TUNING_PRESENTATION } from '../../text/tuning.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default function tune(command: Command): void {
  command.usage('[options] <bot>').argument('[bot...]', 'the values that its spec states are where the tuning starts');
  addFlags(command, TUNE_OPTIONS);
  addConfigFlag(command);
  addOutputFlags(command);
  addPlayFlags(command);
  addExamples(command, 'arena tune ./my-bot.ts', 'arena tune mcts --params duelExploration --nodes 200 --games 1000');
  command.action((bots: string[]) =>
    withConfig<TuneOptions & OutputFlags>(command, bots, (options) =>
      playAndPresent(TUNING, TUNING_PRESENTATION, options),
    ),
  );
}
