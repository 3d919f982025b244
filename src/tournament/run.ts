import { DEFAULT_GAMES_PER_BOT, FORMATS } from '../defaults.ts';
import { InputError, unknownName } from '../errors.ts';
import { resolveRoster } from '../roster/resolve.ts';
import { widestHalfInterval, type PoolRatings } from '../stats/ratings.ts';
import { ratingsOf } from '../store/pools.ts';
import { entriesOf, type Format, type Run } from '../store/runs.ts';
import { readBook } from './book.ts';
import { formatDirector } from './formats.ts';
import { anchorAmong, optionError, settingsFrom, wholeRounds, type PlayOptions } from './options.ts';
import { Session, type SessionOptions } from './session.ts';
import { summaryOf, type RunSummary } from './summary.ts';

/** With a precision to reach, the run needs some end all the same. */
const MAX_GAMES_FOR_PRECISION = 1_000_000;

export interface TournamentOptions extends PlayOptions, SessionOptions {
  /** Specs, such as "greedy", "./my-bot.ts:depth=3" or "exec:python3 bot.py". */
  readonly bots: readonly string[];
  /** The total, rounded up to whole rounds. */
  readonly games?: number;
  readonly format?: Format;
  /** Stop once every 95% interval is within this many Elo either way. */
  readonly precision?: number;
  /** "BOT=ELO": the rating that the others are stated against. */
  readonly anchor?: string;
}

export interface TournamentResult extends RunSummary {
  /** Only for a run with a precision. */
  readonly precision?: { readonly wanted: number; readonly isReached: boolean };
  readonly pools: readonly PoolRatings[];
}

/** Plays what is missing of a run, and rates it. */
export async function finishTournament(session: Session, run: Run, anchorText?: string): Promise<TournamentResult> {
  const { db } = session;
  const anchor = anchorAmong(anchorText, entriesOf(db, run.id));
  const director = formatDirector(db, run);
  const ending = await session.play(run, director);
  const pools = ratingsOf(db, { runs: [run.id] }, anchor);
  const wanted = run.config.precision;
  if (wanted === undefined) return { ...summaryOf(db, run, ending), pools };
  const isReached =
    director.isDecided || ratingsOf(db, { runs: [run.id] }).some((pool) => widestHalfInterval(pool) <= wanted);
  return { ...summaryOf(db, run, ending), precision: { wanted, isReached }, pools };
}

/** Plays a tournament, stores it and rates it. Bad options throw an InputError before anything is written. */
export async function runTournament(options: TournamentOptions): Promise<TournamentResult> {
  const { bots, precision, keepGoing = false, format = precision === undefined ? 'round-robin' : 'adaptive' } = options;
  const settings = settingsFrom(options);
  const games = options.games === undefined ? undefined : wholeRounds('games', options.games, settings);
  if (!FORMATS.includes(format)) throw unknownName('format', format, FORMATS);
  if (precision !== undefined && !(precision > 0)) throw optionError('precision', `must be above 0, not ${precision}.`);
  if (bots.length === 0) throw new InputError('Name the bots that play, as in "arena run greedy random".');
  const book = options.book === undefined ? undefined : readBook(options.book, settings);

  return Session.with(options, settings.guards, async (session) => {
    session.threads.warmUp(games ?? DEFAULT_GAMES_PER_BOT);
    const entrants = await resolveRoster(bots, session.roster(settings.game));
    if (entrants.length === 1) {
      throw new InputError(`A bot is never rated against itself. Add an opponent, or enter "${bots[0]}" twice.`);
    }
    anchorAmong(options.anchor, entrants);
    const usual = precision === undefined ? DEFAULT_GAMES_PER_BOT * entrants.length : MAX_GAMES_FOR_PRECISION;
    const config = { ...settings, games: games ?? wholeRounds('games', usual, settings), format, precision, keepGoing };
    return finishTournament(session, session.start({ kind: 'run', config, entrants, book }), options.anchor);
  });
}
