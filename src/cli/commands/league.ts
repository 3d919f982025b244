import { InputError } from '../../base/errors.ts';
import { isFolder } from '../../files/files.ts';
import { LEAGUE, LEAGUE_OPTIONS, type LeagueOptions } from '../../procedures/league/league.ts';
import { withDatabase } from '../../store/database.ts';
import { LEAGUE_PRESENTATION } from '../../text/league.ts';
import { defineCommand } from '../define.ts';
import { DETAILS_FLAG, OUTPUT_FLAGS, PLAY_FLAGS, type OutputFlags } from '../flags.ts';
import { EXIT, warn } from '../output.ts';
import { playAndPresent, present, withProgress, type PlayHooks } from '../playing.ts';

async function keepWatch(options: LeagueOptions & OutputFlags & PlayHooks): Promise<void> {
  const { folder } = options;
  const signal = options.signal as AbortSignal;
  const { FolderWatch } = await import('../../procedures/league/watch.ts');
  const watch = new FolderWatch(folder);
  do {
    await watch.begin();
    try {
      const result = await LEAGUE.start(options);
      present(LEAGUE_PRESENTATION, result, options);
      withDatabase(options.db, (db) => watch.addInputs(db, result.run));
    } catch (error) {
      // Such as a folder that is empty for now. A mistake in the flags would never mend itself.
      if (!(error instanceof InputError) || error.option !== undefined || !isFolder(folder)) throw error;
      warn(error.message);
    }
    if (!signal.aborted) warn(`Watching ${folder} for changes. Ctrl-C stops.`);
  } while (await watch.change(signal));
  process.exitCode = EXIT.interrupted;
}

export default defineCommand({
  argument: ['<folder>', 'with a module or a manifest for each bot, or a folder for each'],
  flags: {
    watch: { kind: 'switch', help: 'go on whenever a file changes' },
    ...DETAILS_FLAG,
    ...LEAGUE_OPTIONS,
    ...OUTPUT_FLAGS,
    ...PLAY_FLAGS,
  },
  examples: ['arena league club', 'arena league club --games 1000 --watch'],
  action: (flags, folder: string) =>
    flags.watch
      ? withProgress(flags, (hooks) => keepWatch({ ...flags, ...hooks, folder }))
      : playAndPresent(LEAGUE, LEAGUE_PRESENTATION, { ...flags, folder }),
});
