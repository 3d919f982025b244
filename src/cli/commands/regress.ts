import { parseArgs } from 'node:util';
import type { Command } from 'commander';
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { SESSION_OPTIONS } from '../../options/table.ts';
import { REPORTED_SUITE } from '../../pages/suite-files.ts';
import { clearSuiteFiles } from '../../procedures/regress/files.ts';
import { SUITE_OPTIONS, type SuiteOptions } from '../../procedures/regress/regress.ts';
import { SUITE_PRESENTATION } from '../../text/suite/text.ts';
import { addExamples, addGuardFlags, addOutputFlags, addFlags, type OutputFlags } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

/** Commander stops reading at a bad flag, so the places are picked out of the words here. */
function clearAfterBadFlag(args: string[]): void {
  const place = { type: 'string' } as const;
  const { values } = parseArgs({ args, strict: false, options: { out: place, junit: place, markdown: place } });
  clearSuiteFiles(Object.fromEntries(Object.entries(values).filter(([, value]) => typeof value === 'string')));
}

export default function regress(command: Command): void {
  command.argument('[suite]', 'a YAML file of checks', DEFAULT_SUITE.suite);
  addFlags(command, SUITE_OPTIONS);
  addOutputFlags(command);
  addFlags(command, SESSION_OPTIONS);
  addGuardFlags(command);
  command.addHelpText('after', '\nExit status: 0 pass, 1 fail, 3 inconclusive.');
  addExamples(command, 'arena regress', 'arena regress regress.yaml --only golden --update');
  command.exitOverride((error) => {
    if (error.exitCode !== 0) clearAfterBadFlag(command.parent!.args);
    throw error;
  });
  command.action((suite: string, flags: SuiteOptions & OutputFlags) =>
    playAndPresent(REPORTED_SUITE, SUITE_PRESENTATION, { ...flags, suite }),
  );
}
