// Most procedures have steps, which are runs of their own. Resuming one goes
// through the procedure again, and finds each step's games stored.
import pLimit from 'p-limit';
import { allInOrder, Interrupted } from '../base/errors.ts';
import { cached } from '../base/maps.ts';
import { sumOf } from '../base/numerals.ts';
import { Rng } from '../games/rng.ts';
import type { Entry } from '../match/batch.ts';
import { forfeited, type Forfeited } from '../match/forfeit-tally.ts';
import type { PlayedGames } from '../match/played.ts';
import type { Script } from '../match/script.ts';
import { STREAMS, type StatedSettings } from '../match/settings.ts';
import type { Book } from '../options/book.ts';
import { withDistinctLabels } from '../roster/entrants.ts';
import { sha256 } from '../roster/hash.ts';
import type { BotVersion, Entrant } from '../roster/types.ts';
import { loadVersion } from '../store/bots.ts';
import { chunksOf } from '../store/chunks.ts';
import type { Database } from '../store/database.ts';
import { forfeitsOf } from '../store/forfeits.ts';
import { attach, attachmentOf, getRun, listRuns, updateRun, type Run, type RunConfig } from '../store/runs.ts';
import { writeIfFree } from '../store/writing.ts';
import type { Director } from '../tournament/director.ts';
import type { Ending } from '../tournament/runner.ts';
import type { Session } from '../tournament/session.ts';
import { summaryOf, type RunSummary } from '../tournament/summary.ts';
import { playScripts, type UnstoredGame } from '../tournament/unstored.ts';
import { meetingDirector, type Meeting } from './meetings.ts';

const PROGRESS_MS = 5000;

/** A procedure was interrupted, or met a bot that only forfeits. */
class StoppedEarly extends Error {
  readonly summary: RunSummary;

  constructor(summary: RunSummary) {
    super(`Run ${summary.run} stopped early.`);
    this.summary = summary;
  }
}

/** What a procedure says of its run, with the games, the time and the forfeits of all its steps. */
export type Totals = Pick<RunSummary, 'run' | 'seed' | 'games' | 'seconds'> & Forfeited;

export function totalsOf(db: Database, { id, config }: Run): Totals {
  const runs = listRuns(db, { runs: [id] });
  const sum = (field: 'played' | 'seconds'): number => runs.reduce((total, run) => total + run[field], 0);
  const seconds = Math.round(1000 * sum('seconds')) / 1000;
  return { run: id, seed: config.seed, games: sum('played'), seconds, ...forfeited(forfeitsOf(db, runs)) };
}

/** The result that a procedure had when it finished or stopped. One that was killed has none, nor has the first release's. */
export function storedResult<Result extends Totals>(db: Database, run: Run): Result | undefined {
  const totals = totalsOf(db, run);
  const result = attachmentOf<Result>(db, run.id, run.isFinished ? 'result' : 'result so far');
  return result && (run.isFinished || result.games === totals.games) ? { ...result, ...totals } : undefined;
}

/** What a procedure that stopped early says. Only then has its result an `ending`. */
export type Stop = RunSummary & Totals;

export function isStop<Result extends object>(result: Result): result is Result & Stop {
  return 'ending' in result;
}

export interface Step {
  /** Unique in its procedure. */
  readonly name: string;
  readonly kind: string;
  readonly bots: readonly Entry[];
  /** Laid over the configuration of the procedure's run. */
  readonly config: Partial<RunConfig>;
  /** They set its number of games. Without them or a director, the first bot plays the second. */
  readonly meetings?: readonly Meeting[];
  /** By default, the book of the procedure's run. */
  readonly book?: Book;
}

/** The plan that a procedure's run was started with. */
export function planOf<Plan>(db: Database, run: Run): Plan {
  return attachmentOf<Plan>(db, run.id, 'plan') as Plan;
}

/** The steps of one run. */
export class Steps {
  readonly session: Session;
  readonly parent: Run;
  /** By hash. A bot is asked to follow many times, and its code may be large. */
  readonly #followers = new Map<string, BotVersion>();
  /** The step that was begun last. */
  latest: Run | undefined;

  constructor(session: Session, parent: Run) {
    this.session = session;
    this.parent = parent;
  }

  get totals(): Totals {
    return totalsOf(this.session.db, this.parent);
  }

  /** A seed that gives step `number` openings of its own. */
  seedOf(number: number): number {
    return new Rng(this.parent.config.seed, number, STREAMS.steps).int(2 ** 31);
  }

  /** The same for a step that adds to stored games. `basis` describes those, so that it gets other openings. */
  seedAfter(basis: unknown): number {
    return this.seedOf(Number.parseInt(sha256(JSON.stringify(basis)).slice(0, 7), 16));
  }

  /** Plays what is missing of a step. The director has seen all its games afterwards. Throws if it is interrupted. */
  async play(step: Step, directorOf?: (run: Run) => Director): Promise<Omit<RunSummary, 'run'> & { run: Run }> {
    const { session } = this;
    const run = (this.latest = await this.#open(step));
    const director = directorOf?.(run) ?? meetingDirector(run, step.meetings);
    if (run.isFinished) {
      for (const { outcomes } of chunksOf(session.db, run)) director.consume(outcomes);
      return { ...summaryOf(session.db, run, { reason: 'finished', waiting: 0 }), run };
    }
    const summary = summaryOf(session.db, run, await session.play(run, director, step.name));
    session.release(run);
    if (summary.ending === 'interrupted') throw new StoppedEarly(summary);
    return { ...summary, run };
  }

  /** The same for a procedure that cannot go on without all of the step's games. */
  async complete(step: Step, directorOf?: (run: Run) => Director): Promise<Run> {
    const summary = await this.play(step, directorOf);
    if (summary.ending !== 'finished') throw new StoppedEarly({ ...summary, run: summary.run.id });
    return summary.run;
  }

  /** One of the run's bots with its code. */
  entrantOf<Bot extends Entry>(bot: Bot): Bot & Entrant {
    return { ...bot, version: loadVersion(this.session.db, bot.hash, this.parent.id) };
  }

  /** Has one of the run's bots play along given moves, under the run's guards. */
  follow(
    settings: StatedSettings,
    bot: Entry,
    scripts: readonly Script[],
    executor = this.session.executor,
  ): Promise<UnstoredGame[]> {
    const { signal, botOutput } = this.session;
    if (signal?.aborted) throw new Interrupted();
    const onPlayed = (played: PlayedGames): void => botOutput.take(played, () => `run ${this.parent.id} position`);
    const venue = { executor, keepsLogs: botOutput.keepsLogs, onPlayed };
    const version = cached(this.#followers, bot.hash, () => this.entrantOf(bot).version);
    const { guards } = this.parent.config;
    return playScripts(venue, { ...settings, guards, notes: false }, { ...bot, version }, scripts);
  }

  /** The result of work that stores no games. It is kept with the run under `key`, so a resume does not repeat it. */
  async kept<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const { session, parent } = this;
    const stored = attachmentOf<Result>(session.db, parent.id, key);
    if (stored !== undefined) return stored;
    const result = await work();
    await session.write(() => attach(session.db, parent.id, key, result));
    return result;
  }

  /** The same for many parts, on as many workers as there are. `noun` names a part in the news. */
  keptParts<Result>(noun: string, keys: readonly string[], work: (part: number) => Promise<Result>): Promise<Result[]> {
    const { executor } = this.session;
    const workers = pLimit(Math.max(1, executor.workers));
    let toldMs = performance.now();
    const doPart = async (key: string, part: number): Promise<Result> => {
      const result = await this.kept(key, () => work(part));
      // A queue's workers come and go.
      workers.concurrency = Math.max(1, executor.workers);
      if (performance.now() - toldMs < PROGRESS_MS) return result;
      toldMs = performance.now();
      this.session.tell(`${noun} ${part + 1} of ${keys.length}`);
      return result;
    };
    return allInOrder(keys.map((key, part) => workers(doPart, key, part)));
  }

  /** Ends the procedure because its own run stopped early. */
  stop(ending: Ending): never {
    throw new StoppedEarly(summaryOf(this.session.db, this.parent, ending));
  }

  /**
   * The result of `work`, which finishes the procedure. If that stops early, what `soFar` has to show instead.
   * Either is stored for the run's page, unless the page works it out from the games.
   */
  async finish<Result, Part extends object>(
    work: () => Promise<Result>,
    soFar: () => Part,
    { keepsResult = true } = {},
  ): Promise<(Result & Totals) | (Part & Stop)> {
    const { db } = this.session;
    try {
      const result = await work();
      await this.session.write(() => {
        updateRun(db, this.parent, { isFinished: true });
        const { verdict } = result as { verdict?: Verdict };
        if (verdict) attach(db, this.parent.id, 'verdict', verdict);
        if (keepsResult) attach(db, this.parent.id, 'result', result);
      });
      return { ...this.totals, ...result };
    } catch (error) {
      if (!(error instanceof StoppedEarly || error instanceof Interrupted)) throw error;
      const summary =
        error instanceof StoppedEarly
          ? error.summary
          : summaryOf(db, this.parent, { reason: 'interrupted', waiting: 0 });
      const part = soFar();
      const result = { ...summary, ...this.totals, ...part };
      const hasAny = Object.keys(part).length > 0;
      if (keepsResult && hasAny) writeIfFree(db, () => attach(db, this.parent.id, 'result so far', result));
      return result;
    }
  }

  async #open({ name, kind, bots, config, meetings, book }: Step): Promise<Run> {
    const { session, parent } = this;
    const { db } = session;
    const key = `step ${name}`;
    const id = attachmentOf<number>(db, parent.id, key);
    if (id !== undefined) {
      const { guards, keepGoing } = parent.config;
      const run = getRun(db, id).isFinished ? getRun(db, id) : await session.reopen(id);
      // A finished step gets the new `keepGoing` too, since its games are judged again.
      const changed = { ...run.config, keepGoing, ...(!run.isFinished && { guards, ...config }) };
      await session.write(() => updateRun(db, run, { config: changed }));
      return run;
    }
    const { players } = config.rules ?? parent.config.rules;
    const size = meetings && { games: players * sumOf(meetings.map(({ rounds }) => rounds)) };
    const newRun = {
      kind,
      // A step with a game of its own, as a suite's check has, must not inherit the hash of the parent's game.
      config: { ...parent.config, ...(config.game !== undefined && { gameHash: undefined }), ...config, ...size },
      entrants: withDistinctLabels(bots).map((bot) => this.entrantOf(bot)),
      book: book ?? attachmentOf<Book>(db, parent.id, 'book'),
      parent: parent.id,
    };
    return session.start(newRun, (run) => attach(db, parent.id, key, run.id));
  }
}

export type Verdict = 'pass' | 'fail' | 'inconclusive';

export function worstVerdict(parts: readonly { readonly verdict: Verdict }[]): Verdict {
  return (['fail', 'inconclusive'] as const).find((bad) => parts.some(({ verdict }) => verdict === bad)) ?? 'pass';
}
