import { describeSilence } from '../../match/faults.ts';
import type { ForfeitReason } from '../../match/record.ts';
import type { Beacon } from './beacon.ts';
import { describeMemory, residentMb } from './memory.ts';

const POLL_MS = 20;
/** Lets a move that is only a little late come back, so that its process lives on. */
const GRACE_MS = 100;

/** Holds a worker thread, from outside, to the time and the memory that its beacon states. */
export class Watchdog {
  readonly #beacon: Beacon;
  readonly #memoryMb: number;
  readonly #raise: (reason: ForfeitReason, detail: string) => void;
  #timer: NodeJS.Timeout | undefined;
  #tick = 0;
  #stuckMs = 0;

  constructor(beacon: Beacon, memoryMb: number, raise: (reason: ForfeitReason, detail: string) => void) {
    this.#beacon = beacon;
    this.#memoryMb = memoryMb;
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
    const { tick, allowedMs, ceilingMb } = this.#beacon;
    this.#stuckMs = tick === this.#tick ? this.#stuckMs + elapsedMs : 0;
    this.#tick = tick;
    if (this.#stuckMs > allowedMs + GRACE_MS) this.#raise('timeout', describeSilence(allowedMs));
    // A ceiling that has moved meanwhile was another seat's.
    if (residentMb() > ceilingMb && ceilingMb === this.#beacon.ceilingMb)
      this.#raise('memory', describeMemory(this.#memoryMb));
  }
}
