import { TUNE_OPTIONS, TUNING } from '../../procedures/tune/tune.ts';
import { TUNING_PRESENTATION } from '../../text/tuning.ts';
import { CONFIG_FLAG, withConfig } from '../config.ts';
import { defineCommand } from '../define.ts';
import { OUTPUT_FLAGS, PLAY_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default defineCommand({
  usage: '[options] <bot>',
  argument: ['[bot...]', 'the values that its spec states are where the tuning starts'],
  flags: { ...TUNE_OPTIONS, ...CONFIG_FLAG, ...OUTPUT_FLAGS, ...PLAY_FLAGS },
  examples: ['arena tune ./my-bot.ts', 'arena tune mcts --params duelExploration --nodes 200 --games 1000'],
  action: (flags, bots: string[], command) =>
    withConfig(flags, bots, command, (options) => playAndPresent(TUNING, TUNING_PRESENTATION, options)),
});
