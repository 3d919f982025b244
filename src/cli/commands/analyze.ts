import { ANALYZE_OPTIONS, analyzeGame, EXACT } from '../../analysis/analyze.ts';
import { analyzeEndgames } from '../../analysis/analyze-endgames.ts';
import { withThreads } from '../../analysis/threads.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { writeOutput } from '../../files/output.ts';
import { wholeNumber } from '../../options/errors.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { readRecord } from '../../store/records.ts';
import { findRecords } from '../../store/search.ts';
import { renderAccuracy, renderAnalysis } from '../../text/analysis.ts';
import { defineCommand, type FlagsOf } from '../define.ts';
import { GAME_FILTER_FLAGS, gameFilterFrom, narrows } from '../filters.ts';
import { OUTPUT_FLAGS } from '../flags.ts';
import { EXIT, printResult, warn, warnOfForfeits } from '../output.ts';
import { count } from '../parsers.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

const FLAGS = {
  ...ANALYZE_OPTIONS,
  out: { kind: 'text', value: 'file', help: 'also write an HTML replay that shows the mistakes' },
  ...OUTPUT_FLAGS,
  ...GAME_FILTER_FLAGS,
} as const;
type Flags = FlagsOf<typeof FLAGS>;

function hasFilter(flags: Flags): boolean {
  return narrows(gameFilterFrom(flags)) || (flags.limit ?? flags.offset) !== undefined;
}

async function analyzeOne(db: Database, id: number, flags: Flags): Promise<void> {
  if (hasFilter(flags)) throw new InputError('Give either a game or filters such as --run, not both.');
  if (flags.out !== undefined && !/\.html?$/i.test(flags.out)) {
    throw new InputError(`--out must name an .html file, not "${flags.out}". For data, use --json or --output csv.`);
  }
  const record = readRecord(db, id);
  const chosen = record.moves.length - record.openingPlies;
  const status = new StatusLine();
  const analysis = await withThreads({ ...flags, signal: interruptSignal() }, (threads) =>
    analyzeGame(threads, record, flags, (judged) => status.show(() => `${judged}/${chosen} moves`)),
  ).finally(() => status.clear());
  printResult(flags, analysis, () => renderAnalysis(record, analysis, flags.output));
  warnOfForfeits(analysis.forfeitsByBot, flags);
  if (flags.out === undefined) return;
  const { replayHtml } = await import('../../pages/replay/html.ts');
  const { moves, losingPly } = analysis;
  await writeOutput(flags.out, await replayHtml(record, { analysis: { moves, losingPly } }));
  warn(`Wrote ${flags.out}.`);
}

async function analyzeMany(db: Database, flags: Flags): Promise<void> {
  if (!hasFilter(flags))
    throw new InputError('Name a game, as in "arena analyze 1", or a run, as in "arena analyze --run 1".');
  if (flags.out !== undefined || flags.nodes !== undefined)
    throw new InputError('--out and --nodes are for one game, not for a run.');
  const onlyDuel = 'Perfect play is known for two-player Triangle Duel only';
  const filter = gameFilterFrom(flags);
  if ((filter.game ?? 'duel') !== 'duel' || (filter.rules?.players ?? 2) !== 2) throw new InputError(`${onlyDuel}.`);
  const records = findRecords(db, { ...filter, game: 'duel', rules: { ...filter.rules, players: 2 } });
  const exact = wholeNumber('exact', flags.exact ?? EXACT.run, 2, EXACT.most);
  const status = new StatusLine();
  const signal = interruptSignal();
  const analysis = await withThreads({ ...flags, signal }, (threads) =>
    analyzeEndgames(threads, records, exact, (done) => status.show(() => counted(done, 'game'))),
  ).finally(() => status.clear());
  if (analysis.games === 0 && !signal.aborted) throw new InputError(`${onlyDuel}, and no stored game of it matches.`);
  printResult(flags, { ...analysis, exact }, () => renderAccuracy(analysis, exact, flags.output));
  warnOfForfeits(analysis.forfeitsByBot, flags);
  if (!signal.aborted) return;
  warn(`Interrupted after ${counted(analysis.games, 'game')}.`);
  process.exitCode = EXIT.interrupted;
}

export default defineCommand({
  argument: ['[id]', "a game; leave it out to measure each bot's endgames in the games that the filters find", count],
  flags: FLAGS,
  examples: ['arena analyze 1 --out game.html', 'arena analyze --run 1 --limit 100'],
  action: (flags, id?: number) =>
    withDatabase(flags.db, (db) => (id === undefined ? analyzeMany(db, flags) : analyzeOne(db, id, flags))),
});
