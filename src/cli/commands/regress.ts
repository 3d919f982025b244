import type { Command } from 'commander';
import { DEFAULT_SEED } from '../../procedures/regress/plan.ts';
import { DEFAULT_SUITE, runSuite, type SuiteOptions } from '../../procedures/regress/regress.ts';
import { SESSION_OPTIONS } from '../../tournament/option-table.ts';
import { addExamples, addGuardFlags, addOutputFlags, addSeedFlag, addFlags, each, type OutputFlags } from '../flags.ts';
import { printSuite } from '../procedure-results.ts';
import { withProgress } from '../playing.ts';

export default function regress(command: Command): void {
  command
    .argument('[suite]', 'a YAML file of checks', DEFAULT_SUITE.suite)
    .option('--bot <spec>', 'check this bot in place of the ones that the suite names')
    .option('--only <check>', 'run the checks of this name or kind; may be repeated', each)
    .option('--update', 'record the golden games again')
    .option('--out <dir>', 'for a replay of each failure, junit.xml and summary.md', DEFAULT_SUITE.out)
    .option('--junit <file>', 'another place for the JUnit XML')
    .option('--markdown <file>', 'another place for the Markdown summary');
  addOutputFlags(command);
  addSeedFlag(command, `the suite's, or ${DEFAULT_SEED}`);
  addFlags(command, SESSION_OPTIONS);
  addGuardFlags(command);
  command.addHelpText('after', '\nExit status: 0 pass, 1 fail, 3 inconclusive.');
  addExamples(command, 'arena regress', 'arena regress regress.yaml --only golden --update');
  command.action((suite: string, flags: SuiteOptions & OutputFlags) =>
    withProgress(flags, async (hooks) => printSuite(await runSuite({ ...flags, ...hooks, suite }), flags)),
  );
}
