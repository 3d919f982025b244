import { format } from 'node:util';
import { killGroup } from '../../files/processes.ts';
import type { Batch, Entry } from '../../match/batch.ts';
import { reasonOfThrow } from '../../match/faults.ts';
import { isTimed, limitsOf } from '../../match/limits.ts';
import type { LogSink } from '../../match/protocol.ts';
import type { Referee } from '../../match/referee.ts';
import { onceEach, type Monitor } from '../../match/seats/seat.ts';
import { Globals } from '../../roster/globals.ts';
import type { BotCode } from '../../roster/types.ts';
import { journalChangedGlobals, writeJournal } from '../host/journal.ts';
import type { HostOptions } from '../host/messages.ts';
import type { Instances } from '../instances.ts';
import { Leftovers } from '../modules/leftovers.ts';
import { addressSpaceAdvice, memoryFault } from '../thread-limits.ts';
import { Logs } from './logs.ts';
import { MemoryMeter } from './memory.ts';
import { Starvation, STARVATION_ADVICE, THIS_THREAD } from './starvation.ts';
import { NOBODY, type ThreadStatus } from './status.ts';
import type { Suspensions } from './suspensions.ts';

/** The arena's own code gets this long, on top of what it may be waiting for. */
const OWN_WORK_MS = 20_000;
/** No suspension that can be noticed fits into a shorter move. */
const LONG_MOVE_MS = 100;

/** A module may replace it. */
const exit = process.exit.bind(process);
const cpuUsage = process.cpuUsage.bind(process);
const discard: LogSink = () => {};

/** Keeps the status, the journal and the bots' logs while a host's thread plays, and watches its globals. */
export class ThreadMonitor implements Monitor {
  readonly logs = new Logs();
  /** Collected until the batch ends. */
  readonly advice: string[] = [];
  readonly moves: Uint16Array;
  readonly #addAdvice = onceEach((advice) => this.advice.push(advice));
  readonly #status: ThreadStatus;
  readonly #options: HostOptions;
  readonly #instances: Instances;
  readonly #suspensions: Suspensions;
  readonly #memory: MemoryMeter;
  readonly #leftovers = new Leftovers();
  readonly #starvation = new Starvation(() => [THIS_THREAD, ...this.#status.programs]);
  #isTimed = false;
  /** When a module's turn began, if it is charged its CPU time. */
  #cpuAtTurn: NodeJS.CpuUsage | undefined;
  /** Whether a turn needs more than its status. */
  #isCareful = false;
  /** As they were before the first module was loaded into this thread. */
  #globals: Globals | undefined;
  #batch: Batch | undefined;
  #index = 0;
  #entryOf!: (seat: number) => Entry;
  #referee: Referee | undefined;

  constructor(status: ThreadStatus, options: HostOptions, instances: Instances, suspensions: Suspensions) {
    this.#status = status;
    this.moves = status.refereesMoves;
    this.#options = options;
    this.#instances = instances;
    this.#suspensions = suspensions;
    this.#memory = new MemoryMeter(status, options.memoryMb, options.metersSeats ?? false);
  }

  async whileLoading<T>(code: BotCode, load: () => Promise<T>): Promise<T> {
    this.checkGlobals();
    if (code.kind === 'module' && !this.#instances.playsApart(code)) {
      (this.#globals ??= new Globals()).watchThoseIn(code.code);
    }
    this.#referee = undefined;
    this.#status.mark(NOBODY, this.#options.watchdogMs);
    this.#leftovers.isWatching = true;
    try {
      return await this.#memory.whileLoading(load);
    } finally {
      await this.#leftovers.settle();
      this.checkGlobals(code.hash);
      this.rest();
    }
  }

  beginGame(batch: Batch, index: number, entryOf: (seat: number) => Entry): void {
    if (batch !== this.#batch) {
      this.#isTimed = Object.values(batch.entries).some((entry) => isTimed(limitsOf(entry, batch.settings.limits)));
      this.#isCareful =
        this.#isTimed || this.#memory.isExact || Boolean(this.#options.journalsMoves || batch.settings.chargesCpu);
    }
    this.#batch = batch;
    this.#index = index;
    this.#entryOf = entryOf;
    this.#status.beginGame(index);
  }

  /** Tells the watchdog that no bot's code runs in this thread for a while. */
  rest(forMs = 0): void {
    this.#cpuAtTurn = undefined;
    if (this.#memory.isExact) this.#meter(NOBODY);
    this.#status.mark(NOBODY, forMs + OWN_WORK_MS);
    if (this.#options.journalsMoves) writeJournal({ activeSeat: this.#status.activeSeat() });
  }

  enter(referee: Referee, allowedMs: number): void {
    // Storing an object takes a call into the garbage collector.
    if (this.#referee !== referee) this.#referee = referee;
    if (this.#isCareful) this.#enterCarefully(referee, allowedMs);
    else this.#status.markTurn(referee, allowedMs);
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

  timeToCharge(ms: number): number {
    if (!this.#cpuAtTurn) return ms < LONG_MOVE_MS ? ms : ms - this.#suspensions.within(ms);
    const { user, system } = cpuUsage(this.#cpuAtTurn);
    return Math.min(ms, (user + system) / 1000);
  }

  timedOut(): void {
    if (this.#isTimed && this.#starvation.wasStarved()) this.#addAdvice(STARVATION_ADVICE);
  }

  describeThrow(error: unknown): string {
    const advice = reasonOfThrow(error) === 'memory' ? addressSpaceAdvice() : undefined;
    if (advice) this.advise(advice);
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

  /** Ends the thread if a module has changed them, since whatever it played since may be wrong. */
  checkGlobals(loading = ''): void {
    if (this.#globals?.change() === undefined) return;
    journalChangedGlobals(loading);
    exit();
  }

  #enterCarefully(referee: Referee, allowedMs: number): void {
    if (this.#memory.isExact) this.#meter(referee.turn);
    if (this.#isTimed) this.#starvation.beginMove();
    this.#status.markTurn(referee, allowedMs);
    if (this.#options.journalsMoves) writeJournal({ activeSeat: this.#status.activeSeat() });
    if (this.#batch?.settings.chargesCpu) this.#cpuAtTurn = cpuUsage();
  }

  /** Called while the status still shows the turn that has just ended. */
  #meter(next: number): void {
    if (!this.#memory.handOver(next)) return;
    writeJournal({ activeSeat: this.#status.activeSeat(), ...memoryFault(this.#options.memoryMb) });
    killGroup(process.pid);
  }
}
