import { counted } from '../base/numerals.ts';
import { ratePools } from '../store/ratings.ts';
import { listRuns, oldestFirst, type Run } from '../store/runs.ts';
import { Panel } from './chart.tsx';
import type { Report } from './report.ts';
import { findingOf } from './runs/findings.tsx';
import { RunTable, withoutSteps } from './runs/list.tsx';
import { listedPools, PoolSection } from './sections/pool.tsx';
import { Progress } from './sections/progress.tsx';
import { REPORT_LINK, RUNS_LINK } from './site.ts';
import { emptyPage, textPage } from './text-page.tsx';

const LATEST_RUNS = 5;

function latestBySubject({ db, presentationOf }: Report, runs: readonly Run[]): Run[] {
  const latest = new Map<string, Run>();
  for (const run of oldestFirst(runs).filter(({ parent }) => parent === null)) {
    const subject = presentationOf(run.kind)?.subjectOf?.(db, run);
    if (subject !== undefined) latest.set(run.kind + subject, run);
  }
  return [...latest.values()];
}

export function overviewPage(report: Report): string {
  const { db, filter, anchors, surroundings } = report;
  const runs = listRuns(db, filter);
  if (runs.length === 0) return emptyPage(surroundings, REPORT_LINK.label);
  const games = runs.reduce((sum, run) => sum + run.played, 0);
  const pools = listedPools(db, filter);
  const whole = withoutSteps(runs);
  return textPage(
    surroundings,
    REPORT_LINK.label,
    <>
      <p class="muted">
        {counted(games, 'game')} from <a href={RUNS_LINK.href}>{counted(whole.length, 'run')}</a>.
      </p>
      <Progress report={report} runs={runs} />
      <Panel title="Latest runs">
        <RunTable report={report} runs={whole.slice(-LATEST_RUNS).toReversed()} />
      </Panel>
      {latestBySubject(report, runs).map((run) => findingOf(report, run))}
      {ratePools(db, pools, anchors).map((ratings, at) => (
        <PoolSection key={at} report={report} pool={pools[at]} ratings={ratings} />
      ))}
    </>,
  );
}
