import { ANALYZE_OPTIONS, analyzeGame, analyzePosition, judgingFrom, USUAL } from '../../analysis/analyze.ts';
import { analyzeRun } from '../../analysis/analyze-run.ts';
import { isSwept } from '../../analysis/judging.ts';
import { onlyPool } from '../../analysis/only-pool.ts';
import { withThreads } from '../../analysis/threads.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { writeOutput } from '../../files/output.ts';
import { statesAfter, withRules } from '../../games/index.ts';
import { count } from '../../options/parsers.ts';
import { poolFrom } from '../../options/pool.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { readRecord } from '../../store/records.ts';
import { listRuns } from '../../store/runs.ts';
import { findRecords } from '../../store/search.ts';
import { renderAccuracy, renderAnalysis, renderValues } from '../../text/analysis.ts';
import { defineCommand, type FlagsOf } from '../define.ts';
import { GAME_FILTER_FLAGS, gameFilterFrom, narrows } from '../filters.ts';
import { MOVES_FLAG, OUTPUT_FLAGS } from '../flags.ts';
import { EXIT, printResult, warn, warnOfForfeits } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

const FLAGS = {
  moves: { ...MOVES_FLAG.moves, help: 'judge every legal move after these moves', usual: undefined },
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
  warn(`Wrote ${flags.out}.${losingPly === null ? '' : ` The losing move is at ${flags.out}#ply=${losingPly}.`}`);
}

async function analyzeMoves(moves: string, id: number | undefined, flags: Flags): Promise<void> {
  const { game: _game, players: _players, size: _size, rule: _rule, ...others } = flags;
  if (id !== undefined || flags.out !== undefined || hasFilter(others))
    throw new InputError('--moves judges one position. It takes --game and the rules, but no stored games or --out.');
  const pool = poolFrom(flags);
  const [state] = statesAfter(pool, [moves], () => '--moves');
  const analysis = await withThreads({ ...flags, signal: interruptSignal() }, (threads) =>
    analyzePosition(threads, pool, state, flags),
  );
  printResult(flags, analysis, () => renderValues(state, analysis.moves, flags.output));
}

async function analyzeMany(db: Database, flags: Flags): Promise<void> {
  if (!hasFilter(flags))
    throw new InputError('Name a game, as in "arena analyze 1", a run with --run, or a position with --moves.');
  if (flags.out !== undefined) throw new InputError('--out is for one game, not for a run.');
  const filter = gameFilterFrom(flags);
  const pool = onlyPool(listRuns(db, filter), isSwept);
  withRules(pool);
  const records = findRecords(db, { ...filter, ...pool });
  const judging = judgingFrom(flags, USUAL.run);
  const status = new StatusLine();
  const signal = interruptSignal();
  const analysis = await withThreads({ ...flags, signal }, (threads) =>
    analyzeRun(threads, pool, records, judging, (done) => status.show(() => counted(done, 'game'))),
  ).finally(() => status.clear());
  if (analysis.games === 0 && !signal.aborted) throw new InputError('No stored game with moves matches.');
  const exact = isSwept(pool) && flags.nodes === undefined ? judging.exact : undefined;
  printResult(flags, { ...analysis, exact }, () => renderAccuracy(analysis, exact, flags.output));
  warnOfForfeits(analysis.forfeitsByBot, flags);
  if (!signal.aborted) return;
  warn(`Interrupted after ${counted(analysis.games, 'game')}.`);
  process.exitCode = EXIT.interrupted;
}

export default defineCommand({
  argument: ['[id]', "a game; leave it out to measure each bot's mistakes in the games that the filters find", count],
  flags: FLAGS,
  examples: [
    'arena analyze 1 --out game.html',
    'arena analyze --run 1 --limit 100',
    'arena analyze --game trigony --size 2x2 --moves "a1n b2s"',
  ],
  action: (flags, id?: number) =>
    flags.moves !== undefined
      ? analyzeMoves(flags.moves, id, flags)
      : withDatabase(flags.db, (db) => (id === undefined ? analyzeMany(db, flags) : analyzeOne(db, id, flags))),
});
