import { presentationOf } from '../../library/procedures.ts';
import { anchorsFrom } from '../../options/anchors.ts';
import { RATING_OPTIONS } from '../../options/table.ts';
import { writeReport } from '../../pages/static.ts';
import { withDatabase } from '../../store/database.ts';
import { listRuns } from '../../store/runs.ts';
import { printable } from '../../text/terminal.ts';
import { defineCommand } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { JSON_FLAGS } from '../flags.ts';
import { opponentsFrom } from '../opponents.ts';
import { printResult, warn } from '../output.ts';

export default defineCommand({
  argument: ['[bots...]', 'modules to offer on the play page, beside the built-in bots'],
  flags: {
    out: { kind: 'text', value: 'dir', help: 'the folder to write', default: 'results/report' },
    ...RATING_OPTIONS,
    ...JSON_FLAGS,
    ...RUN_FILTER_FLAGS,
  },
  examples: ['arena report', 'arena report --run 1 --anchor random=0 --out results/first-run'],
  async action(flags, specs: string[]) {
    const anchors = anchorsFrom(flags.anchor);
    const index = await withDatabase(flags.db, async (db) => {
      const filter = runFilterFrom(flags);
      if (listRuns(db, filter).length === 0)
        warn('No stored games match, so the report has only the play page to offer.');
      const opponents = await opponentsFrom(specs, flags.db);
      return writeReport(flags.out, db, { filter, anchors, presentationOf, opponents });
    });
    printResult(flags, { index }, () => printable(index));
  },
});
