// Where a suite's results go.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DEFAULT_SUITE } from '../../base/defaults.ts';
import { isFolder } from '../../files/files.ts';
import { checkWritable, removeOutput } from '../../files/output.ts';

export interface SuiteFiles {
  readonly out: string;
  readonly junit: string;
  readonly markdown: string;
}

const REPLAY_FILE = /^failure-\d+-\d+\.html$/;

/** Both numbers count from 0. */
export function replayPath(out: string, check: number, failure: number): string {
  return join(out, `failure-${check + 1}-${failure + 1}.html`);
}

/**
 * Removes the results of an earlier run, and returns their places in full. This comes before all that can fail, so that
 * no error and no kill leaves an earlier pass to be taken for this run's.
 */
export function clearSuiteFiles(given: Partial<SuiteFiles>): SuiteFiles {
  const { out = DEFAULT_SUITE.out } = given;
  const { junit = join(out, 'junit.xml'), markdown = join(out, 'summary.md') } = given;
  try {
    removeOutput(junit);
  } finally {
    removeOutput(markdown);
  }
  checkWritable(replayPath(out, 0, 0));
  for (const name of isFolder(out) ? readdirSync(out) : []) if (REPLAY_FILE.test(name)) removeOutput(join(out, name));
  return { out: resolve(out), junit: resolve(junit), markdown: resolve(markdown) };
}
