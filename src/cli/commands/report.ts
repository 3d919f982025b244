import type { Command } from 'commander';
import { presentationOf } from '../../library/procedures.ts';
import { anchorsFrom } from '../../options/anchors.ts';
import { RATING_OPTIONS } from '../../options/table.ts';
import { writeReport } from '../../pages/static.ts';
import { withDatabase } from '../../store/database.ts';
import { listRuns } from '../../store/runs.ts';
import { printable } from '../../text/terminal.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addFlags, addExamples, addJsonFlags, type OutputFlags } from '../flags.ts';
import { opponentsFrom } from '../opponents.ts';
import { print, printJson, warn } from '../output.ts';

type Flags = OutputFlags & RunFilterFlags & { readonly out: string; readonly anchor?: readonly string[] };

export default function report(command: Command): void {
  command
    .argument('[bots...]', 'modules to offer on the play page, beside the built-in bots')
    .option('--out <dir>', 'the folder to write', 'results/report');
  addFlags(command, RATING_OPTIONS);
  addJsonFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena report', 'arena report --run 1 --anchor random=0 --out results/first-run');
  command.action(async (specs: string[], flags: Flags) => {
    const anchors = anchorsFrom(flags.anchor);
    const index = await withDatabase(flags.db, async (db) => {
      const filter = runFilterFrom(flags);
      if (listRuns(db, filter).length === 0)
        warn('No stored games match, so the report has only the play page to offer.');
      return writeReport(flags.out, db, {
        filter,
        anchors,
        presentationOf,
        opponents: await opponentsFrom(specs, flags.db),
      });
    });
    if (flags.json) printJson({ index });
    else print(printable(index));
  });
}
