import { anchorsFrom } from '../../options/anchors.ts';
import { optionError } from '../../options/errors.ts';
import { LISTING_OPTIONS, RANKING_OPTIONS, RATING_OPTIONS } from '../../options/table.ts';
import { rateOnLadder } from '../../records/ladder-ratings.ts';
import { readLadder } from '../../roster/ladder-file.ts';
import { withDatabase } from '../../store/database.ts';
import { ratingsOf } from '../../store/ratings.ts';
import { listRuns } from '../../store/runs.ts';
import { forfeitsIn } from '../../text/forfeits.ts';
import { renderLadderRatings } from '../../text/people.ts';
import { renderRatings } from '../../text/ratings.ts';
import { defineCommand } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { DETAILS_FLAG, OUTPUT_FLAGS } from '../flags.ts';
import { printResult, warn, warnOfForfeits } from '../output.ts';

export default defineCommand({
  flags: {
    ...OUTPUT_FLAGS,
    ladder: {
      kind: 'text',
      value: 'file',
      help: "rate everybody else on this ladder's scale, and show where the people of its logs stand",
    },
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
    'arena ratings --ladder ladder.json',
  ],
  async action(flags) {
    const { latest, exclude, rankBy, ladder, output, details = false } = flags;
    const anchors = anchorsFrom(flags.anchor);
    const filter = { ...runFilterFrom(flags), latest, exclude, rankBy };
    if (ladder !== undefined) {
      if (anchors.length > 0) throw optionError('anchor', 'does not go with --ladder, which sets the scale.');
      const rated = withDatabase(flags.db, (db) => rateOnLadder(db, readLadder(ladder), filter));
      return printResult(flags, rated, () => renderLadderRatings(rated, output, details));
    }
    const pools = withDatabase(flags.db, (db) => {
      if (listRuns(db, filter).some(({ config }) => config.isLog))
        warn('The games of people in logs are left out. Rate them with --ladder.');
      return ratingsOf(db, filter, anchors);
    });
    if (pools.length === 0 && !flags.json) warn('No stored games match.');
    else printResult(flags, { pools }, () => renderRatings(pools, { output, details }));
    warnOfForfeits(pools.flatMap(forfeitsIn), flags);
  },
});
