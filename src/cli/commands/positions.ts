import type { Command } from 'commander';
import { stringify } from 'yaml';
import {
  blunderPositions,
  solvedPositions,
  type OwnGame,
  type StatedPosition,
} from '../../analysis/suite-positions.ts';
import { withThreads, type Threads } from '../../analysis/threads.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { checkWritable, writeOutput } from '../../files/output.ts';
import { describeGame, describePool, poolKey, type Pool } from '../../games/index.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { limitsFrom, settingsFrom } from '../../options/settings.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { entriesOf, listRuns } from '../../store/runs.ts';
import { entriesNamed, findRecords } from '../../store/search.ts';
import { addRunFilterFlags, runFilterFrom, type RunFilterFlags } from '../filters.ts';
import { addDbFlag, addExamples, addSeedFlag, number } from '../flags.ts';
import { commandLine, print, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

const DEFAULTS = { count: 20, bands: 16, minLoss: 2 };
/** Keeps the file well under the size that a suite may have. */
const MAX_COUNT = 1000;
const MAX_BANDS = 30;

interface Flags extends RunFilterFlags {
  readonly blunders?: string;
  readonly count: number;
  readonly bands: number;
  readonly minLoss: number;
  readonly nodes?: number;
  readonly seed?: number;
  readonly workers?: number;
  readonly out?: string;
}

interface Collection extends Pool {
  readonly positions: readonly StatedPosition[];
}

function take(
  { count, workers }: Flags,
  find: (threads: Threads) => AsyncIterable<StatedPosition>,
): Promise<StatedPosition[]> {
  const status = new StatusLine();
  return withThreads({ workers, signal: interruptSignal() }, async (threads) => {
    const positions: StatedPosition[] = [];
    for await (const position of find(threads)) {
      if (positions.push(position) === count) break;
      status.show(() => `${positions.length}/${count} positions`);
    }
    return positions;
  }).finally(() => status.clear());
}

async function solved(flags: Flags): Promise<Collection> {
  const { game, rules, seed } = settingsFrom(flags);
  if (game !== 'duel' || rules.players !== 2 || flags.run) {
    throw new InputError(
      'Solved positions are random ones of two-player Triangle Duel. For stored games, add --blunders BOT.',
    );
  }
  warn(`Solving random positions with up to ${flags.bands} legal bands, seed ${seed}`);
  return { game, rules, positions: await take(flags, (threads) => solvedPositions(threads, flags.bands, seed)) };
}

async function blunders(db: Database, bot: string, flags: Flags): Promise<Collection> {
  const runs = listRuns(db, runFilterFrom(flags)).filter(({ played }) => played > 0);
  const entries = runs.map(({ id }) => entriesOf(db, id));
  const isBot = entriesNamed(db, runs, bot);
  const labels = new Map(
    runs.map(({ id }, at) => [
      id,
      new Set(entries[at].filter((_, entry) => isBot[at][entry]).map(({ label }) => label)),
    ]),
  );
  const own = runs.filter(({ id }) => labels.get(id)?.size);
  const pools = [...new Map(own.map(({ config }) => [poolKey(config), config])).values()];
  if (pools.length > 1) {
    throw new InputError(`"${bot}" has played ${pools.map(describePool).join('; ')}. Choose one with --run or --game.`);
  }
  function* games(): Generator<OwnGame> {
    for (const record of findRecords(db, { runs: own.map(({ id }) => id), bot })) {
      yield {
        record,
        seats: record.seats.flatMap((label, seat) => (labels.get(record.run)?.has(label) ? [seat] : [])),
      };
    }
  }
  const options = { ...flags, nodes: limitsFrom(flags).nodes ?? undefined };
  return { ...pools[0], positions: await take(flags, (threads) => blunderPositions(threads, games(), options)) };
}

function suiteOf({ rules, positions, ...id }: Collection): string {
  return stringify({ kind: 'positions', game: describeGame(id), rule: rules, positions }, { lineWidth: 0 });
}

export default function positionsCommand(command: Command): void {
  command
    .option('--blunders <label>', "take this bot's worst move of each stored game (default: solve random positions)")
    .option('--count <n>', 'positions', number, DEFAULTS.count)
    .option(
      '--bands <n>',
      'two-player Triangle Duel is solved once at most this many bands are legal',
      number,
      DEFAULTS.bands,
    )
    .option('--min-loss <points>', 'the least that a blunder loses', number, DEFAULTS.minLoss)
    .option('--nodes <n>', 'for each estimate of an unsolved position (default: about 10 ms of search)', number)
    .option('--workers <n>', 'threads (default: one for each usable core)', number)
    .option('--out <file>', 'write the suite here instead of printing it');
  addSeedFlag(command);
  addDbFlag(command);
  addRunFilterFlags(command);
  addExamples(
    command,
    'arena positions --count 10 --out endgames.yaml',
    'arena positions --blunders greedy --run 1 --count 3',
  );
  command.action(async (flags: Flags) => {
    const { blunders: bot, count, out } = flags;
    wholeNumber('count', count, 1, MAX_COUNT);
    wholeNumber('bands', flags.bands, 2, MAX_BANDS);
    if (!(flags.minLoss > 0)) throw optionError('minLoss', `must be above 0, not ${flags.minLoss}.`);
    if (out !== undefined) checkWritable(out);
    const collection = await (bot === undefined
      ? solved(flags)
      : withDatabase(flags.db, (db) => blunders(db, bot, flags)));
    const { length } = collection.positions;
    if (length === 0)
      throw new InputError(
        `No position was found. ${bot === undefined ? 'Raise --bands.' : 'Lower --min-loss, or play more games.'}`,
      );
    if (length < count) warn(`Only ${length} of ${count} positions were found.`);
    if (out === undefined) return print(suiteOf(collection).trimEnd());
    await writeOutput(out, suiteOf(collection));
    warn(
      `Wrote ${counted(length, 'position')}. Try a bot on them: ${commandLine(['regress', out, '--bot', 'greedy'])}`,
    );
  });
}
