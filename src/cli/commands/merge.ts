import { counted } from '../../base/numerals.ts';
import { damageError, isDamaged, openDatabase } from '../../store/database.ts';
import { merge, type MergeResult } from '../../store/merge.ts';
import { writing } from '../../store/writing.ts';
import { defineCommand } from '../define.ts';
import { JSON_FLAGS } from '../flags.ts';
import { printResult, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';

async function mergeFile(from: string, into: string): Promise<MergeResult> {
  const other = openDatabase(from, 'readonly');
  try {
    const db = openDatabase(into, 'create');
    const work = other.transaction(() => merge(db, other));
    return await writing(db, work, { signal: interruptSignal(), onNews: warn }).finally(() => db.close());
  } catch (error) {
    throw isDamaged(other, error) ? damageError(from) : error;
  } finally {
    other.close();
  }
}

export default defineCommand({
  argument: ['<other>', 'the database to bring in; it is left as it is'],
  flags: JSON_FLAGS,
  examples: ['arena merge results/other.db'],
  async action(flags, other: string) {
    const result = await mergeFile(other, flags.db);
    const { games, runs, extendedRuns, versions } = result;
    const extended = extendedRuns.length > 0 ? ` Runs that were played further: ${extendedRuns.join(', ')}.` : '';
    const from = runs.length > 0 ? ` from run ${runs[0]} on` : '';
    const added = `${counted(games, 'game')}, ${counted(versions, 'version')} and ${counted(runs.length, 'run')}`;
    printResult(flags, result, () => `Added ${added}${from}.${extended}`);
  },
});
