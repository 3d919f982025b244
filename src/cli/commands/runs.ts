import type { Command } from 'commander';
import { describeConditions } from '../../match/settings.ts';
import { withDatabase } from '../../store/database.ts';
import { describeRuns, type RunListing } from '../../store/listing.ts';
import { renderTable } from '../../text/table.ts';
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

function rowOf(run: RunListing): (string | number)[] {
  const labels = run.bots.slice(0, SHOWN_BOTS).map(({ label }) => label);
  if (run.bots.length > SHOWN_BOTS) labels.push(`and ${run.bots.length - SHOWN_BOTS} more`);
  return [
    run.id,
    run.created.slice(0, 16).replace('T', ' '),
    run.kind,
    describeConditions(run),
    labels.join(', '),
    run.games,
    run.status,
  ];
}

export default function runs(command: Command): void {
  addOutputFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena runs', 'arena runs --run 1 --json');
  command.action(async (flags: OutputFlags & RunFilterFlags) => {
    const listed = await withDatabase(flags.db, (db) => describeRuns(db, runFilterFrom(flags)));
    if (flags.json) printJson({ runs: listed });
    else print(renderTable(COLUMNS, listed.map(rowOf), flags.output));
  });
}
