import type { Command } from 'commander';
import { HISTORY, HISTORY_OPTIONS, type HistoryOptions } from '../../procedures/history/history.ts';
import { HISTORY_PRESENTATION } from '../../text/history.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { playAndPresent } from '../playing.ts';

export default function history(command: Command): void {
  command.argument('<bot>', 'a module or a manifest in a git repository');
  addFlags(command, HISTORY_OPTIONS);
  addOutputFlags(command);
  addPlayFlags(command);
  addExamples(command, 'arena history ./my-bot.ts', 'arena history ./my-bot.ts --revisions v1.0..HEAD --games 400');
  command.action((bot: string, flags: HistoryOptions & OutputFlags) =>
    playAndPresent(HISTORY, HISTORY_PRESENTATION, { ...flags, bot }),
  );
}
