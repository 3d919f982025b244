import type { Command } from 'commander';
import { analyzeGame, EXACT } from '../../analysis/analyze.ts';
import { analyzeEndgames } from '../../analysis/analyze-endgames.ts';
import { withThreads } from '../../analysis/threads.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { writeOutput } from '../../files/output.ts';
import { forfeited, ForfeitTally } from '../../match/forfeit-tally.ts';
import { wholeNumber } from '../../options/errors.ts';
import { limitsFrom } from '../../options/settings.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { readRecord } from '../../store/records.ts';
import { findRecords } from '../../store/search.ts';
import { renderAccuracy, renderAnalysis } from '../../text/analysis.ts';
import { addGameFilterFlags, gameFilterFrom, type GameFilterFlags } from '../filters.ts';
import { addExamples, addOutputFlags, count, number, type OutputFlags } from '../flags.ts';
import { EXIT, print, printJson, warn, warnOfForfeits } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

interface Flags extends OutputFlags, GameFilterFlags {
  readonly exact?: number;
  readonly nodes?: number;
  readonly workers?: number;
  readonly out?: string;
}

function hasFilter(flags: Flags): boolean {
  const { rules = {}, ...others } = gameFilterFrom(flags);
  return [...Object.values(rules), ...Object.values(others)].some((value) => value !== undefined);
}

async function analyzeOne(db: Database, id: number, flags: Flags): Promise<void> {
  if (hasFilter(flags)) throw new InputError('Give either a game or filters such as --run, not both.');
  if (flags.out !== undefined && !/\.html?$/i.test(flags.out)) {
    throw new InputError(`--out must name an .html file, not "${flags.out}". For data, use --json or --output csv.`);
  }
  const record = readRecord(db, id);
  const status = new StatusLine();
  const analysis = await withThreads({ workers: flags.workers, signal: interruptSignal() }, (threads) =>
    analyzeGame(threads, record, {
      exact: flags.exact ?? EXACT.game,
      nodes: limitsFrom(flags).nodes ?? undefined,
      onProgress: (judged) => status.show(() => `${judged}/${record.moves.length - record.openingPlies} moves`),
    }),
  ).finally(() => status.clear());
  const forfeits = new ForfeitTally().addRecord(record).bots;
  if (flags.json) printJson({ id, ...analysis, ...forfeited(forfeits) });
  else print(renderAnalysis(record, analysis, forfeits, flags.output));
  warnOfForfeits(forfeits, flags);
  if (flags.out === undefined) return;
  const { replayHtml } = await import('../../pages/replay/html.ts');
  await writeOutput(flags.out, await replayHtml(record, { analysis }));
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
  const exact = flags.exact ?? EXACT.run;
  const status = new StatusLine();
  const signal = interruptSignal();
  const analysis = await withThreads({ workers: flags.workers, signal }, (threads) =>
    analyzeEndgames(threads, records, { exact, onProgress: (done) => status.show(() => counted(done, 'game')) }),
  ).finally(() => status.clear());
  if (analysis.games === 0 && !signal.aborted) throw new InputError(`${onlyDuel}, and no stored game of it matches.`);
  if (flags.json) printJson({ ...analysis, exact });
  else print(renderAccuracy(analysis, exact, flags.output));
  warnOfForfeits(analysis.forfeitsByBot, flags);
  if (!signal.aborted) return;
  warn(`Interrupted after ${counted(analysis.games, 'game')}.`);
  process.exitCode = EXIT.interrupted;
}

export default function analyze(command: Command): void {
  command
    .argument('[id]', "a game; leave it out to measure each bot's endgames in the games that the filters find", count)
    .option(
      '--exact <bands>',
      `solve positions with up to this many legal bands (default: ${EXACT.game}; ${EXACT.run} for a run)`,
      number,
    )
    .option('--nodes <n>', 'for each estimate (default: about 40 ms of search)', number)
    .option('--workers <n>', 'threads (default: one for each usable core)', number)
    .option('--out <file>', 'also write an HTML replay that shows the mistakes');
  addOutputFlags(command);
  addGameFilterFlags(command);
  addExamples(command, 'arena analyze 1 --out game.html', 'arena analyze --run 1 --limit 100');
  command.action((id: number | undefined, flags: Flags) => {
    wholeNumber('exact', flags.exact, 2, EXACT.most);
    return withDatabase(flags.db, (db) => (id === undefined ? analyzeMany(db, flags) : analyzeOne(db, id, flags)));
  });
}
