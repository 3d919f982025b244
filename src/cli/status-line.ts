import { clearLine, cursorTo } from 'node:readline';
import { waitMs } from '../tournament/waits.ts';

const TERMINAL_INTERVAL_MS = 100;

/** Progress on stderr. It needs no timer, so it also serves work that never yields. */
export class StatusLine {
  readonly #intervalMs = process.stderr.isTTY ? TERMINAL_INTERVAL_MS : waitMs('progress');
  #dueMs = performance.now() + this.#intervalMs;

  /** Cheap enough to call often: `text` runs only when a line is due. */
  show(text: () => string): void {
    if (performance.now() < this.#dueMs) return;
    this.#dueMs = performance.now() + this.#intervalMs;
    this.clear();
    // A line that wraps could not be cleared.
    const { isTTY, columns } = process.stderr;
    process.stderr.write(isTTY ? text().slice(0, (columns || Infinity) - 1) : `${text()}\n`);
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
}
