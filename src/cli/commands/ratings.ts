import { anchorsFrom } from '../../options/anchors.ts';
import { LISTING_OPTIONS, RANKING_OPTIONS, RATING_OPTIONS } from '../../options/table.ts';
import { withDatabase } from '../../store/database.ts';
import { ratingsOf } from '../../store/ratings.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { renderRatings } from '../../text/ratings.ts';
import { defineCommand } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { DETAILS_FLAG, OUTPUT_FLAGS } from '../flags.ts';
import { printResult, warn, warnOfForfeits } from '../output.ts';

export default defineCommand({
  flags: {
    ...OUTPUT_FLAGS,
    ...RATING_OPTIONS,
    ...RANKING_OPTIONS,
    ...DETAILS_FLAG,
    ...LISTING_OPTIONS,
    ...RUN_FILTER_FLAGS,
  },
  examples: [
    'arena ratings',
    'arena ratings --latest --exclude random',
    'arena ratings --game duel --run 1 --anchor random=0 --details',
  ],
  async action(flags) {
    const anchors = anchorsFrom(flags.anchor);
    const { latest, exclude, rankBy } = flags;
    const pools = await withDatabase(flags.db, (db) =>
      ratingsOf(db, { ...runFilterFrom(flags), latest, exclude, rankBy }, anchors),
    );
    if (pools.length === 0 && !flags.json) warn('No stored games match.');
    else
      printResult(flags, { pools }, () =>
        renderRatings(pools, { output: flags.output, details: flags.details ?? false }),
      );
    warnOfForfeits(pools.flatMap(forfeitsIn), flags);
  },
});
