import { counted } from '../../base/numerals.ts';
import { gamesForRecords } from '../../options/pool.ts';
import { IMPORT_OPTIONS } from '../../options/table.ts';
import { importFile, type ImportResult } from '../../records/import.ts';
import { paragraph } from '../../text/table.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS } from '../flags.ts';
import { printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

function render({ added, skipped, runs, replaced, unfinished, levels = [] }: ImportResult): string {
  const removal = replaced ? `Removed the ${counted(replaced.games, 'game')} of the earlier import.\n` : '';
  const where = runs.length === 0 ? '' : ` as run${runs.length > 1 ? 's' : ''} ${runs.join(', ')}`;
  const known = skipped > 0 ? ` Skipped ${skipped} that the database had already.` : '';
  const byLevel = levels.map(({ name, abandoned }) => `${abandoned} at ${name}`).join(', ');
  const left = unfinished
    ? `\n${paragraph(`Left out ${counted(unfinished, 'unfinished game')}${byLevel && `: ${byLevel}`}.`)}`
    : '';
  return `${removal}Added ${counted(added, 'game')}${where}.${known}${left}`;
}

export default defineCommand({
  argument: ['<file>', 'JSON Lines or CSV as export writes them, perhaps gzipped; - for standard input'],
  flags: { ...IMPORT_OPTIONS, ...JSON_FLAGS },
  examples: [
    'arena import games.jsonl --db results/other.db',
    'arena import season.csv --sport hockey',
    'arena import log.jsonl --ladder ladder.json --skip-unfinished',
  ],
  async action(flags, file: string) {
    const result = await importFile(file, flags.db, {
      ...flags,
      games: gamesForRecords(flags),
      waitHooks: () => ({ signal: interruptSignal(), onNews: warn }),
    });
    for (const notice of result.notices ?? []) warn(notice);
    if (result.unchecked)
      warn(`Without moves, ${counted(result.unchecked, 'result')} could not be checked. They are rated as stated.`);
    printResult(flags, result, () => render(result));
  },
});
