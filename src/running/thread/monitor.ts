import { format } from 'node:util';
import type { Batch, Entry } from '../../match/batch.ts';
import { isTimed, limitsOf } from '../../match/limits.ts';
import type { LogSink } from '../../match/protocol.ts';
import type { Referee } from '../../match/referee.ts';
import { onceEach, type Monitor } from '../../match/seats/seat.ts';
import { Globals } from '../../roster/globals.ts';
import type { Instances } from '../instances.ts';
import { Leftovers } from '../modules/leftovers.ts';
import { killGroup } from '../../files/processes.ts';
import { describeMemory } from '../pool.ts';
import type { Suspensions } from './suspensions.ts';
import type { BotCode } from '../../roster/types.ts';
import { Logs } from './logs.ts';
import { MemoryMeter } from './memory.ts';
import { journalChangedGlobals, writeJournal, type HostOptions } from '../host/messages.ts';
import { Starvation, STARVATION_ADVICE, THIS_THREAD } from './starvation.ts';
import { NOBODY, type WorkerStatus } from './status.ts';

/** The arena's own code gets this long, on top of what it may be waiting for. */
const OWN_WORK_MS = 20_000;
const UNKNOWN_MODULE = '';

const discard: LogSink = () => {};

/** Keeps the status, the journal and the bots' logs while a worker thread plays, and watches its globals. */
export class ThreadMonitor implements Monitor {
  task = 0;
  readonly logs = new Logs();
  /** Until it is taken. */
  readonly advice: string[] = [];
  readonly #addAdvice = onceEach((advice) => this.advice.push(advice));
  readonly #workerStatus: WorkerStatus;
  readonly #options: HostOptions;
  readonly #instances: Instances;
  readonly #suspensions: Suspensions;
  readonly #memory: MemoryMeter;
  readonly #leftovers = new Leftovers();
  readonly #starvation = new Starvation(() => [THIS_THREAD, ...this.#workerStatus.programs]);
  #isTimed = false;
  #globals = new Globals();
  /** The hash of the only module that has run since the globals were checked, or UNKNOWN_MODULE if several have. */
  #suspect: string | undefined;
  #batch: Batch | undefined;
  #index = 0;
  #entryOf!: (seat: number) => Entry;
  #referee: Referee | undefined;

  constructor(workerStatus: WorkerStatus, options: HostOptions, instances: Instances, suspensions: Suspensions) {
    this.#workerStatus = workerStatus;
    this.#options = options;
    this.#instances = instances;
    this.#suspensions = suspensions;
    this.#memory = new MemoryMeter(workerStatus, options.memoryMb, options.metersSeats ?? false);
  }

  async whileLoading<T>(code: BotCode, load: () => Promise<T>): Promise<T> {
    this.checkGlobals();
    if (code.kind === 'module' && !this.#instances.playsApart(code)) this.#globals.watchThoseIn(code.code);
    this.#suspect = code.hash;
    this.#referee = undefined;
    this.#workerStatus.mark(NOBODY, this.#options.watchdogMs);
    this.#leftovers.isWatching = true;
    try {
      return await this.#memory.whileLoading(load);
    } finally {
      await this.#leftovers.settle();
      this.checkGlobals();
      this.rest();
    }
  }

  beginGame(batch: Batch, index: number, entryOf: (seat: number) => Entry): void {
    if (batch !== this.#batch) {
      this.#isTimed = Object.values(batch.entries).some((entry) => isTimed(limitsOf(entry, batch.settings.limits)));
    }
    this.#batch = batch;
    this.#index = index;
    this.#entryOf = entryOf;
    if (!this.#options.journalsMoves) this.#suspect = UNKNOWN_MODULE;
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
    if (this.#isTimed) this.#starvation.beginMove();
    this.#workerStatus.markTurn(referee, allowedMs);
    if (this.#options.journalsMoves) this.#journal(this.#entryOf(referee.turn).hash);
    this.#leftovers.isWatching = true;
  }

  leave(): Promise<void> | undefined {
    return this.#leftovers.settle();
  }

  wait(referee: Referee, allowedMs: number): LogSink {
    this.#referee = referee;
    this.rest(allowedMs);
    if (this.#isTimed) this.#starvation.beginMove();
    return this.moversLog();
  }

  suspendedWithin(ms: number): number {
    return this.#suspensions.within(ms);
  }

  timedOut(): void {
    if (this.#isTimed && this.#starvation.wasStarved()) this.#addAdvice(STARVATION_ADVICE);
  }

  describeThrow(error: unknown): string {
    return this.#instances.stacks.describe(error);
  }

  readonly log = (...parts: unknown[]): void => {
    if (this.#batch?.keepsLogs) this.moversLog()(`${format(...parts)}\n`);
  };

  advise(advice: string): void {
    if (this.#referee) this.#addAdvice(`Bot "${this.#entryOf(this.#referee.turn).label}": ${advice}`);
  }

  /** Writes to the log of whoever is to move now, if logs are kept. */
  moversLog(): LogSink {
    return this.#referee ? this.logOf(this.#referee.turn, this.#referee.ply) : discard;
  }

  logOf(seat: number, ply: number): LogSink {
    if (!this.#batch?.keepsLogs) return discard;
    return this.logs.sink({ run: this.#batch.run, index: this.#index, bot: this.#entryOf(seat).label, ply });
  }

  /** Ends the process if a module has changed them, since whatever it played since may be wrong. */
  checkGlobals(): void {
    const suspect = this.#suspect;
    this.#suspect = undefined;
    if (suspect === undefined || this.#globals.change() === undefined) return;
    // One that plays apart cannot have done it, and so Node itself has.
    if (this.#instances.apart.has(suspect)) {
      this.#globals = new Globals();
      return;
    }
    journalChangedGlobals(suspect);
    killGroup(process.pid);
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

  #journal(moversHash?: string): void {
    this.checkGlobals();
    this.#suspect = moversHash;
    writeJournal({ task: this.task, activeSeat: this.#workerStatus.activeSeat() });
  }
}
