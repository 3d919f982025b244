import { NOBODY, type ThreadStatus } from './status.ts';

/** Room for young garbage and compiled code, which a bot cannot avoid. */
const SLACK_MB = 64;

export function residentMb(): number {
  return process.memoryUsage.rss() / 2 ** 20;
}

/**
 * Tells the watchdog how large the process may grow. Heap limits miss typed arrays, and a growing
 * Map aborts the process in spite of them, so memory is resident size.
 *
 * Reading that size costs more than a quick move. So at first all bots share one allowance, and
 * passing it only raises a suspicion. An exact meter reads it at every turn, and keeps an account
 * for each seat.
 */
export class MemoryMeter {
  readonly isExact: boolean;
  readonly #status: ThreadStatus;
  readonly #allowanceMb: number;
  readonly #accounts = new Map<number, number>();
  #holder = NOBODY;
  #lastMb = residentMb();
  /** What the process took up before its first bot, and what loading bots has added since. */
  #baseMb: number | undefined;

  constructor(status: ThreadStatus, memoryMb: number, isExact: boolean) {
    this.#status = status;
    this.#allowanceMb = memoryMb + SLACK_MB;
    this.isExact = isExact;
  }

  /** Loading has an allowance of its own, and what it keeps is charged to no seat. */
  async whileLoading<T>(load: () => Promise<T>): Promise<T> {
    const beforeMb = residentMb();
    this.#status.ceilingMb = beforeMb + this.#allowanceMb;
    try {
      return await load();
    } finally {
      this.#lastMb = residentMb();
      this.#baseMb = (this.#baseMb ?? beforeMb) + Math.max(0, this.#lastMb - beforeMb);
      this.#status.ceilingMb = this.isExact ? Infinity : this.#baseMb + this.#allowanceMb;
    }
  }

  /** For an exact meter, whenever other code begins to run. Returns whether the last holder has overdrawn. */
  handOver(holder: number): boolean {
    const changeMb = residentMb() - this.#lastMb;
    this.#lastMb += changeMb;
    if (changeMb >= 0) this.#accounts.set(this.#holder, this.#balance(this.#holder) + changeMb);
    else {
      // Nobody can tell whose memory was freed, so all accounts share a fall.
      const totalMb = [...this.#accounts.values()].reduce((sum, mb) => sum + mb, 1);
      for (const [each, mb] of this.#accounts) this.#accounts.set(each, mb * Math.max(0, 1 + changeMb / totalMb));
    }
    if (this.#holder !== NOBODY && this.#balance(this.#holder) > this.#allowanceMb) return true;
    this.#holder = holder;
    this.#status.ceilingMb = holder === NOBODY ? Infinity : this.#lastMb + this.#allowanceMb - this.#balance(holder);
    return false;
  }

  #balance(holder: number): number {
    return this.#accounts.get(holder) ?? 0;
  }
}
