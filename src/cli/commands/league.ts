import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { isFolder } from '../../files/files.ts';
import { LEAGUE, LEAGUE_OPTIONS, type LeagueOptions } from '../../procedures/league/league.ts';
import { withDatabase } from '../../store/database.ts';
import { LEAGUE_PRESENTATION } from '../../text/league.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { EXIT, warn } from '../output.ts';
import { playAndPresent, present, withProgress, type PlayHooks } from '../playing.ts';

type Flags = LeagueOptions & OutputFlags & { readonly watch?: boolean; readonly details?: boolean };

async function keepWatch(options: Flags & PlayHooks): Promise<void> {
  const { folder } = options;
  const signal = options.signal as AbortSignal;
  const { FolderWatch } = await import('../../procedures/league/watch.ts');
  const watch = new FolderWatch(folder);
  do {
    await watch.begin();
    try {
      const result = await LEAGUE.start(options);
      present(LEAGUE_PRESENTATION, result, options);
      await withDatabase(options.db, (db) => watch.addInputs(db, result.run));
    } catch (error) {
      // Such as a folder that is empty for now. A mistake in the flags would never mend itself.
      if (!(error instanceof InputError) || error.option !== undefined || !isFolder(folder)) throw error;
      warn(error.message);
    }
    if (!signal.aborted) warn(`Watching ${folder} for changes. Ctrl-C stops.`);
  } while (await watch.change(signal));
  process.exitCode = EXIT.interrupted;
}

export default function league(command: Command): void {
  command
    .argument('<folder>', 'with a module or a manifest for each bot, or a folder for each')
    .option('--watch', 'go on whenever a file changes')
    .option('--details', 'add the cross table, likelihood of superiority and seat advantage');
  addFlags(command, LEAGUE_OPTIONS);
  addOutputFlags(command);
  addPlayFlags(command);
  addExamples(command, 'arena league club', 'arena league club --games 1000 --watch');
  command.action((folder: string, flags: Flags) =>
    flags.watch
      ? withProgress(flags, (hooks) => keepWatch({ ...flags, ...hooks, folder }))
      : playAndPresent(LEAGUE, LEAGUE_PRESENTATION, { ...flags, folder }),
  );
}
