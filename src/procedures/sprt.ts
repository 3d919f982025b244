import { DEFAULT_MAX_GAMES, DEFAULT_SPRT } from '../base/defaults.ts';
import { InputError } from '../base/errors.ts';
import { decimal } from '../base/numerals.ts';
import type { Outcomes } from '../match/outcomes.ts';
import { readBook } from '../options/book.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../options/settings.ts';
import { BOTS_OPTIONS, HYPOTHESIS_OPTIONS, PLAY_OPTIONS, type OptionsOf, type OptionTable } from '../options/table.ts';
import { playerKey } from '../roster/players.ts';
import { resolveEach } from '../roster/resolve.ts';
import { SequentialTest, type SprtPoint } from '../stats/sequential-test.ts';
import { checkSprtSettings, type SprtSettings, type SprtStatus } from '../stats/sprt.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import { entriesOf, type Run } from '../store/runs.ts';
import type { Director } from '../tournament/director.ts';
import { HopelessWatch } from '../tournament/hopeless.ts';
import type { Ending } from '../tournament/runner.ts';
import { Session, type SessionOptions } from '../tournament/session.ts';
import { summaryOf, type RunSummary } from '../tournament/summary.ts';
import { gauntlet } from '../tournament/tables.ts';
import type { Procedure } from './procedure.ts';

export const SPRT_OPTIONS = {
  ...HYPOTHESIS_OPTIONS,
  maxGames: { kind: 'number', value: 'n', help: 'then the test is inconclusive', usual: DEFAULT_MAX_GAMES },
} as const satisfies OptionTable;

export interface SprtOptions extends PlayOptions, SessionOptions, OptionsOf<typeof SPRT_OPTIONS> {
  /** The candidate's spec, then the baseline's. */
  readonly bots: readonly string[];
}

export interface SprtResult extends RunSummary, SprtStatus, SprtSettings {
  readonly candidate: string;
  readonly baseline: string;
}

export function sprtSettingsFrom(options: Partial<SprtSettings>): SprtSettings {
  const defaults: SprtSettings = DEFAULT_SPRT;
  const { elo0 = defaults.elo0, elo1 = defaults.elo1, alpha = defaults.alpha, beta = defaults.beta } = options;
  return { elo0, elo1, alpha, beta, model: options.model ?? defaults.model };
}

/** A run's sequential test. `--keep-going` accepts a pass that rests on the baseline's forfeits. */
export function testOf({ config }: Run): SequentialTest {
  return new SequentialTest(config.sprt!, config.rules.players, config.keepGoing, config.sharesLuck);
}

/** The status of a test, with the verdict that goes with the way that its run ended. */
function statusAfter({ status }: SequentialTest, { reason, entry }: Omit<Ending, 'waiting'>): SprtStatus {
  if (status.finished || reason === 'finished') return status;
  if (reason === 'interrupted') return { ...status, verdict: 'inconclusive' };
  return { ...status, verdict: entry === 0 ? 'fail' : 'inconclusive', reason: 'forfeits' };
}

/** The test of a stored run whose config has `sprt`. */
export function storedTest(db: Database, run: Run): { status: SprtStatus; path: readonly SprtPoint[] } {
  const test = testOf(run);
  const watch = new HopelessWatch();
  for (const { outcomes } of chunksOf(db, run)) {
    test.add(outcomes);
    if (!run.config.keepGoing) watch.consume(outcomes);
  }
  const reason = run.isFinished ? 'finished' : watch.hopeless === undefined ? 'interrupted' : 'forfeits';
  return { status: statusAfter(test, { reason, entry: watch.hopeless }), path: test.path };
}

/** Short enough for a progress line. */
export function describeLlr({ llr, lower, upper }: SequentialTest['progress']): string {
  return `LLR ${decimal(llr, 2)} (${decimal(lower, 2)}, ${decimal(upper, 2)})`;
}

/** The candidate takes one seat, and the baseline all the others. */
export function sprtDirector({ config }: Run, test: SequentialTest): Director {
  const limit = config.sprt?.gameLimit ?? Infinity;
  return {
    get isDecided() {
      return test.finished;
    },
    get status() {
      return describeLlr(test.progress);
    },
    horizon: (played) => (played < limit ? limit : Infinity),
    tableOf: gauntlet(2, config.rules.players, config.seed),
    consume: (outcomes: Outcomes) => test.add(outcomes),
  };
}

/** Plays a run whose config has `sprt`, with the candidate as its first entry, until the test ends. */
async function finishSprt(session: Session, run: Run): Promise<SprtResult> {
  const test = testOf(run);
  const ending = await session.play(run, sprtDirector(run, test));
  const [candidate, baseline] = entriesOf(session.db, run.id).map(({ label }) => label);
  const status = statusAfter(test, ending);
  return {
    ...status,
    ...(run.config.sprt as SprtSettings),
    candidate,
    baseline,
    ...summaryOf(session.db, run, ending),
    // Judged anew, a test may need fewer than are stored.
    games: status.games,
  };
}

/** Plays a candidate against a baseline until the games say whether it is stronger. */
async function runSprt(options: SprtOptions): Promise<SprtResult> {
  const settings = settingsFrom(options);
  const sprt = sprtSettingsFrom(options);
  checkSprtSettings(sprt, settings.rules.players);
  const games = wholeRounds('maxGames', options.maxGames ?? DEFAULT_MAX_GAMES, settings);
  if (options.bots.length !== 2) throw new InputError('Name two bots: the candidate, then the baseline.');
  const book = readBook(options.book, settings);

  return Session.with(options, settings.guards, async (session) => {
    session.local.warmUp(games);
    const entrants = await resolveEach(options.bots, session.roster(settings));
    if (new Set(entrants.map((bot) => playerKey(bot, settings.limits))).size === 1) {
      session.tell('Warning: the candidate and the baseline have the same code and parameters.');
    }
    const config = {
      ...settings,
      games,
      format: 'gauntlet',
      keepGoing: options.keepGoing ?? false,
      sharesLuck: true,
      sprt,
    } as const;
    return finishSprt(session, await session.start({ kind: 'sprt', config, entrants, book }));
  });
}

export const SPRT: Procedure<SprtOptions, SprtResult> = {
  options: { ...PLAY_OPTIONS, ...BOTS_OPTIONS, ...SPRT_OPTIONS },
  required: 'bots',
  isExtensible: true,
  start: runSprt,
  finish: finishSprt,
};
