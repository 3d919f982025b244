import { describeSilence } from '../../match/faults.ts';
import { describeMemory } from '../pool.ts';
import { Stopwatch } from '../stopwatch.ts';
import { residentMb } from '../thread/memory.ts';
import type { HostOptions, LastWords } from './messages.ts';
import type { WorkerStatus } from '../thread/status.ts';

const POLL_MS = 20;
/** Lets a move that is only a little late come back, so that its process lives on. */
const GRACE_MS = 100;

/** Holds a worker thread, from outside, to the time and the memory that its status states. */
export class Watchdog {
  readonly #workerStatus: WorkerStatus;
  readonly #options: HostOptions;
  readonly #raise: (words: LastWords) => void;
  readonly #botsTime = new Stopwatch(process.pid);
  readonly #gamesTime = new Stopwatch(process.pid);
  #timer: NodeJS.Timeout | undefined;
  #tick = 0;
  #gameCalls = 0;

  constructor(workerStatus: WorkerStatus, options: HostOptions, raise: (words: LastWords) => void) {
    this.#workerStatus = workerStatus;
    this.#options = options;
    this.#raise = raise;
  }

  start(): void {
    this.#timer = setInterval(() => this.#poll(), POLL_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #poll(): void {
    const { tick, allowedMs, ceilingMb } = this.#workerStatus;
    const gameCalls = Atomics.load(this.#workerStatus.gameCalls, 0);
    // One call of a game's function that lasts from poll to poll is no bot's time.
    const isInGame = gameCalls % 2 !== 0 && gameCalls === this.#gameCalls;
    if (!isInGame) this.#gamesTime.restart(this.#options.watchdogMs);
    else if (this.#gamesTime.isOverAfter(POLL_MS)) this.#raise({ gameHungAfter: this.#workerStatus.moves });
    if (tick !== this.#tick) this.#botsTime.restart(allowedMs + GRACE_MS);
    // The move may have ended during the look at the threads.
    else if (!isInGame && this.#botsTime.isOverAfter(POLL_MS) && tick === this.#workerStatus.tick) {
      this.#raise({ reason: 'timeout', detail: describeSilence(allowedMs), isCertain: true });
    }
    this.#gameCalls = gameCalls;
    this.#tick = tick;
    // A ceiling that has moved meanwhile was another seat's.
    if (residentMb() > ceilingMb && ceilingMb === this.#workerStatus.ceilingMb) {
      this.#raise({ reason: 'memory', detail: describeMemory(this.#options.memoryMb), isCertain: false });
    }
  }
}
