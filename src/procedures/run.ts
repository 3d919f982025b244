import { DEFAULT_GAMES_PER_BOT, FORMATS } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { anchorsFrom, checkAnchorsOfEntrants, checkAnchorsOfRun } from '../options/anchors.ts';
import { readBook } from '../options/book.ts';
import { optionError } from '../options/errors.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../options/settings.ts';
import {
  BOTS_OPTIONS,
  PLAY_OPTIONS,
  RANKING_OPTIONS,
  RATING_OPTIONS,
  type OptionsOf,
  type OptionTable,
} from '../options/table.ts';
import { resolveRoster } from '../roster/resolve.ts';
import { ratePool, widestHalfInterval, type PoolRatings } from '../stats/ratings.ts';
import type { Database } from '../store/database.ts';
import { poolOf } from '../store/pools.ts';
import { ratingsOf } from '../store/ratings.ts';
import { attach, attachmentOf, entriesOf, type Run } from '../store/runs.ts';
import { dealingFor } from '../tournament/dealer.ts';
import { formatDirector, type RunStore, type Plan } from '../tournament/formats.ts';
import { Session, type SessionOptions } from '../tournament/session.ts';
import { summaryOf, type RunSummary } from '../tournament/summary.ts';
import type { Procedure } from './procedure.ts';

/** With a precision to reach, the run needs some end all the same. */
export const MAX_GAMES_FOR_PRECISION = 1_000_000;

export const TOURNAMENT_OPTIONS = {
  games: {
    kind: 'number',
    value: 'n',
    help: 'the total, rounded up to whole rounds',
    usual: `${DEFAULT_GAMES_PER_BOT} for each bot`,
  },
  format: { kind: 'text', value: 'name', choices: FORMATS, help: FORMATS.join(', '), usual: 'round-robin' },
  precision: { kind: 'number', value: 'elo', help: 'stop once every 95% interval is within this; implies adaptive' },
  ...RANKING_OPTIONS,
} as const satisfies OptionTable;

export interface TournamentOptions
  extends PlayOptions, SessionOptions, OptionsOf<typeof TOURNAMENT_OPTIONS & typeof RATING_OPTIONS> {
  /** Specs, such as "greedy", "./my-bot.ts:depth=3" or "exec:python3 bot.py". */
  readonly bots: readonly string[];
}

export interface TournamentResult extends RunSummary {
  /** Only for a run with a precision. With `isOutOfOpenings` it stopped short of it, since more games would repeat the old ones. */
  readonly precision?: { readonly wanted: number; readonly isReached: boolean; readonly isOutOfOpenings?: true };
  readonly pools: readonly PoolRatings[];
}

/** Plays a tournament, stores it and rates it. Bad options throw an InputError before anything is written. */
async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  const { bots, precision, format = precision === undefined ? 'round-robin' : 'adaptive' } = options;
  const settings = settingsFrom(options);
  const games = options.games === undefined ? undefined : wholeRounds('games', options.games, settings);
  if (precision !== undefined && !(precision > 0)) throw optionError('precision', `must be above 0, not ${precision}.`);
  if (bots.length === 0) throw new InputError('Name the bots that play, as in "arena run greedy random".');
  const book = readBook(options.book, settings);

  return Session.with(options, settings.guards, async (session) => {
    session.local.warmUp(games ?? DEFAULT_GAMES_PER_BOT);
    const entrants = await resolveRoster(bots, session.roster(settings));
    if (entrants.length === 1) {
      throw new InputError(`A bot is never rated against itself. Add an opponent, or enter "${bots[0]}" twice.`);
    }
    checkAnchorsOfEntrants(options.anchor, entrants, settings.limits);
    const usual = precision === undefined ? DEFAULT_GAMES_PER_BOT * entrants.length : MAX_GAMES_FOR_PRECISION;
    const dealing = book && dealingFor(format, entrants.length, settings.rules.players, book.length);
    const total = games ?? wholeRounds('games', usual, settings);
    const config = { ...settings, games: total, format, dealing, precision, rankBy: options.rankBy };
    return finishTournament(session, await session.start({ kind: 'run', config, entrants, book }), options);
  });
}

/** Plays what is missing of a run, and rates it. */
async function finishTournament(
  session: Session,
  run: Run,
  { anchor }: OptionsOf<typeof RATING_OPTIONS>,
): Promise<TournamentResult> {
  const { db } = session;
  const entries = entriesOf(db, run.id);
  const anchors = anchorsFrom(anchor);
  const director = formatDirector(run.config, entries.length, storeOf(db, run));
  const ending = await session.play(run, director);
  const filter = { runs: [run.id], rankBy: run.config.rankBy };
  const result = { ...summaryOf(db, run, ending), pools: ratingsOf(db, filter, anchors) };
  const wanted = run.config.precision;
  if (wanted === undefined) return result;
  const unanchored = anchors.length === 0 ? result.pools : ratingsOf(db, filter);
  const isReached = unanchored.some((pool) => widestHalfInterval(pool) <= wanted);
  return {
    ...result,
    precision: { wanted, isReached, ...(director.isDecided && !isReached && { isOutOfOpenings: true }) },
  };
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
  options: { ...PLAY_OPTIONS, ...BOTS_OPTIONS, ...TOURNAMENT_OPTIONS, ...RATING_OPTIONS },
  required: 'bots',
  isExtensible: true,
  start: runTournament,
  finish: finishTournament,
  checkResume: (db, run, { anchor }) => checkAnchorsOfRun(anchor, db, run),
};
