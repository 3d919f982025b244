import { onlyPool } from '../../analysis/only-pool.ts';
import {
  blunderPositions,
  gameFileFor,
  solvedPositions,
  suiteOf,
  type OwnGame,
  type StatedPosition,
} from '../../analysis/suite-positions.ts';
import { withThreads, type Threads } from '../../analysis/threads.ts';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/numerals.ts';
import { checkWritable, writeOutput } from '../../files/output.ts';
import type { Pool } from '../../games/index.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { limitsFrom, settingsFrom } from '../../options/settings.ts';
import { LIMIT_OPTIONS, START_OPTIONS, THREAD_OPTIONS } from '../../options/table.ts';
import { withDatabase, type Database } from '../../store/database.ts';
import { entriesOf, listRuns } from '../../store/runs.ts';
import { entriesNamed, findRecords } from '../../store/search.ts';
import { defineCommand, type FlagsOf } from '../define.ts';
import { RUN_FILTER_FLAGS, runFilterFrom } from '../filters.ts';
import { DB_FLAG } from '../flags.ts';
import { commandLine, print, warn } from '../output.ts';
import { interruptSignal } from '../playing.ts';
import { StatusLine } from '../status-line.ts';

/** Keeps the file well under the size that a suite may have. */
const MAX_COUNT = 1000;
const MAX_BANDS = 30;
const USUAL_MS = 10;

const FLAGS = {
  blunders: {
    kind: 'text',
    value: 'label',
    help: "take this bot's worst move of each stored game",
    usual: 'solve random positions',
  },
  count: { kind: 'number', value: 'n', help: 'positions', default: 20 },
  bands: {
    kind: 'number',
    value: 'n',
    help: 'two-player Triangle Duel is solved once at most this many bands are legal',
    default: 16,
  },
  minLoss: { kind: 'number', value: 'points', help: 'the least that a blunder loses', default: 2 },
  nodes: {
    ...LIMIT_OPTIONS.nodes,
    help: 'for each estimate of an unsolved position',
    usual: `about ${USUAL_MS} ms of search`,
  },
  ...THREAD_OPTIONS,
  out: { kind: 'text', value: 'file', help: 'write the suite here instead of printing it' },
  seed: START_OPTIONS.seed,
  ...DB_FLAG,
  ...RUN_FILTER_FLAGS,
} as const;
type Flags = FlagsOf<typeof FLAGS>;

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
  const isBot = entriesNamed(db, runs, bot);
  const ownEntries = new Map(runs.map(({ id }, at) => [id, entriesOf(db, id).filter((_, entry) => isBot[at][entry])]));
  const own = runs.filter(({ id }) => ownEntries.get(id)?.length);
  const pool = onlyPool(own);
  function* games(): Generator<OwnGame> {
    for (const record of findRecords(db, { runs: own.map(({ id }) => id), bot })) {
      const isOwn = (label: string): boolean => ownEntries.get(record.run)!.some((entry) => entry.label === label);
      yield { record, seats: record.seats.flatMap((label, seat) => (isOwn(label) ? [seat] : [])) };
    }
  }
  const judging = { exact: flags.bands, effort: { nodes: limitsFrom(flags).nodes ?? undefined, ms: USUAL_MS } };
  return {
    ...pool,
    positions: await take(flags, (threads) => blunderPositions(threads, games(), judging, flags.minLoss)),
  };
}

export default defineCommand({
  flags: FLAGS,
  examples: ['arena positions --count 10 --out endgames.yaml', 'arena positions --blunders greedy --run 1 --count 3'],
  async action(flags) {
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
    const suite = suiteOf(collection, collection.positions, gameFileFor(flags));
    if (out === undefined) return print(suite.trimEnd());
    await writeOutput(out, suite);
    warn(
      `Wrote ${counted(length, 'position')}. Try a bot on them: ${commandLine(['regress', out, '--bot', 'greedy'])}`,
    );
  },
});
