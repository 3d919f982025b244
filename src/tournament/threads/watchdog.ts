import { describeSilence } from '../../match/faults.ts';
import type { ForfeitReason } from '../../match/record.ts';
import { LOADING, NOBODY, type Beacon } from './beacon.ts';

const POLL_MS = 20;
/** Lets a move that is only a little late come back, so that its process lives on. */
const GRACE_MS = 100;
/** Room for young garbage and compiled code, which a bot cannot avoid. */
const MEMORY_SLACK_MB = 64;
const MB = 2 ** 20;

export function describeMemory(memoryMb: number): string {
  return `It used over ${memoryMb} MB of memory.`;
}

/**
 * Watches a worker thread from outside. Heap limits miss typed arrays, and a growing Map aborts the
 * process in spite of them, so memory is the process's resident size: each rise goes to the
 * account of whoever is running.
 */
export class Watchdog {
  readonly #beacon: Beacon;
  readonly #memoryMb: number;
  readonly #raise: (reason: ForfeitReason, detail: string) => void;
  readonly #accounts = new Map<number, number>();
  #timer: NodeJS.Timeout | undefined;
  #tick = 0;
  #stuckMs = 0;
  #residentBytes = 0;

  constructor(beacon: Beacon, memoryMb: number, raise: (reason: ForfeitReason, detail: string) => void) {
    this.#beacon = beacon;
    this.#memoryMb = memoryMb;
    this.#raise = raise;
  }

  start(): void {
    this.#stuckMs = 0;
    this.#residentBytes = process.memoryUsage.rss();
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
    const { tick, seat, allowedMs } = this.#beacon;
    if (tick !== this.#tick) this.#accounts.delete(LOADING);
    this.#stuckMs = tick === this.#tick ? this.#stuckMs + elapsedMs : 0;
    this.#tick = tick;
    if (this.#stuckMs > allowedMs + GRACE_MS) this.#raise('timeout', describeSilence(allowedMs));
    if (this.#book(seat) > (this.#memoryMb + MEMORY_SLACK_MB) * MB)
      this.#raise('memory', describeMemory(this.#memoryMb));
  }

  /** Returns the seat's balance. Nobody can tell whose memory was freed, so all accounts share a fall. */
  #book(seat: number): number {
    const change = process.memoryUsage.rss() - this.#residentBytes;
    this.#residentBytes += change;
    if (change >= 0) this.#accounts.set(seat, (this.#accounts.get(seat) ?? 0) + change);
    else {
      const total = [...this.#accounts.values()].reduce((sum, bytes) => sum + bytes, 1);
      for (const [holder, bytes] of this.#accounts) this.#accounts.set(holder, bytes * Math.max(0, 1 + change / total));
    }
    return seat === NOBODY ? 0 : (this.#accounts.get(seat) ?? 0);
  }
}
