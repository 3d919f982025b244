import { dirname, relative } from 'node:path';
import { writeFiles } from '../files/output.ts';
import type { Procedure } from '../procedures/procedure.ts';
import { replayPath } from '../procedures/regress/files.ts';
import { SUITE, type SuiteOptions, type SuiteResult } from '../procedures/regress/regress.ts';
import { renderJunit } from '../text/suite/junit.ts';
import { renderSummary, type SuiteReport } from '../text/suite/text.ts';

async function* filesOf(report: SuiteReport): AsyncGenerator<[string, string]> {
  const { checks, junit, markdown } = report;
  for (const { replay, record, fork } of checks.flatMap(({ failures }) => failures)) {
    const { replayHtml } = await import('./replay/html.ts');
    yield [replay, await replayHtml(record, { ply: fork && fork.ply + 1 })];
  }
  yield [junit, renderJunit(report)];
  yield [markdown, `${renderSummary(report, (replay) => relative(dirname(markdown), replay))}\n`];
}

async function writeSuiteFiles(result: SuiteResult): Promise<SuiteReport> {
  const checks = result.checks.map((check, checkAt) => ({
    ...check,
    failures: check.failures.map((failure, at) => ({ ...failure, replay: replayPath(result.out, checkAt, at) })),
  }));
  const report = { ...result, checks };
  await writeFiles(filesOf(report));
  return report;
}

/** A suite that also writes its summaries and a replay of each failure, after a stop too. */
export const REPORTED_SUITE: Procedure<SuiteOptions, SuiteReport> = {
  ...SUITE,
  start: (options) => SUITE.start(options).then(writeSuiteFiles),
  finish: (session, run, options) => SUITE.finish(session, run, options).then(writeSuiteFiles),
};
