import { clearLine, cursorTo } from 'node:readline';

/** Progress on stderr for work that never yields to timers: rewritten on a terminal, else a line now and then. */
export class StatusLine {
  readonly #intervalMs = process.stderr.isTTY ? 250 : 10_000;
  #dueMs = performance.now() + this.#intervalMs;

  /** Cheap enough to call often: `text` runs only when a line is due. */
  show(text: () => string): void {
    if (performance.now() < this.#dueMs) return;
    this.#dueMs = performance.now() + this.#intervalMs;
    this.clear();
    process.stderr.write(process.stderr.isTTY ? text() : `${text()}\n`);
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    cursorTo(process.stderr, 0);
    clearLine(process.stderr, 0);
  }
}
