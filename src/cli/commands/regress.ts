import type { Command } from 'commander';
import { DEFAULT_SUITE, SUITE_OPTIONS } from '../../procedures/option-table.ts';
import { runSuite, type SuiteOptions } from '../../procedures/regress/regress.ts';
import { SESSION_OPTIONS } from '../../tournament/option-table.ts';
import { addExamples, addGuardFlags, addOutputFlags, addFlags, type OutputFlags } from '../flags.ts';
import { printSuite } from '../procedure-results.ts';
import { withProgress } from '../playing.ts';

export default function regress(command: Command): void {
  command.argument('[suite]', 'a YAML file of checks', DEFAULT_SUITE.suite);
  addFlags(command, SUITE_OPTIONS);
  addOutputFlags(command);
  addFlags(command, SESSION_OPTIONS);
  addGuardFlags(command);
  command.addHelpText('after', '\nExit status: 0 pass, 1 fail, 3 inconclusive.');
  addExamples(command, 'arena regress', 'arena regress regress.yaml --only golden --update');
  command.action((suite: string, flags: SuiteOptions & OutputFlags) =>
    withProgress(flags, async (hooks) => printSuite(await runSuite({ ...flags, ...hooks, suite }), flags)),
  );
}
