import type { JSX } from 'preact';
import { counted } from '../../base/numerals.ts';
import { listRuns, type Run } from '../../store/runs.ts';
import { listed, RUN_COLUMNS, runRow } from '../../text/runs.ts';
import type { Report } from '../report.ts';
import { runFile, RUNS_LINK } from '../site.ts';
import { Table } from '../table.tsx';
import { emptyPage, textPage } from '../text-page.tsx';

const MOST_ROWS = 500;
/** For each column, its classes. A phone has no room for the extra ones. */
const KINDS = [undefined, 'extra', undefined, 'name extra', 'name', 'extra', 'name'];
const COLUMNS = RUN_COLUMNS.map(({ title }, at) => ({ title, kind: KINDS[at] }));

/** A step counts as a run only where its procedure is not among them. */
export function withoutSteps(runs: readonly Run[]): Run[] {
  const ids = new Set(runs.map(({ id }) => id));
  return runs.filter(({ parent }) => parent === null || !ids.has(parent));
}

/** The rows of `arena runs`, each linked to its page. */
export function RunTable({ report, runs }: { report: Report; runs: readonly Run[] }): JSX.Element {
  const rows = listed(report.db, runs.slice(0, MOST_ROWS), report.presentationOf).map((run) => {
    const [id, ...cells] = runRow(run);
    const status = <span class={run.status === 'running' ? 'ongoing' : run.outcome?.tone}>{cells.pop()}</span>;
    return { key: run.id, cells: [report.hasPage(run.id) ? <a href={runFile(run.id)}>{id}</a> : id, ...cells, status] };
  });
  return <Table label="Runs" kind="runs" columns={COLUMNS} rows={rows} />;
}

export function runListPage(report: Report): string {
  const runs = withoutSteps(listRuns(report.db, report.filter));
  if (runs.length === 0) return emptyPage(report.surroundings, RUNS_LINK.label);
  const rest = runs.length > MOST_ROWS ? ` The latest ${MOST_ROWS} are listed here, and "arena runs" lists all.` : '';
  return textPage(
    report.surroundings,
    RUNS_LINK.label,
    <div class="card panel">
      <p class="muted">
        {counted(runs.length, 'run')}, the newest first. A run's page shows its steps.{rest}
      </p>
      <RunTable report={report} runs={runs.toReversed()} />
    </div>,
  );
}
