import { statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { isDeepStrictEqual } from 'node:util';
import { InputError, messageOf } from '../../base/errors.ts';
import { counted, decimal, firstFew } from '../../base/numerals.ts';
import { isDatabaseError, readOnlyError, withDatabase, type Database } from '../../store/database.ts';
import { applyDeletion, compact, planDeletion, type Deletion } from '../../store/delete.ts';
import { writing } from '../../store/writing.ts';
import { paragraph } from '../../text/table.ts';
import { defineCommand, type FlagsOf } from '../define.ts';
import { JSON_FLAGS } from '../flags.ts';
import { EXIT, printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

const MOST_NAMED = 20;

const FLAGS = {
  run: { kind: 'ids', value: 'ids', help: 'these runs with their steps, such as 3 or 3,5' },
  bot: {
    kind: 'texts',
    value: 'name',
    help: 'this bot, or this version of it, with every game that it played; may be repeated',
  },
  yes: { kind: 'switch', help: 'do not ask' },
  ...JSON_FLAGS,
} as const;

function describe({ runs, shortened, bots, games }: Deletion): string {
  const cutRuns = shortened.map(({ run }) => run);
  const sentences = [
    `This deletes ${counted(games, 'game')}${bots.length > 0 ? `, with all those of ${firstFew(bots, MOST_NAMED)}` : ''}.`,
    runs.length > 0 && `These runs go whole: ${firstFew(runs, MOST_NAMED)}.`,
    cutRuns.length > 0 &&
      `These keep their other games, but can no longer be resumed: ${firstFew(cutRuns, MOST_NAMED)}.`,
    'The stored code of a version goes with its last run.',
  ];
  return paragraph(sentences.filter(Boolean).join(' '));
}

async function isConfirmed(): Promise<boolean> {
  warn('Delete? [y/N]');
  for await (const line of createInterface({ input: process.stdin })) return /^y(es)?$/i.test(line.trim());
  throw new InputError('There was no answer, so nothing is deleted. To delete without asking, add --yes.');
}

function giveDiskBack(db: Database): void {
  try {
    compact(db);
  } catch (error) {
    if (!isDatabaseError(error)) throw error;
    warn(`Warning: the file could not be made smaller (${messageOf(error)}). Later games will use its free room.`);
  }
}

async function deleteFrom(db: Database, flags: FlagsOf<typeof FLAGS>): Promise<void> {
  const { run = [], bot = [], yes, db: path } = flags;
  if (db.readonly) throw readOnlyError(path);
  const plan = planDeletion(db, run, bot);
  warn(describe(plan));
  if (!yes && !(await isConfirmed())) {
    warn('Nothing is deleted.');
    process.exitCode = EXIT.failed;
    return;
  }
  const bytesBefore = statSync(path).size;
  const apply = (): number => {
    if (isDeepStrictEqual(planDeletion(db, run, bot), plan)) return applyDeletion(db, plan);
    throw new InputError('The database has changed meanwhile, so nothing is deleted. Ask again.');
  };
  const versions = await writing(db, apply, { signal: interruptSignal(), onNews: warn });
  giveDiskBack(db);
  const freedBytes = Math.max(0, bytesBefore - statSync(path).size);
  const { games, runs, shortened } = plan;
  const result = { games, runs, shortenedRuns: shortened.map((each) => each.run), versions, freedBytes };
  const deleted = `${counted(games, 'game')}, ${counted(runs.length, 'run')} and ${counted(versions, 'version')}`;
  printResult(flags, result, () => `Deleted ${deleted}, and freed ${decimal(freedBytes / 1e6, 1)} MB.`);
}

export default defineCommand({
  flags: FLAGS,
  examples: ['arena delete --run 1', 'arena delete --bot random --yes'],
  action(flags) {
    if (!flags.run && !flags.bot) throw new InputError('Say what to delete, with --run or --bot.');
    return withDatabase(flags.db, (db) => deleteFrom(db, flags));
  },
});
