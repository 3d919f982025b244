import { availableParallelism } from 'node:os';
import { activityOf } from '../files/processes.ts';

/** A look reads every process of the machine, so it is taken seldom, and never during a quick move. */
const LOOKS = 20;
const LOOK_MS = { least: 50, most: 1000 };

/**
 * Counts how long a process and all that it started would have taken on an idle machine. While one of their threads is
 * ready to run, only their CPU time counts, so waiting for a core or for a CPU quota is free. While all of them sleep,
 * the time counts in full, as it always does where the system does not tell what threads are doing.
 */
export class Stopwatch {
  readonly #leader: number;
  #leftMs = 0;
  #lookMs = 0;
  #sinceLookMs = 0;
  #cpuMs: number | undefined;

  constructor(leader: number) {
    this.#leader = leader;
  }

  restart(allowedMs: number): void {
    this.#leftMs = allowedMs;
    this.#lookMs = Math.min(Math.max(allowedMs / LOOKS, LOOK_MS.least), LOOK_MS.most);
    this.#sinceLookMs = 0;
    this.#cpuMs = undefined;
  }

  /** Takes the period of the caller's timer, and no reading of a clock, so that a suspension counts as one period. */
  isOverAfter(periodMs: number): boolean {
    this.#sinceLookMs += periodMs;
    if (this.#sinceLookMs >= this.#lookMs) {
      this.#leftMs -= Math.min(this.#sinceLookMs, this.#workedMs());
      this.#sinceLookMs = 0;
    }
    return this.#leftMs < 0;
  }

  /** Since the last look. Infinity if no thread is ready to run. */
  #workedMs(): number {
    const { cpuMs, readyThreads } = activityOf(this.#leader);
    const usedMs = Math.max(0, cpuMs - (this.#cpuMs ?? cpuMs));
    this.#cpuMs = cpuMs;
    return readyThreads === 0 ? Infinity : usedMs / Math.min(readyThreads, availableParallelism());
  }
}
