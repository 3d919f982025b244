import { InputError } from '../../base/errors.ts';
import type { GameRecord } from '../../match/record.ts';
import { exportReplays, namesFolder } from '../../pages/replay/export.ts';
import { withDatabase } from '../../store/database.ts';
import { renderRecord } from '../../text/record-text.ts';
import { printable } from '../../text/terminal.ts';
import { defineCommand, type FlagsOf, type FlagTable } from '../define.ts';
import { GAME_FILTER_FLAGS, gameFilterFrom, narrows } from '../filters.ts';
import { JSON_FLAGS } from '../flags.ts';
import { print, printResult } from '../output.ts';
import { parseSelection, selectRecords } from '../replay-sources.ts';

/** Without a limit, one careless filter would fill the disk. */
const FOLDER_GAMES = 200;

const FLAGS = {
  out: {
    kind: 'text',
    value: 'path',
    help: `write a .html, .svg or .json file, or a folder of replays (by default up to ${FOLDER_GAMES})`,
  },
  ply: {
    kind: 'count',
    value: 'n',
    help: 'show the board after this many moves',
    usual: 'at the end; in HTML, the start',
  },
  rerun: {
    kind: 'switch',
    help: "play it again, with the bots' logs, and compare",
    refine: (option) => option.conflicts('out'),
  },
  ...JSON_FLAGS,
  ...GAME_FILTER_FLAGS,
} as const satisfies FlagTable;

async function chosenRecords(words: readonly string[], flags: FlagsOf<typeof FLAGS>): Promise<GameRecord[]> {
  const { out, ply = 0, rerun } = flags;
  const selection = parseSelection(words);
  const filter = gameFilterFrom(flags);
  const toFolder = out !== undefined && namesFolder(out);
  if (words.length === 0 && !toFolder && !narrows(filter) && (filter.limit ?? filter.offset) === undefined) {
    throw new InputError('Name a game by its id, as in "arena replay 1", by filters, or by a .jsonl file.');
  }
  if (toFolder && flags.ply !== undefined) throw new InputError('--ply is for one file, and --out names a folder.');
  if (rerun && selection.file !== undefined) throw new InputError('--rerun needs a stored game, with its bots.');
  const records = await selectRecords(selection, filter, flags, toFolder ? FOLDER_GAMES : 1);
  if (records.length > 1 && out !== undefined && !toFolder) {
    throw new InputError(`"${out}" holds one game. For ${records.length}, let --out name a folder.`);
  }
  const shortest = records.reduce((least, { moves }) => Math.min(least, moves.length), Infinity);
  if (ply > shortest) throw new InputError(`--ply must be from 0 to ${shortest} in this game, not ${ply}.`);
  return records;
}

export default defineCommand({
  argument: ['[games...]', 'ids, as "arena games" lists them; or a .jsonl file, and ids in it'],
  flags: FLAGS,
  examples: [
    'arena replay 1 --ply 20',
    'arena replay 1 --out game.html',
    'arena replay --bot greedy --result loss --limit 10 --out losses',
    'arena replay games.jsonl 17 --out position.svg --ply 20',
    'arena replay 1 --rerun',
  ],
  async action(flags, words: string[]) {
    const records = await chosenRecords(words, flags);
    if (flags.out !== undefined) {
      const files = await exportReplays(flags.out, records, flags.ply);
      printResult(flags, { files }, () => printable(files[0]));
    } else if (flags.rerun) {
      const { printRerun } = await import('../rerun.ts');
      for (const record of records) await withDatabase(flags.db, (db) => printRerun(db, record, flags));
    } else if (flags.json) print(records.map((record) => JSON.stringify(record)).join('\n'));
    else print(records.map((record) => renderRecord(record, flags.ply)).join('\n\n'));
  },
});
