import { existsSync } from 'node:fs';
import { describeVersion, storedVersions } from '../../authoring/catalogue.ts';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { builtinNames } from '../../roster/builtins.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { withDatabase } from '../../store/database.ts';
import { renderCatalogue, renderProfiles } from '../../text/bots.ts';
import { Session } from '../../tournament/session.ts';
import { defineCommand } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { OUTPUT_FLAGS } from '../flags.ts';
import { printResult, warn } from '../output.ts';

export default defineCommand({
  argument: ['[bots...]', 'show these bots and their parameters instead'],
  flags: { ...OUTPUT_FLAGS, ...RUN_FILTER_FLAGS },
  examples: ['arena bots', 'arena bots mcts'],
  async action(flags, specs: string[]) {
    // One at a time, since bots that meet may get identities that only tell them from each other.
    const entrants = await Session.with({ db: flags.db, workers: 1, onNews: warn }, DEFAULT_GUARDS, (session) =>
      Promise.all((specs.length > 0 ? specs : builtinNames()).map((spec) => resolveEach([spec], session.roster()))),
    );
    const described = entrants.flat().map(({ version }) => describeVersion(version));
    if (specs.length > 0) return printResult(flags, { bots: described }, () => renderProfiles(described, flags.output));
    // Before the first run there is no database, and the built-in bots are all there is to list.
    const stored = existsSync(flags.db) ? withDatabase(flags.db, (db) => storedVersions(db, runFilterFrom(flags))) : [];
    printResult(flags, { builtIn: described, stored }, () => renderCatalogue(described, stored, flags.output));
  },
});
