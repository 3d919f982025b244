import { signed } from '../base/numerals.ts';
import { describeConditions } from '../match/settings.ts';
import { judged, type JudgedRun } from '../procedures/verdicts.ts';
import type { Database } from '../store/database.ts';
import type { Run } from '../store/runs.ts';
import type { Outcome, Presentation } from './presentation.ts';
import { columnsOf, renderTable, type Cell, type OutputFormat } from './table.ts';

const SHOWN_BOTS = 6;
/** Past so many letters of names, a table shows fewer bots. */
const SHOWN_LETTERS = 80;
export const RUN_COLUMNS = columnsOf(
  ['Run', 'Started (UTC)', 'Kind', 'Game', 'Bots', 'Games', 'Status'],
  ['Started (UTC)', 'Kind', 'Game', 'Bots', 'Status'],
);
const CSV_COLUMNS = columnsOf(['Parent', 'Verdict', 'Elo']);

export type ListedRun = JudgedRun & { readonly outcome?: Outcome };

/** A finished run's outcome is its verdict, or else its procedure's word. */
export function listed(
  db: Database,
  runs: readonly Run[],
  presentationOf: (kind: string) => Presentation | undefined,
): ListedRun[] {
  return judged(db, runs).map((run, at) => {
    const { status, verdict, parent, kind } = run;
    if (status !== 'finished') return run;
    if (verdict) return { ...run, outcome: { word: verdict, tone: verdict } };
    return parent === null ? { ...run, outcome: presentationOf(kind)?.outcomeOf?.(db, runs[at]) } : run;
  });
}

/** To the minute, in UTC. */
export function describeStart({ created }: Pick<JudgedRun, 'created'>): string {
  return created.slice(0, 16).replace('T', ' ');
}

/** A terminal has no room for more columns, so there an outcome stands for "finished", and a step has no date. */
export function runRow(run: ListedRun, isCsv = false): Cell[] {
  const { id, parent, kind, games, status, verdict = null, elo = null } = run;
  const labels = run.bots.slice(0, SHOWN_BOTS).map(({ label }) => label);
  if (!isCsv) while (labels.length > 2 && labels.join('').length > SHOWN_LETTERS) labels.pop();
  if (run.bots.length > labels.length) labels.push(`and ${run.bots.length - labels.length} more`);
  const started = describeStart(run);
  const middle = [kind, describeConditions(run), labels.join(', '), isCsv ? games : run.gamesWithSteps];
  if (isCsv) return [id, started, ...middle, status, parent, verdict, elo];
  const finding = [run.outcome?.word ?? status, ...(elo === null ? [] : [`${signed(elo, 0)} Elo`])];
  return [id, parent === null ? started : `step of ${parent}`, ...middle, finding.join(', ')];
}

export function renderRuns(runs: readonly ListedRun[], format: OutputFormat): string {
  const isCsv = format === 'csv';
  return renderTable(
    isCsv ? [...RUN_COLUMNS, ...CSV_COLUMNS] : RUN_COLUMNS,
    runs.map((run) => runRow(run, isCsv)),
    format,
  );
}
