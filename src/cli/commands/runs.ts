import type { Command } from 'commander';
import { signed } from '../../base/numerals.ts';
import { describeConditions } from '../../match/settings.ts';
import { judgedRuns, type JudgedRun } from '../../procedures/verdicts.ts';
import { withDatabase } from '../../store/database.ts';
import { columnsOf, renderTable, type Cell } from '../../text/table.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addExamples, addOutputFlags, type OutputFlags } from '../flags.ts';
import { print, printJson } from '../output.ts';

const SHOWN_BOTS = 6;
const COLUMNS = [
  { title: 'Run', align: 'right' },
  { title: 'Started (UTC)' },
  { title: 'Kind' },
  { title: 'Game' },
  { title: 'Bots' },
  { title: 'Games', align: 'right' },
  { title: 'Status' },
] as const;

const CSV_COLUMNS = columnsOf(['Parent', 'Verdict', 'Elo']);

/** A terminal has no room for more columns, so there a verdict stands for "finished", and a step has no date. */
function rowOf(run: JudgedRun, isCsv: boolean): Cell[] {
  const { id, parent, kind, games, status, verdict = null, elo = null } = run;
  const labels = run.bots.slice(0, SHOWN_BOTS).map(({ label }) => label);
  if (run.bots.length > SHOWN_BOTS) labels.push(`and ${run.bots.length - SHOWN_BOTS} more`);
  const started = run.created.slice(0, 16).replace('T', ' ');
  const middle = [kind, describeConditions(run), labels.join(', '), games];
  if (isCsv) return [id, started, ...middle, status, parent, verdict, elo];
  const finding = [(status === 'finished' && verdict) || status, ...(elo === null ? [] : [`${signed(elo, 0)} Elo`])];
  return [id, parent === null ? started : `step of ${parent}`, ...middle, finding.join(', ')];
}

export default function runs(command: Command): void {
  addOutputFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena runs', 'arena runs --run 1 --json');
  command.action(async (flags: OutputFlags & RunFilterFlags) => {
    const listed = await withDatabase(flags.db, (db) => judgedRuns(db, runFilterFrom(flags)));
    if (flags.json) printJson({ runs: listed });
    else
      print(
        renderTable(
          flags.output === 'csv' ? [...COLUMNS, ...CSV_COLUMNS] : COLUMNS,
          listed.map((run) => rowOf(run, flags.output === 'csv')),
          flags.output,
        ),
      );
  });
}
