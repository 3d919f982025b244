import { InvalidArgumentError, type Command } from 'commander';
import { parseShare } from '../../base/numerals.ts';
import { runCalibration } from '../../procedures/calibrate/calibrate.ts';
import { DEFAULT_CALIBRATION, type CalibrateOptions } from '../../procedures/calibrate/plan.ts';
import { addConfigFlag, withConfig } from '../config.ts';
import { addExamples, addOutputFlags, addPlayFlags, list, number, type OutputFlags } from '../flags.ts';
import { printCalibration } from '../procedure-results.ts';
import { withProgress } from '../playing.ts';
import { repeatable } from '../repeats.ts';

function share(text: string): number {
  const value = parseShare(text);
  if (value === undefined) throw new InvalidArgumentError('It must be a score, such as 40% or 0.4.');
  return value;
}

const numbers = repeatable<readonly number[]>((text, earlier = []) => [...earlier, ...list(text).map(number)]);

export default function calibrate(command: Command): void {
  const { levels, games, passes, out } = DEFAULT_CALIBRATION;
  command
    .usage('[options] <bot>')
    .argument('[bot...]', 'a bot with a strength parameter; with --check, a ladder from its weakest bot up')
    .option('--param <name>', 'the strength parameter, or limit.nodes (default: "strength", or the only number)')
    .option('--from <value>', 'its weakest setting (default: its min)', number)
    .option('--to <value>', 'its strongest setting (default: its max)', number)
    .option('--levels <n>', `levels, equally far apart (default: ${levels})`, number)
    .option('--gaps <elo,...>', 'the gaps from the weakest setting up; a single one is repeated', numbers)
    .option('--target <score>', 'instead find the one setting that scores this, such as 40%', share)
    .option('--against <bot>', 'the opponent for --target')
    .option('--check', 'search nothing: check the steps between the given bots')
    .option('--min-step <elo>', "what each step's 95% interval must lie above (default: 0)", number)
    .option('--games <n>', 'games for each step of the check; a trial of the search gets half', number, games)
    .option('--top-games <n>', 'the same at the strong end, where games cost most (default: as many)', number)
    .option('--passes <n>', `how often the search refines its settings (default: ${passes})`, number)
    .option('--out <file>', `where the result goes as JSON (default for a new ladder: ${out})`);
  addConfigFlag(command);
  addOutputFlags(command);
  addPlayFlags(command);
  command.addHelpText('after', '\nExit status: 0 confirmed, 1 out of reach or refuted, 3 inconclusive.');
  addExamples(
    command,
    'arena calibrate leveled --to 50 --levels 4 --games 200',
    'arena calibrate leveled --to 60 --target 40% --against greedy',
    'arena calibrate --check level1 level2 level3 --players 4',
  );
  command.action((bots: string[]) =>
    withConfig<CalibrateOptions & OutputFlags>(command, bots, (options) =>
      withProgress(options, async (hooks) => printCalibration(await runCalibration({ ...options, ...hooks }), options)),
    ),
  );
}
