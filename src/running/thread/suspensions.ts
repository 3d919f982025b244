const BEAT_MS = 100;
/** A thread that has nothing else to do is never this late, unless its whole process stood still. */
const GAP_MS = 500;

/** The same in every thread. */
const nowMs = (): number => Number(process.hrtime.bigint()) / 1e6;

/** Notices when this process was suspended. One free thread keeps the beat, and every thread can ask. */
export class Suspensions {
  readonly buffer: SharedArrayBuffer;
  /** The latest beat, then the start and the end of the latest gap. */
  readonly #times: Float64Array;

  constructor(buffer = new SharedArrayBuffer(3 * Float64Array.BYTES_PER_ELEMENT)) {
    this.buffer = buffer;
    this.#times = new Float64Array(buffer);
  }

  keepBeat(): NodeJS.Timeout {
    const beat = (): void => {
      this.#times.set(this.#latestGap(), 1);
      this.#times[0] = nowMs();
    };
    beat();
    return setInterval(beat, BEAT_MS).unref();
  }

  /** How much of the last `ms` the latest suspension took. */
  within(ms: number): number {
    const [start, end] = this.#latestGap();
    return Math.max(0, end - Math.max(start, nowMs() - ms));
  }

  /** The one who asks may have woken before the beat. */
  #latestGap(): [start: number, end: number] {
    const [beat, start, end] = this.#times;
    return beat > 0 && nowMs() - beat > GAP_MS ? [beat, nowMs()] : [start, end];
  }
}
