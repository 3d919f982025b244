import type { Command } from 'commander';
import { CALIBRATION } from '../../procedures/calibrate/calibrate.ts';
import { CALIBRATE_OPTIONS, type CalibrateOptions } from '../../procedures/calibrate/plan.ts';
import { CALIBRATION_PRESENTATION } from '../../text/calibration.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default function calibrate(command: Command): void {
  command
    .usage('[options] <bot>')
    .argument('[bot...]', 'a bot with a strength parameter; with --check, a ladder from its weakest bot up');
  addFlags(command, CALIBRATE_OPTIONS);
  addConfigFlag(command);
  addOutputFlags(command);
  addPlayFlags(command);
  command.addHelpText('after', '\nExit status: 0 confirmed, 1 out of reach or refuted, 3 inconclusive.');
  addExamples(
    command,
    'arena calibrate leveled --to 50 --names easy,medium,hard,expert --games 200',
    'arena calibrate leveled --to 60 --target 40% --against greedy',
    'arena calibrate --check level1 level2 level3 --players 4',
  );
  command.action((bots: string[]) =>
    withConfig<CalibrateOptions & OutputFlags>(command, bots, (options) =>
      playAndPresent(CALIBRATION, CALIBRATION_PRESENTATION, options),
    ),
  );
}
