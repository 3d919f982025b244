import { DEFAULT_GAMES_PER_BOT, FORMATS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { entryOf } from '../match/batch.ts';
import type { GameSettings } from '../match/settings.ts';
import { anchorsFrom, checkAnchorsOfEntrants, checkAnchorsOfRun } from '../options/anchors.ts';
import { readBook, type Book } from '../options/book.ts';
import { optionError } from '../options/errors.ts';
import { describeCombination } from '../options/pool.ts';
import { combinedSettingsFrom, inCombination, wholeRounds, type CombinedPlayOptions } from '../options/settings.ts';
import {
  BOTS_OPTIONS,
  PLAY_OPTIONS,
  POOLS_OPTIONS,
  RANKING_OPTIONS,
  RATING_OPTIONS,
  type OptionsOf,
  type OptionTable,
} from '../options/table.ts';
import { eachOnce } from '../roster/entrants.ts';
import { poolsOfLadders } from '../roster/ladder.ts';
import { resolveRoster } from '../roster/resolve.ts';
import type { Entrant } from '../roster/types.ts';
import { orderChanges, type OrderChange } from '../stats/order.ts';
import { ratePool, widestHalfInterval, type PoolRatings } from '../stats/ratings.ts';
import type { Database } from '../store/database.ts';
import { poolOf } from '../store/pools.ts';
import { chosenPools, ratePools } from '../store/ratings.ts';
import { attach, attachmentOf, entriesOf, type Run } from '../store/runs.ts';
import { dealingFor } from '../tournament/dealer.ts';
import type { Director } from '../tournament/director.ts';
import { formatDirector, type RunStore, type Plan } from '../tournament/formats.ts';
import { Session, type SessionOptions } from '../tournament/session.ts';
import { summaryOf, type RunSummary } from '../tournament/summary.ts';
import { checkNewTotal, playCombinations, stepsOf, type Combination } from './combinations.ts';
import type { Procedure } from './procedure.ts';
import type { ResumeOptions } from './resume.ts';

/** With a precision to reach, the run needs some end all the same. */
export const MAX_GAMES_FOR_PRECISION = 1_000_000;

export const TOURNAMENT_OPTIONS = {
  games: {
    kind: 'number',
    value: 'n',
    help: 'the total for each set of rules, rounded up to whole rounds',
    usual: `${DEFAULT_GAMES_PER_BOT} for each bot`,
  },
  format: { kind: 'text', value: 'name', choices: FORMATS, help: FORMATS.join(', '), usual: 'round-robin' },
  precision: { kind: 'number', value: 'elo', help: 'stop once every 95% interval is within this; implies adaptive' },
  ...RANKING_OPTIONS,
} as const satisfies OptionTable;

export interface TournamentOptions
  extends CombinedPlayOptions, SessionOptions, OptionsOf<typeof TOURNAMENT_OPTIONS & typeof RATING_OPTIONS> {
  /** Specs, such as "greedy", "./my-bot.ts:depth=3" or "exec:python3 bot.py". */
  readonly bots: readonly string[];
}

export interface TournamentResult extends RunSummary {
  /** Only for a run with a precision. With `isOutOfOpenings` it stopped short of it, since more games would repeat the old ones. */
  readonly precision?: { readonly wanted: number; readonly isReached: boolean; readonly isOutOfOpenings?: true };
  /** One for each set of rules. */
  readonly pools: readonly PoolRatings[];
  /** Only for a run under several sets of rules. */
  readonly orderChanges?: readonly OrderChange[];
}

function configOf(
  settings: GameSettings,
  options: TournamentOptions,
  bots: number,
  book?: Book,
): Combination['config'] {
  const { precision, rankBy, format = precision === undefined ? 'round-robin' : 'adaptive' } = options;
  const usual = precision === undefined ? DEFAULT_GAMES_PER_BOT * bots : MAX_GAMES_FOR_PRECISION;
  const games = wholeRounds('games', options.games ?? usual, settings);
  const dealing = book && dealingFor(format, bots, settings.rules.players, book.length);
  return { ...settings, games, format, dealing, precision, rankBy };
}

async function entrantsFor(session: Session, settings: GameSettings, options: TournamentOptions): Promise<Entrant[]> {
  const entrants = await resolveRoster(options.bots, session.roster(settings));
  if (entrants.length === 1) {
    throw new InputError(`A bot is never rated against itself. Add an opponent, or enter "${options.bots[0]}" twice.`);
  }
  checkAnchorsOfEntrants(options.anchor, entrants, settings.limits);
  return entrants;
}

/** Plays a tournament, stores it and rates it. Bad options throw an InputError before anything is written. */
async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  const { bots, precision } = options;
  const all = combinedSettingsFrom(options);
  // The usual number depends on the bots, which are not known yet.
  const leastGames = wholeRounds('games', options.games ?? DEFAULT_GAMES_PER_BOT, all[0]);
  if (precision !== undefined && !(precision > 0)) throw optionError('precision', `must be above 0, not ${precision}.`);
  if (bots.length === 0) throw new InputError('Name the bots that play, as in "arena run greedy random".');
  const books = all.map((settings) => inCombination(all, settings, () => readBook(options.book, settings)));

  return Session.with(options, all[0].guards, async (session) => {
    session.local.warmUp(leastGames * all.length);
    // A built-in bot has a version for each game, and a ladder has levels for each set of rules.
    const hasLadder = poolsOfLadders(bots, options.botFolder).length > 0;
    const rosters = new Map<string, Entrant[]>();
    const plan: Combination[] = [];
    for (const [at, settings] of all.entries()) {
      const [name, book] = [describeCombination(settings, all), books[at]];
      const key = hasLadder ? name : settings.game;
      const roster = rosters.get(key) ?? (await entrantsFor(session, settings, options));
      rosters.set(key, roster);
      const config = configOf(settings, options, roster.length, book);
      plan.push({ name, kind: 'run', bots: roster.map(entryOf), config, book });
    }
    const entrants = eachOnce([...rosters.values()].flat());
    const [{ config, book }] = plan;
    const withSteps = { config: { ...config, games: 0, combinations: all.length }, pools: all, plan };
    const run = await session.start({ kind: 'run', entrants, ...(all.length === 1 ? { config, book } : withSteps) });
    return finishTournament(session, run, { anchor: options.anchor });
  });
}

/** Plays what is missing of a run, and rates it. */
async function finishTournament(
  session: Session,
  run: Run,
  { anchor, games }: ResumeOptions,
): Promise<TournamentResult> {
  const { db } = session;
  const { combinations, rankBy, precision: wanted } = run.config;
  const directorOf = (each: Run): Director =>
    formatDirector(each.config, entriesOf(db, each.id).length, storeOf(db, each));
  const summary = combinations
    ? await playCombinations(session, run, directorOf, games)
    : summaryOf(db, run, await session.play(run, directorOf(run)));
  const stored = chosenPools(db, { runs: [run.id], rankBy });
  const anchors = anchorsFrom(anchor);
  const pools = ratePools(db, stored, anchors);
  const result = { ...summary, pools, ...(combinations && { orderChanges: orderChanges(stored) }) };
  if (wanted === undefined) return result;
  const unanchored = anchors.length === 0 ? pools : ratePools(db, stored, []);
  const short = stored.filter((_, at) => widestHalfInterval(unanchored[at]) > wanted).flatMap(({ runs }) => runs);
  const isReached = short.length === 0 && stored.length === (combinations ?? 1);
  const isOutOfOpenings = short.some(({ isFinished, played, config }) => isFinished && played < config.games);
  return { ...result, precision: { wanted, isReached, ...(isOutOfOpenings && { isOutOfOpenings }) } };
}

function storeOf(db: Database, run: Run): RunStore {
  return {
    ratings: () => ratePool({ ...poolOf(db, [run]), rankBy: run.config.rankBy }),
    plan(generation, make) {
      const name = `plan ${generation}`;
      const stored = attachmentOf<Plan>(db, run.id, name);
      const plan = stored ?? make();
      if (!stored) attach(db, run.id, name, plan);
      return plan;
    },
  };
}

export const TOURNAMENT: Procedure<TournamentOptions, TournamentResult> = {
  options: { ...PLAY_OPTIONS, ...POOLS_OPTIONS, ...BOTS_OPTIONS, ...TOURNAMENT_OPTIONS, ...RATING_OPTIONS },
  required: 'bots',
  isExtensible: true,
  start: runTournament,
  finish: finishTournament,
  checkResume(db, run, { anchor, games }) {
    checkAnchorsOfRun(anchor, db, stepsOf(db, run).at(0) ?? run);
    if (games !== undefined) checkNewTotal(db, run, games);
  },
};
