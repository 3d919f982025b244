import type { Command } from 'commander';
import { counted } from '../../base/numerals.ts';
import { gamesForRecords, type GameOptions } from '../../options/pool.ts';
import { importFile, type ImportSettings } from '../../records/import.ts';
import { addExamples, addJsonFlags, count, type OutputFlags } from '../flags.ts';
import { print, printJson, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

export default function importCommand(command: Command): void {
  command.argument('<file>', 'JSON Lines or CSV as export writes them, perhaps gzipped; - for standard input');
  command.option('--game <name|file>', 'the game module that the records are of, unless the database has it');
  command.option('--force', 'add every result without moves, also for players who have such results already');
  command.option('--replace <run>', 'put the file in place of the import that made this run', count);
  addJsonFlags(command);
  addExamples(command, 'arena import games.jsonl --db results/other.db');
  command.action(async (file: string, flags: OutputFlags & GameOptions & Pick<ImportSettings, 'force' | 'replace'>) => {
    const result = await importFile(file, flags.db, {
      games: gamesForRecords(flags),
      force: flags.force,
      replace: flags.replace,
      waitHooks: () => ({ signal: interruptSignal(), onNews: warn }),
    });
    for (const notice of result.notices ?? []) warn(notice);
    if (result.unchecked)
      warn(`Without moves, ${counted(result.unchecked, 'result')} could not be checked. They are rated as stated.`);
    if (flags.json) return printJson(result);
    const { added, skipped, runs, replaced } = result;
    if (replaced) print(`Removed the ${counted(replaced.games, 'game')} of the earlier import.`);
    const where = runs.length === 0 ? '' : ` as run${runs.length > 1 ? 's' : ''} ${runs.join(', ')}`;
    print(
      `Added ${counted(added, 'game')}${where}.${skipped > 0 ? ` Skipped ${skipped} that the database had already.` : ''}`,
    );
  });
}
