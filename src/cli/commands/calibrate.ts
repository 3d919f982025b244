import { CALIBRATION } from '../../procedures/calibrate/calibrate.ts';
import { CALIBRATE_OPTIONS } from '../../procedures/calibrate/plan.ts';
import { CALIBRATION_PRESENTATION } from '../../text/calibration.ts';
import { CONFIG_FLAG, withConfig } from '../config.ts';
import { defineCommand } from '../define.ts';
import { OUTPUT_FLAGS, PLAY_FLAGS, POOLS_FLAGS } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default defineCommand({
  usage: '[options] <bot>',
  argument: ['[bot...]', 'a bot with a strength parameter; with --check, a ladder from its weakest bot up'],
  flags: { ...CALIBRATE_OPTIONS, ...CONFIG_FLAG, ...OUTPUT_FLAGS, ...PLAY_FLAGS, ...POOLS_FLAGS },
  remark: 'Exit status: 0 confirmed, 1 out of reach or refuted, 3 inconclusive.',
  examples: [
    'arena calibrate leveled --to 50 --names easy,medium,hard,expert --games 200',
    'arena calibrate leveled --to 60 --target 40% --against greedy',
    'arena calibrate leveled --to 30 --levels 3 --game duel/trigony --players 2/3 --games 100',
    'arena calibrate --check level1 level2 level3 --players 4',
  ],
  action: (flags, bots: string[], command) =>
    withConfig(flags, bots, command, (options) => playAndPresent(CALIBRATION, CALIBRATION_PRESENTATION, options)),
});
