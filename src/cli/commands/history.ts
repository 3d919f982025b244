import type { Command } from 'commander';
import { runHistory, type HistoryOptions } from '../../procedures/history/history.ts';
import { HISTORY_OPTIONS } from '../../procedures/option-table.ts';
import { addExamples, addFlags, addOutputFlags, addPlayFlags, type OutputFlags } from '../flags.ts';
import { withProgress } from '../playing.ts';
import { printHistory } from '../procedure-results.ts';

export default function history(command: Command): void {
  command.argument('<bot>', 'a module or a manifest in a git repository');
  addFlags(command, HISTORY_OPTIONS);
  addOutputFlags(command);
  addPlayFlags(command);
  addExamples(command, 'arena history ./my-bot.ts', 'arena history ./my-bot.ts --revisions v1.0..HEAD --games 400');
  command.action((bot: string, flags: HistoryOptions & OutputFlags) =>
    withProgress(flags, async (hooks) => printHistory(await runHistory({ ...flags, ...hooks, bot }), flags)),
  );
}
