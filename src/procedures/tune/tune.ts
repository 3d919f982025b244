import { InputError } from '../../base/errors.ts';
import { readBook } from '../../options/book.ts';
import { optionError, wholeNumber } from '../../options/errors.ts';
import { settingsFrom, wholeRounds, type PlayOptions } from '../../options/settings.ts';
import { BOTS_OPTIONS, PLAY_OPTIONS, type OptionsOf, type OptionTable } from '../../options/table.ts';
import { resolveEach } from '../../roster/resolve.ts';
import { specOf } from '../../roster/spec.ts';
import type { Params } from '../../sdk/params.ts';
import { sprtEloLimit, type SprtSettings, type SprtStatus } from '../../stats/sprt.ts';
import { defaultRate } from '../../stats/spsa.ts';
import { chunksOf } from '../../store/chunks.ts';
import type { Database } from '../../store/database.ts';
import { listRuns, updateRun, type Run } from '../../store/runs.ts';
import { Session, type SessionOptions } from '../../tournament/session.ts';
import { originalOf, placeOf, variantOf, type Axis } from '../axis.ts';
import type { Procedure } from '../procedure.ts';
import { sprtDirector, sprtSettingsFrom, storedTest, testOf } from '../sprt.ts';
import { planOf, Steps, totalsOf, type Totals } from '../steps.ts';
import { TuningDirector } from './director.ts';
import { axesOf, type PathPoint, type TuningPlan } from './plan.ts';

/** Every round stores two bots. */
const MAX_GAMES = 2_000_000;

const DEFAULT_TUNING = { games: 4000, perturbation: 0.12 } as const;

export const TUNE_OPTIONS = {
  params: { kind: 'words', value: 'name,...', help: 'the parameters to tune', usual: 'all that are numbers' },
  games: { kind: 'number', value: 'n', help: 'games of self-play', usual: DEFAULT_TUNING.games },
  testGames: { kind: 'number', value: 'n', help: 'the most games of the final test', usual: 'as many again' },
  perturbation: {
    kind: 'number',
    value: 'share',
    help: "how far a trial strays, of a parameter's range",
    usual: DEFAULT_TUNING.perturbation,
  },
  rate: {
    kind: 'number',
    value: 'share',
    help: 'how far a win moves a parameter in the last round, as a share of the perturbation',
    usual: '1 over the root of the rounds',
  },
} as const satisfies OptionTable;

export interface TuneOptions extends PlayOptions, SessionOptions, OptionsOf<typeof TUNE_OPTIONS> {
  /** One spec. The values that it states are where the tuning starts. */
  readonly bots: readonly string[];
}

export interface TunedParam extends Axis {
  readonly start: number;
  readonly tuned: number;
}

export interface TuningResult extends Totals {
  readonly original: string;
  /** The tuned bot. */
  readonly spec: string;
  readonly params: Params;
  /** Whether it passed the test. */
  readonly improved: boolean;
  readonly tuned: readonly TunedParam[];
  /** Null when the tuning ended where it began, or stopped before its test. */
  readonly test: (SprtStatus & SprtSettings & { readonly run: number }) | null;
  readonly path: readonly PathPoint[];
}

function valuesOf({ axes }: TuningPlan, director: TuningDirector): Params {
  return Object.fromEntries(axes.map((axis, at) => [axis.name, director.tuned[at]]));
}

function outcomeOf(db: Database, run: Run, director: TuningDirector): Omit<TuningResult, keyof Totals> {
  const plan = planOf<TuningPlan>(db, run);
  const { bot, source, given, axes } = plan;
  const values = valuesOf(plan, director);
  const step = listRuns(db, { runs: [run.id] }).find(({ parent }) => parent === run.id);
  const test = step ? { run: step.id, ...storedTest(db, step).status, ...plan.test.sprt } : null;
  return {
    original: specOf(source, given),
    spec: specOf(source, { ...given, ...values }),
    params: { ...bot.params, ...values },
    improved: test?.verdict === 'pass',
    tuned: axes.map((axis, at) => ({ ...axis, start: bot.params[axis.name] as number, tuned: director.tuned[at] })),
    test,
    path: director.path,
  };
}

/** What the stored games of a tuning come to, whether it is finished or not. */
export function storedTuning(db: Database, run: Run): TuningResult {
  const director = new TuningDirector(db, run, planOf<TuningPlan>(db, run));
  for (const { outcomes } of chunksOf(db, run)) director.consume(outcomes);
  return { ...totalsOf(db, run), ...outcomeOf(db, run, director) };
}

/** Plays what is missing of a tuning, and then of its test. After an early stop, the result is the one so far. */
function finishTuning(session: Session, run: Run): Promise<TuningResult> {
  const { db } = session;
  const plan = planOf<TuningPlan>(db, run);
  const { bot } = plan;
  const steps = new Steps(session, run);
  const director = new TuningDirector(db, run, plan);
  const result = (): Omit<TuningResult, keyof Totals> => outcomeOf(db, run, director);

  const tuneAndTest = async (): Promise<Omit<TuningResult, keyof Totals>> => {
    const ending = await session.play(run, director);
    // The run's own games are over, but the procedure is finished only after its test.
    updateRun(db, run, { isFinished: false });
    if (ending.reason !== 'finished') steps.stop(ending);
    const values = valuesOf(plan, director);
    if (Object.entries(values).some(([param, value]) => bot.params[param] !== value)) {
      const config = { ...plan.test, format: 'gauntlet', seed: steps.seedOf(0) } as const;
      await steps.complete({ name: 'test', kind: 'sprt', bots: [variantOf(plan, values), bot], config }, (step) =>
        sprtDirector(step, testOf(step)),
      );
    }
    return result();
  };
  return steps.finish(tuneAndTest, result, { keepsResult: false });
}

/** The smallest gain that the test can tell from none within its games, which is about 1000 over their root. */
function testSettings(games: number, players: number): SprtSettings {
  const elo1 = Math.ceil(1000 / Math.sqrt(games));
  return sprtSettingsFrom({ elo0: 0, elo1: Math.min(elo1, sprtEloLimit('normalized', players)), model: 'normalized' });
}

/** Tunes a bot's parameters by self-play, and tests the result against the original on fresh openings. */
async function runTuning(options: TuneOptions): Promise<TuningResult> {
  const settings = settingsFrom(options);
  const { players } = settings.rules;
  const wanted = wholeNumber('games', options.games ?? DEFAULT_TUNING.games, 1, MAX_GAMES);
  const games = wholeRounds('games', wanted, settings);
  const testGames = wholeRounds('testGames', options.testGames ?? games, settings);
  const rounds = games / players;
  const { perturbation = DEFAULT_TUNING.perturbation, rate = defaultRate(rounds) } = options;
  for (const [option, value] of Object.entries({ perturbation, rate })) {
    if (!(value > 0 && value <= 1)) throw optionError(option, `must be above 0 and at most 1, not ${value}.`);
  }
  if (options.bots.length !== 1) throw new InputError('Name one bot to tune, as in "arena tune ./my-bot.ts".');
  const book = readBook(options.book, settings);

  return Session.with(options, settings.guards, async (session) => {
    session.local.warmUp(games);
    const [bot] = await resolveEach(options.bots, session.roster(settings));
    const axes = axesOf(bot, options.params);
    const plan: TuningPlan = {
      ...originalOf(bot),
      axes,
      spsa: {
        rounds,
        rate,
        start: axes.map((axis) => placeOf(axis, bot.params[axis.name] as number)),
        // Two trials of a whole number should differ by 1 at least.
        perturbations: axes.map(({ integer, from, to }) => Math.max(perturbation, integer ? 0.5 / (to - from) : 0)),
      },
      test: { games: testGames, sprt: testSettings(testGames, players) },
    };
    const config = { ...settings, games, format: 'round-robin', sharesLuck: true } as const;
    return finishTuning(session, await session.start({ kind: 'tune', config, entrants: [bot], book, plan }));
  });
}

export const TUNING: Procedure<TuneOptions, TuningResult> = {
  options: { ...PLAY_OPTIONS, ...BOTS_OPTIONS, ...TUNE_OPTIONS },
  required: 'bots',
  start: runTuning,
  finish: finishTuning,
};
