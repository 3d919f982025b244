import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import type { LogSink } from '../../match/protocol.ts';
import type { Referee } from '../../match/referee.ts';
import type { Monitor } from '../../match/seats/seat.ts';
import type { StackMapper } from '../../roster/stack.ts';
import { Leftovers } from './leftovers.ts';
import { describeMemory, MemoryMeter } from './memory.ts';
import { writeJournal, type HostOptions } from './messages.ts';
import { killGroup } from './process-group.ts';
import { NOBODY, type WorkerStatus } from './worker-status.ts';

/** The arena's own code gets this long, on top of what it may be waiting for. */
const OWN_WORK_MS = 20_000;

const discard: LogSink = () => {};

/** Keeps the status, the journal and the bots' logs while a worker thread plays. */
export class ThreadMonitor implements Monitor {
  task = 0;
  readonly #workerStatus: WorkerStatus;
  readonly #options: HostOptions;
  readonly #stacks: StackMapper;
  readonly #memory: MemoryMeter;
  readonly #leftovers = new Leftovers();
  #index = 0;
  #labelOf: (seat: number) => string = () => '';
  #referee: Referee | undefined;

  constructor(workerStatus: WorkerStatus, options: HostOptions, stacks: StackMapper) {
    this.#workerStatus = workerStatus;
    this.#options = options;
    this.#stacks = stacks;
    this.#memory = new MemoryMeter(workerStatus, options.memoryMb, options.metersSeats ?? false);
  }

  async whileLoading<T>(load: () => Promise<T>): Promise<T> {
    this.#referee = undefined;
    this.#workerStatus.mark(NOBODY, this.#options.watchdogMs);
    this.#leftovers.isWatching = true;
    try {
      return await this.#memory.whileLoading(load);
    } finally {
      await this.#leftovers.settle();
      this.rest();
    }
  }

  beginGame(index: number, labelOf: (seat: number) => string): void {
    this.#index = index;
    this.#labelOf = labelOf;
    this.#workerStatus.beginGame(index);
  }

  /** No bot's code runs in this thread for a while. */
  rest(forMs = 0): void {
    if (this.#memory.isExact) this.#meter(NOBODY);
    this.#workerStatus.mark(NOBODY, forMs + OWN_WORK_MS);
    if (this.#options.journalsMoves) this.#journal();
  }

  enter(referee: Referee, allowedMs: number): void {
    this.#referee = referee;
    if (this.#memory.isExact) this.#meter(referee.turn);
    this.#workerStatus.markTurn(referee, allowedMs);
    if (this.#options.journalsMoves) this.#journal();
    this.#leftovers.isWatching = true;
  }

  leave(): Promise<void> | undefined {
    return this.#leftovers.settle();
  }

  wait(referee: Referee, allowedMs: number): LogSink {
    this.#referee = referee;
    this.rest(allowedMs);
    return this.moversLog();
  }

  describeThrow(error: unknown): string {
    return this.#stacks.describe(error);
  }

  readonly log = (...parts: unknown[]): void => {
    if (this.#options.logs !== undefined) this.moversLog()(`${format(...parts)}\n`);
  };

  /** Writes to the log of whoever is to move now, if logs are kept. */
  moversLog(): LogSink {
    const { logs } = this.#options;
    if (logs === undefined || !this.#referee) return discard;
    const name = this.#labelOf(this.#referee.turn).replaceAll(/[^\p{L}\p{N}#@=,-]/gu, '_');
    const prefix = `game ${this.#index} ply ${this.#referee.ply}: `;
    return (text) => {
      try {
        appendFileSync(join(logs, `${name.slice(0, 100)}.log`), text.replaceAll(/^(?=.)/gm, prefix));
      } catch {
        // A log that cannot be written is no fault of the bot, and must not cost it the game.
      }
    };
  }

  /** Called while the status still shows the turn that has just ended. */
  #meter(next: number): void {
    if (!this.#memory.handOver(next)) return;
    writeJournal({
      task: this.task,
      activeSeat: this.#workerStatus.activeSeat(),
      reason: 'memory',
      detail: describeMemory(this.#options.memoryMb),
    });
    killGroup(process.pid);
  }

  #journal(): void {
    writeJournal({ task: this.task, activeSeat: this.#workerStatus.activeSeat() });
  }
}
