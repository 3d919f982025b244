import { parseArgs } from 'node:util';
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { SESSION_OPTIONS } from '../../options/table.ts';
import { REPORTED_SUITE } from '../../pages/suite-files.ts';
import { clearSuiteFiles } from '../../procedures/regress/files.ts';
import { SUITE_OPTIONS } from '../../procedures/regress/regress.ts';
import { SUITE_PRESENTATION } from '../../text/suite/text.ts';
import { defineCommand } from '../define.ts';
import { changed, GUARD_FLAGS, OUTPUT_FLAGS, POOLS_FLAGS } from '../flags.ts';
import { playAndPresent, VERDICT_REMARK } from '../playing.ts';

/** Commander stops reading at a bad flag, so the places are picked out of the words here. */
function clearAfterBadFlag(args: string[]): void {
  const place = { type: 'string' } as const;
  const { values } = parseArgs({ args, strict: false, options: { out: place, junit: place, markdown: place } });
  clearSuiteFiles(Object.fromEntries(Object.entries(values).filter(([, value]) => typeof value === 'string')));
}

export default defineCommand({
  argument: ['[suite]', `a YAML file of checks (default: ${DEFAULT_SUITE.suite})`],
  flags: {
    ...SUITE_OPTIONS,
    ...OUTPUT_FLAGS,
    ...SESSION_OPTIONS,
    ...changed(POOLS_FLAGS, { usual: "the suite's" }),
    ...GUARD_FLAGS,
  },
  remark: VERDICT_REMARK,
  examples: ['arena regress', 'arena regress --players 2/3/4', 'arena regress regress.yaml --only golden --update'],
  action: (flags, suite?: string) => playAndPresent(REPORTED_SUITE, SUITE_PRESENTATION, { ...flags, suite }),
  onBadUsage: clearAfterBadFlag,
});
