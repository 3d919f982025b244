import type { Command } from 'commander';
import { withDatabase } from '../../store/database.ts';
import { ratingsOf } from '../../store/pools.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { renderRatings } from '../../text/ratings.ts';
import { anchorsFrom } from '../../tournament/anchors.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addExamples, addOutputFlags, addRatingFlags, type OutputFlags } from '../flags.ts';
import { print, printJson, warn, warnOfForfeits } from '../output.ts';

type Flags = OutputFlags & RunFilterFlags & { readonly anchor?: readonly string[]; readonly details?: boolean };

export default function ratings(command: Command): void {
  addOutputFlags(command);
  addRatingFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena ratings', 'arena ratings --game duel --run 1 --anchor random=0 --details');
  command.action(async (flags: Flags) => {
    const anchors = anchorsFrom(flags.anchor);
    const pools = await withDatabase(flags.db, (db) => ratingsOf(db, runFilterFrom(flags), anchors));
    if (flags.json) printJson({ pools });
    else if (pools.length === 0) warn('No stored games match.');
    else print(renderRatings(pools, { output: flags.output, details: flags.details ?? false }));
    warnOfForfeits(pools.flatMap(forfeitsIn), flags);
  });
}
