import type { Command } from 'commander';
import { counted } from '../../base/numerals.ts';
import { importRecords } from '../../store/import.ts';
import { gamesForRecords, type GameOptions } from '../../tournament/pool-options.ts';
import { addExamples, addJsonFlags, type OutputFlags } from '../flags.ts';
import { print, printJson, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

export default function importCommand(command: Command): void {
  command.argument('<file>', 'JSON Lines or CSV as export writes them, perhaps gzipped; - for standard input');
  command.option('--game <name|file>', 'the game module that the records are of, unless the database has it');
  addJsonFlags(command);
  addExamples(command, 'arena import games.jsonl --db results/other.db');
  command.action(async (file: string, flags: OutputFlags & GameOptions) => {
    const result = await importRecords(file, flags.db, gamesForRecords(flags), () => ({
      signal: interruptSignal(),
      onNews: warn,
    }));
    if (result.unchecked)
      warn(`Without moves, ${counted(result.unchecked, 'result')} could not be checked. They are rated as stated.`);
    if (flags.json) return printJson(result);
    const { added, skipped, runs } = result;
    const where = runs.length === 0 ? '' : ` as run${runs.length > 1 ? 's' : ''} ${runs.join(', ')}`;
    print(
      `Added ${counted(added, 'game')}${where}.${skipped > 0 ? ` Skipped ${skipped} that the database had already.` : ''}`,
    );
  });
}
