import { describeSilence } from '../../match/faults.ts';
import { describeMemory } from '../../roster/running/resources.ts';
import { residentMb } from './memory.ts';
import type { HostOptions, LastWords } from './messages.ts';
import { Starvation } from './starvation.ts';
import type { WorkerStatus } from './worker-status.ts';

const POLL_MS = 20;
/** Lets a move that is only a little late come back, so that its process lives on. */
const GRACE_MS = 100;

/** Holds a worker thread, from outside, to the time and the memory that its status states. */
export class Watchdog {
  readonly #workerStatus: WorkerStatus;
  readonly #options: HostOptions;
  readonly #raise: (words: LastWords) => void;
  readonly #starvation = new Starvation(() => [this.#workerStatus.threadId]);
  #timer: NodeJS.Timeout | undefined;
  #tick = 0;
  #stuckMs = 0;
  #gameCalls = 0;
  #gameStuckMs = 0;

  constructor(workerStatus: WorkerStatus, options: HostOptions, raise: (words: LastWords) => void) {
    this.#workerStatus = workerStatus;
    this.#options = options;
    this.#raise = raise;
  }

  start(): void {
    this.#stuckMs = 0;
    let polledAt = performance.now();
    this.#timer = setInterval(() => {
      const now = performance.now();
      // While this process was suspended, so was the bot.
      this.#poll(Math.min(now - polledAt, 5 * POLL_MS));
      polledAt = now;
    }, POLL_MS);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #poll(elapsedMs: number): void {
    const { tick, allowedMs, ceilingMb } = this.#workerStatus;
    const gameCalls = Atomics.load(this.#workerStatus.gameCalls, 0);
    // One call of a game's function that lasts from poll to poll is no bot's time.
    const isInGame = gameCalls % 2 !== 0 && gameCalls === this.#gameCalls;
    this.#gameStuckMs = isInGame ? this.#gameStuckMs + elapsedMs : 0;
    if (tick === this.#tick && this.#stuckMs === 0) this.#starvation.beginMove();
    this.#stuckMs = tick === this.#tick ? this.#stuckMs + (isInGame ? 0 : elapsedMs) : 0;
    this.#gameCalls = gameCalls;
    this.#tick = tick;
    if (this.#gameStuckMs > this.#options.watchdogMs) this.#raise({ gameHungAfter: this.#workerStatus.moves });
    if (this.#stuckMs > allowedMs + GRACE_MS) {
      const wasStarved = this.#starvation.wasStarved();
      this.#raise({ reason: 'timeout', detail: describeSilence(allowedMs), isCertain: true, wasStarved });
    }
    // A ceiling that has moved meanwhile was another seat's.
    if (residentMb() > ceilingMb && ceilingMb === this.#workerStatus.ceilingMb) {
      this.#raise({ reason: 'memory', detail: describeMemory(this.#options.memoryMb), isCertain: false });
    }
  }
}
