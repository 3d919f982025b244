import type { Command } from 'commander';
import { InputError } from '../../errors.ts';
import { renderRecord } from '../../report/record-text.ts';
import { withDatabase } from '../../store/database.ts';
import { readRecord } from '../../store/records.ts';
import { addExamples, addJsonFlags, count, type OutputFlags } from '../flags.ts';
import { print } from '../output.ts';

interface Flags extends OutputFlags {
  readonly ply?: number;
  readonly rerun?: boolean;
}

export default function replay(command: Command): void {
  command
    .argument('<id>', 'a game, as "arena games" lists them', count)
    .option('--ply <n>', 'show the board after this many moves (default: at the end)', count)
    .option('--rerun', "play it again in the main thread, with the bots' logs, and compare");
  addJsonFlags(command);
  addExamples(command, 'arena replay 1 --ply 20', 'arena replay 1 --rerun');
  command.action((id: number, flags: Flags) =>
    withDatabase(flags.db, async (db) => {
      const record = readRecord(db, id);
      if ((flags.ply ?? 0) > record.moves.length) {
        throw new InputError(`--ply must be from 0 to ${record.moves.length} in this game, not ${flags.ply}.`);
      }
      if (flags.rerun) await (await import('../rerun.ts')).printRerun(db, record, flags.json);
      else print(flags.json ? JSON.stringify(record) : renderRecord(record, flags.ply));
    }),
  );
}
