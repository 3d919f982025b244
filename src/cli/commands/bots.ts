import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { describeVersion, storedVersions } from '../../authoring/catalogue.ts';
import { DEFAULT_GUARDS } from '../../base/defaults.ts';
import { builtinNames } from '../../roster/builtins.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { withDatabase } from '../../store/database.ts';
import { renderCatalogue, renderProfiles } from '../../text/bots.ts';
import { Session } from '../../tournament/session.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addExamples, addOutputFlags, type OutputFlags } from '../flags.ts';
import { print, printJson, warn } from '../output.ts';

export default function bots(command: Command): void {
  command.argument('[bots...]', 'show these bots and their parameters instead');
  addOutputFlags(command);
  addRunFilterFlags(command);
  addExamples(command, 'arena bots', 'arena bots mcts');
  command.action(async (specs: string[], flags: OutputFlags & RunFilterFlags) => {
    // One at a time, since bots that meet may get identities that only tell them from each other.
    const entrants = await Session.with({ db: flags.db, workers: 1, onNews: warn }, DEFAULT_GUARDS, (session) =>
      Promise.all((specs.length > 0 ? specs : builtinNames()).map((spec) => resolveEach([spec], session.roster()))),
    );
    const described = entrants.flat().map(({ version }) => describeVersion(version));
    if (specs.length > 0)
      return flags.json ? printJson({ bots: described }) : print(renderProfiles(described, flags.output));
    // Before the first run there is no database, and the built-in bots are all there is to list.
    const stored = existsSync(flags.db)
      ? await withDatabase(flags.db, (db) => storedVersions(db, runFilterFrom(flags)))
      : [];
    return flags.json
      ? printJson({ builtIn: described, stored })
      : print(renderCatalogue(described, stored, flags.output));
  });
}
