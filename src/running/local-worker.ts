import { Interrupted, OperationError } from '../base/errors.ts';
import type { Move } from '../games/contract.ts';
import { gameFault, type GameFault } from '../games/fault.ts';
import { startOf } from '../games/index.ts';
import { partOf, type Batch } from '../match/batch.ts';
import type { Ruling } from '../match/faults.ts';
import { countGames, type PlayedGames } from '../match/played.ts';
import { loadFailure } from './modules/load.ts';
import type { BotCode } from '../roster/types.ts';
import type { BotProfile } from '../sdk/profile.ts';
import type { CodeLookup } from './executor.ts';
import { Host, HostDeath } from './host/host.ts';
import type { HostOptions, Job, PlayJob, ActiveSeat } from './host/messages.ts';

/** Deaths in a row that no bot can be blamed for, before the arena gives up. */
const MAX_UNEXPLAINED_DEATHS = 5;

function rulingOf({ seat, ply, moves }: ActiveSeat, { reason, message, log }: HostDeath): Ruling {
  return { seat, ply, moves, reason, detail: message, log };
}

/**
 * One worker: a host process, replaced whenever it dies. A bot that overruns its time or exits is
 * blamed at once. Any other death may come from outside or from an earlier game, so it counts only when it
 * happens again with that game alone in a fresh process.
 */
export class LocalWorker {
  readonly #options: HostOptions;
  /** The hashes of the modules that change globals. All workers share it. */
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
    if (outcome instanceof HostDeath) throw loadFailure(outcome.reason, outcome.message);
    return outcome;
  }

  async play(batch: Batch, codeOf: CodeLookup, maxMs: number): Promise<PlayedGames[]> {
    const outcome = await this.#untilExplained({ batch, rulings: [], maxMs }, codeOf, false);
    if (!(outcome instanceof HostDeath)) return [outcome];
    const activeSeat = outcome.activeSeat as ActiveSeat;
    const knownApart = this.#apart.size;
    const gamesBefore = activeSeat.index - batch.firstIndex;
    const parts =
      gamesBefore === 0 ? [] : await this.play(partOf(batch, batch.firstIndex, gamesBefore), codeOf, Infinity);
    if (countGames(parts) < gamesBefore) return parts;
    const rulings = outcome.isCertain ? [rulingOf(activeSeat, outcome)] : [];
    const alone = await this.#playAlone(partOf(batch, activeSeat.index, 1), rulings, codeOf);
    // The death may have come from a rival's changes to the globals, which are now out of the way.
    return this.#apart.size > knownApart ? this.play(batch, codeOf, maxMs) : [...parts, alone];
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
  async #attempt<T>(job: Job, codeOf: CodeLookup, isolates: boolean): Promise<T | HostDeath> {
    for (let isolated = isolates; ;) {
      if (this.#isCancelled) throw new Interrupted();
      const host = isolated ? this.#startHost(true) : this.warmUp();
      try {
        return await host.perform<T>(job, codeOf, this.#apart);
      } catch (error) {
        if (!(error instanceof HostDeath)) throw error;
        if (error.globalsChangedBy !== undefined) {
          if (error.globalsChangedBy !== '') this.#apart.add(error.globalsChangedBy);
          // Only a process that checks after every move can tell whose doing it was.
          isolated = isolates || error.globalsChangedBy === '';
          continue;
        }
        if (error.gameHungAfter && 'batch' in job) throw this.#hangOf(job.batch, error.gameHungAfter);
        // Bots that only fill their shared allowance together must not raise this alarm again.
        this.#metersSeats ||= error.reason === 'memory';
        if (error.isSuspect) return error;
      } finally {
        if (host !== this.#main) host.kill();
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
