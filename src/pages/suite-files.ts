import { existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { writeText } from '../files/files.ts';
import type { SuiteResult } from '../procedures/regress/regress.ts';
import { renderJunit } from '../text/suite/junit.ts';
import { renderSummary, type SuiteReport } from '../text/suite/text.ts';

const REPLAY_FILE = /^failure-\d+-\d+\.html$/;

/** Writes the summaries and a replay of each failure, in place of those of an earlier run. */
export async function writeSuiteFiles(result: SuiteResult): Promise<SuiteReport> {
  const { out, junit, markdown } = result;
  const checks = result.checks.map((check, checkAt) => ({
    ...check,
    failures: check.failures.map((failure, at) => ({
      ...failure,
      replay: join(out, `failure-${checkAt + 1}-${at + 1}.html`),
    })),
  }));
  for (const name of existsSync(out) ? readdirSync(out) : []) if (REPLAY_FILE.test(name)) rmSync(join(out, name));
  for (const { replay, record } of checks.flatMap(({ failures }) => failures)) {
    const { replayHtml } = await import('./replay/html.ts');
    writeText(replay, await replayHtml(record));
  }
  const report = { ...result, checks };
  writeText(junit, renderJunit(report));
  writeText(markdown, `${renderSummary(report, (replay) => relative(dirname(markdown), replay))}\n`);
  return report;
}
