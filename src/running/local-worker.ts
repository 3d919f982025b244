import { GameFault, Interrupted, OperationError } from '../base/errors.ts';
import type { Move } from '../games/contract.ts';
import { gameFault } from '../games/fault.ts';
import { startOf } from '../games/index.ts';
import { partOf, type Batch } from '../match/batch.ts';
import type { Ruling } from '../match/faults.ts';
import { countGames, type PlayedGames } from '../match/played.ts';
import type { BotCode } from '../roster/types.ts';
import type { BotProfile } from '../sdk/profile.ts';
import type { CodeLookup } from './executor.ts';
import { Host, type Failure, type JobResult } from './host/host.ts';
import type { ActiveSeat } from './host/journal.ts';
import { hashesIn, type HostOptions, type Job, type PlayJob } from './host/messages.ts';
import { loadFailure } from './modules/load.ts';

/** Failures in a row that no bot can be blamed for, before the arena gives up. */
const MAX_UNEXPLAINED_FAILURES = 5;

function rulingOf({ index, seat, ply, moves }: ActiveSeat, { reason, detail, log }: Failure): Ruling {
  return { seat, ply, moves, reason, detail, log: log?.index === index && log.ply === ply ? log.text : undefined };
}

/**
 * One worker: it keeps a host alive, and finds out who is to blame when a job fails there. A bot that overruns its time
 * or exits is blamed at once. Any other failure may come from outside or from an earlier game, so it counts only when it
 * happens again with that game alone in a fresh process.
 */
export class LocalWorker {
  readonly #options: HostOptions;
  /** The hashes of the bots that were in a job that changed globals. All workers share it. */
  readonly #apart: Set<string>;
  readonly #hosts = new Set<Host>();
  #main: Host | undefined;
  #metersSeats = false;
  #isCancelled = false;

  constructor(options: HostOptions, apart: Set<string>) {
    this.#apart = apart;
    this.#options = options;
  }

  /** Whether it has been started. A process that died is replaced at once when there is work. */
  get isWarm(): boolean {
    return this.#main !== undefined;
  }

  get pids(): readonly number[] {
    return this.#main?.pids ?? [];
  }

  /** Starts the process ahead of its first job. */
  warmUp(): void {
    this.#mainHost();
  }

  async inspect(code: BotCode, isAlone = false): Promise<BotProfile> {
    const result = await this.#attempt<BotProfile>({ inspect: code.hash }, () => code, isAlone);
    if ('value' in result) return result.value;
    if (result.failure.reason === 'crash' && !isAlone) return this.inspect(code, true);
    throw loadFailure(result.failure.reason, result.failure.detail);
  }

  /**
   * The job's games, up to the first in which a bot fails. A failure loses the job's results, so the games before it are
   * played again. The failed game follows, with a ruling that makes the bot forfeit, or else alone to find the culprit.
   */
  async play(job: PlayJob, codeOf: CodeLookup, isAlone = false, failures = 0): Promise<PlayedGames[]> {
    const { batch } = job;
    const knownApart = this.#apart.size;
    const result = await this.#attempt<PlayedGames>(job, codeOf, isAlone || failures > 0);
    if ('value' in result) return [result.value];
    const { failure } = result;
    const { activeSeat } = failure;
    if (failure.gameHungAfter) throw this.#hangOf(batch, failure.gameHungAfter);
    if (!activeSeat) {
      if (failures < MAX_UNEXPLAINED_FAILURES) return this.play(job, codeOf, isAlone, failures + 1);
      throw new OperationError(`A worker keeps failing outside any bot's move. ${failure.detail}`);
    }
    const before = partOf(batch, batch.firstIndex, activeSeat.index - batch.firstIndex);
    const parts = before.games === 0 ? [] : await this.play({ batch: before, rulings: [], maxMs: Infinity }, codeOf);
    if (countGames(parts) < before.games) return parts;
    const rulings = failure.isCertain || isAlone ? [...job.rulings, rulingOf(activeSeat, failure)] : job.rulings;
    const game = { batch: partOf(batch, activeSeat.index, 1), rulings, maxMs: Infinity };
    parts.push(...(await this.play(game, codeOf, isAlone || !failure.isCertain)));
    // The failure may have come from a rival's changes to the globals, which are now out of the way.
    return this.#apart.size > knownApart ? this.play(job, codeOf, isAlone) : parts;
  }

  /** Ends the worker for good. */
  async cancel(): Promise<void> {
    this.#isCancelled = true;
    for (const host of this.#hosts) host.kill();
    await Promise.all([...this.#hosts].map((host) => host.closed));
  }

  /** A job that is played alone gets a process of its own, which journals every move. */
  async #attempt<Value>(job: Job, codeOf: CodeLookup, isAlone: boolean): Promise<JobResult<Value>> {
    while (!this.#isCancelled) {
      const host = isAlone ? this.#startHost(true) : this.#mainHost();
      const result = await host.perform<Value>(job, codeOf, this.#apart).finally(() => isAlone && host.kill());
      const failure = result && 'failure' in result ? result.failure : undefined;
      // The bots may only have filled their shared allowance together, so from now on each seat is measured.
      this.#metersSeats ||= failure?.reason === 'memory';
      const change = failure?.changedGlobals;
      if (change) for (const hash of change.loading ? [change.loading] : hashesIn(job)) this.#apart.add(hash);
      else if (result) return result;
    }
    throw new Interrupted();
  }

  #hangOf({ settings }: Batch, moves: readonly Move[]): GameFault {
    const notation = startOf(settings);
    const problem = `a function did not return within ${this.#options.watchdogMs} ms, in a move or a search that followed.`;
    const names = moves.map((move) => notation.formatMove(move));
    return gameFault(settings.game, problem, names);
  }

  #mainHost(): Host {
    if (!this.#main?.isAlive) this.#main = this.#startHost(false);
    return this.#main;
  }

  #startHost(journalsMoves: boolean): Host {
    const host = new Host({ ...this.#options, journalsMoves, metersSeats: journalsMoves || this.#metersSeats });
    this.#hosts.add(host);
    void host.closed.then(() => this.#hosts.delete(host));
    return host;
  }
}
