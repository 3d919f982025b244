import { InputError, Interrupted, OperationError } from '../../base/errors.ts';
import type { Move } from '../../games/contract.ts';
import { gameFault, type GameFault } from '../../games/fault.ts';
import { startOf } from '../../games/index.ts';
import { partOf, type Batch } from '../../match/batch.ts';
import type { Ruling } from '../../match/faults.ts';
import { countGames, type PlayedGames } from '../../match/played.ts';
import type { BotCode } from '../../roster/types.ts';
import type { BotProfile } from '../../sdk/load.ts';
import type { CodeLookup } from '../executor.ts';
import { Host, HostDeath } from './host.ts';
import type { HostOptions, Job, PlayJob, ActiveSeat } from './messages.ts';

/** Deaths in a row that no bot can be blamed for, before the arena gives up. */
const MAX_UNEXPLAINED_DEATHS = 5;

function rulingOf({ seat, ply, moves }: ActiveSeat, { reason, message }: HostDeath): Ruling {
  return { seat, ply, moves, reason, detail: message };
}

/**
 * One worker: a host process, replaced whenever it dies. A bot that overruns its time or exits is
 * blamed at once. Any other death may come from outside or from an earlier game, so it counts only when it
 * happens again with that game alone in a fresh process.
 */
export class LocalWorker {
  readonly #options: HostOptions;
  readonly #hosts = new Set<Host>();
  #main: Host | undefined;
  #metersSeats = false;
  #isCancelled = false;

  constructor(options: HostOptions) {
    this.#options = options;
  }

  /** Starts the process ahead of its first job. */
  warmUp(): Host {
    if (!this.#main?.isAlive) this.#main = this.#startHost(false);
    return this.#main;
  }

  async inspect(code: BotCode): Promise<BotProfile> {
    const job = { inspect: code.hash };
    let outcome = await this.#attempt<BotProfile>(job, () => code, false);
    if (outcome instanceof HostDeath && outcome.reason === 'crash')
      outcome = await this.#attempt(job, () => code, true);
    if (outcome instanceof HostDeath) throw new InputError(`It fails to load. ${outcome.message}`);
    return outcome;
  }

  async play(batch: Batch, codeOf: CodeLookup, maxMs: number): Promise<PlayedGames[]> {
    const outcome = await this.#untilExplained({ batch, rulings: [], maxMs }, codeOf, false);
    if (!(outcome instanceof HostDeath)) return [outcome];
    const activeSeat = outcome.activeSeat as ActiveSeat;
    const gamesBefore = activeSeat.index - batch.firstIndex;
    const parts =
      gamesBefore === 0 ? [] : await this.play(partOf(batch, batch.firstIndex, gamesBefore), codeOf, Infinity);
    if (countGames(parts) < gamesBefore) return parts;
    const rulings = outcome.isCertain ? [rulingOf(activeSeat, outcome)] : [];
    return [...parts, await this.#playAlone(partOf(batch, activeSeat.index, 1), rulings, codeOf)];
  }

  /** Ends the worker for good. */
  async cancel(): Promise<void> {
    this.#isCancelled = true;
    for (const host of this.#hosts) host.kill();
    await Promise.all([...this.#hosts].map((host) => host.closed));
  }

  async #playAlone(game: Batch, rulings: readonly Ruling[], codeOf: CodeLookup): Promise<PlayedGames> {
    const outcome = await this.#untilExplained({ batch: game, rulings, maxMs: Infinity }, codeOf, true);
    if (!(outcome instanceof HostDeath)) return outcome;
    return this.#playAlone(game, [...rulings, rulingOf(outcome.activeSeat as ActiveSeat, outcome)], codeOf);
  }

  /** The games, or a death with its active seat. */
  async #untilExplained(job: PlayJob, codeOf: CodeLookup, isolated: boolean): Promise<PlayedGames | HostDeath> {
    for (let deaths = 0; ; deaths++) {
      const outcome = await this.#attempt<PlayedGames>(job, codeOf, isolated || deaths > 0);
      if (!(outcome instanceof HostDeath) || outcome.activeSeat) return outcome;
      if (deaths === MAX_UNEXPLAINED_DEATHS) {
        throw new OperationError(`A worker keeps failing outside any bot's move. ${outcome.message}`);
      }
    }
  }

  /** An isolated job gets a process of its own, which journals every move. */
  async #attempt<T>(job: Job, codeOf: CodeLookup, isolated: boolean): Promise<T | HostDeath> {
    for (;;) {
      if (this.#isCancelled) throw new Interrupted();
      const host = isolated ? this.#startHost(true) : this.warmUp();
      try {
        const value = await host.perform<T>(job, codeOf);
        if ('batch' in job && leftProgramRunning(job.batch, value as PlayedGames, codeOf)) host.kill();
        return value;
      } catch (error) {
        if (!(error instanceof HostDeath)) throw error;
        if (error.gameHungAfter && 'batch' in job) throw this.#hangOf(job.batch, error.gameHungAfter);
        // Bots that only fill their shared allowance together must not raise this alarm again.
        this.#metersSeats ||= error.reason === 'memory';
        if (error.isSuspect) return error;
      } finally {
        if (isolated) host.kill();
      }
    }
  }

  #hangOf({ settings }: Batch, moves: readonly Move[]): GameFault {
    const notation = startOf(settings);
    const problem = `a function did not return within ${this.#options.watchdogMs} ms, in a move or a search that followed.`;
    return gameFault(
      settings.game,
      problem,
      moves.map((move) => notation.formatMove(move)),
    );
  }

  #startHost(journalsMoves: boolean): Host {
    const host = new Host({ ...this.#options, journalsMoves, metersSeats: journalsMoves || this.#metersSeats });
    this.#hosts.add(host);
    void host.closed.then(() => this.#hosts.delete(host));
    return host;
  }
}

/** A program that hung may have children that still spin, and only its host's end reaches them. */
function leftProgramRunning({ entries }: Batch, { forfeits }: PlayedGames, codeOf: CodeLookup): boolean {
  return (
    Object.values(forfeits).some((ofGame) => ofGame.some(({ reason }) => reason === 'timeout')) &&
    Object.values(entries).some(({ hash }) => codeOf(hash).kind === 'program')
  );
}
