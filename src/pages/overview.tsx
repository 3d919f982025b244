import { counted } from '../base/numerals.ts';
import { latestLeagues, standingsOf } from '../procedures/league/standings.ts';
import { ratePools } from '../store/ratings.ts';
import { listRuns } from '../store/runs.ts';
import { Panel } from './chart.tsx';
import type { Report } from './report.ts';
import { RunTable } from './runs/list.tsx';
import { LeagueSection, listedPools, PoolSection } from './sections/pool.tsx';
import { Progress } from './sections/progress.tsx';
import { REPORT_LINK, RUNS_LINK } from './site.ts';
import { textPage } from './text-page.tsx';

const LATEST_RUNS = 5;

export function overviewPage(report: Report): string {
  const { db, filter, anchors, surroundings } = report;
  const runs = listRuns(db, filter);
  const games = runs.reduce((sum, run) => sum + run.played, 0);
  const pools = listedPools(db, filter);
  const latest = runs.filter(({ parent }) => parent === null).slice(-LATEST_RUNS);
  return textPage(
    surroundings,
    REPORT_LINK.label,
    <>
      <p class="muted">
        {counted(games, 'game')} from <a href={RUNS_LINK.href}>{counted(runs.length, 'run')}</a>.
      </p>
      <Progress db={db} runs={runs} />
      {latest.length > 0 && (
        <Panel title="Latest runs">
          <RunTable report={report} runs={latest.toReversed()} />
        </Panel>
      )}
      {latestLeagues(db, runs).map((run) => (
        <LeagueSection key={run.id} league={standingsOf(db, run)} />
      ))}
      {ratePools(db, pools, anchors).map((ratings, at) => (
        <PoolSection key={at} report={report} pool={pools[at]} ratings={ratings} />
      ))}
    </>,
  );
}
