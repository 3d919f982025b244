import type { Command } from 'commander';
import { judgedRuns } from '../../procedures/verdicts.ts';
import { withDatabase } from '../../store/database.ts';
import { renderRuns } from '../../text/runs.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addExamples, addOutputFlags, type OutputFlags } from '../flags.ts';
import { print, printJson } from '../output.ts';

export default function runs(command: Command): void {
  addOutputFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena runs', 'arena runs --run 1 --json');
  command.action(async (flags: OutputFlags & RunFilterFlags) => {
    const listed = await withDatabase(flags.db, (db) => judgedRuns(db, runFilterFrom(flags)));
    if (flags.json) printJson({ runs: listed });
    else print(renderRuns(listed, flags.output));
  });
}
