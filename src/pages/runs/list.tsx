import type { JSX } from 'preact';
import { counted } from '../../base/numerals.ts';
import { judged } from '../../procedures/verdicts.ts';
import { listRuns, type Run } from '../../store/runs.ts';
import { RUN_COLUMNS, runRow } from '../../text/runs.ts';
import { Table } from '../chart.tsx';
import type { Report } from '../report.ts';
import { runFile, RUNS_LINK } from '../site.ts';
import { textPage } from '../text-page.tsx';

const MOST_ROWS = 500;
/** For each column, its classes. A phone has no room for the extra ones. */
const KINDS = [undefined, 'extra', undefined, 'name extra', 'name', 'extra', 'name'];

/** The rows of `arena runs`, each linked to its page. */
export function RunTable({ report, runs }: { report: Report; runs: readonly Run[] }): JSX.Element {
  return (
    <Table label="Runs" kind="runs" columns={RUN_COLUMNS.map(({ title }, at) => ({ title, kind: KINDS[at] }))}>
      {judged(report.db, runs.slice(0, MOST_ROWS)).map((run) => (
        <tr key={run.id} id={`run-${run.id}`}>
          {runRow(run).map((cell, at) => (
            <td key={at} class={KINDS[at]}>
              {at === 0 && report.hasPage(run.id) ? <a href={runFile(run.id)}>{cell}</a> : cell}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function runListPage(report: Report): string {
  const runs = listRuns(report.db, report.filter).filter(({ parent }) => parent === null);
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
