import type { Command } from 'commander';
import { anchorsFrom } from '../../options/anchors.ts';
import { LISTING_OPTIONS, type OptionsOf } from '../../options/table.ts';
import { withDatabase } from '../../store/database.ts';
import { ratingsOf } from '../../store/ratings.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { renderRatings } from '../../text/ratings.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addExamples, addFlags, addOutputFlags, addRatingFlags, type OutputFlags } from '../flags.ts';
import { print, printJson, warn, warnOfForfeits } from '../output.ts';

type Flags = OutputFlags &
  OptionsOf<typeof LISTING_OPTIONS> &
  RunFilterFlags & { readonly anchor?: readonly string[]; readonly details?: boolean };

export default function ratings(command: Command): void {
  addOutputFlags(command);
  addRatingFlags(command);
  addFlags(command, LISTING_OPTIONS);
  addRunFilterFlags(command);
  addExamples(
    command,
    'arena ratings',
    'arena ratings --latest --exclude random',
    'arena ratings --game duel --run 1 --anchor random=0 --details',
  );
  command.action(async (flags: Flags) => {
    const anchors = anchorsFrom(flags.anchor);
    const { latest, exclude } = flags;
    const pools = await withDatabase(flags.db, (db) =>
      ratingsOf(db, { ...runFilterFrom(flags), latest, exclude }, anchors),
    );
    if (flags.json) printJson({ pools });
    else if (pools.length === 0) warn('No stored games match.');
    else print(renderRatings(pools, { output: flags.output, details: flags.details ?? false }));
    warnOfForfeits(pools.flatMap(forfeitsIn), flags);
  });
}
