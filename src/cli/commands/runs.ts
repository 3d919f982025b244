import { presentationOf } from '../../library/procedures.ts';
import { withDatabase } from '../../store/database.ts';
import { listRuns } from '../../store/runs.ts';
import { listed, renderRuns } from '../../text/runs.ts';
import { defineCommand } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { OUTPUT_FLAGS } from '../flags.ts';
import { printResult } from '../output.ts';

export default defineCommand({
  flags: { ...OUTPUT_FLAGS, ...RUN_FILTER_FLAGS },
  examples: ['arena runs', 'arena runs --run 1 --json'],
  async action(flags) {
    const runs = withDatabase(flags.db, (db) => listed(db, listRuns(db, runFilterFrom(flags)), presentationOf));
    // Each procedure is followed by its steps.
    runs.sort((one, other) => (one.parent ?? one.id) - (other.parent ?? other.id));
    printResult(flags, { runs }, () => renderRuns(runs, flags.output));
  },
});
