import { createHook } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * Catches what a bot's code schedules for later, so that it cannot run in another bot's time.
 * Timers are cancelled. Promises and file requests cannot be, so they are run out while the bot
 * is still to blame.
 */
export class Leftovers {
  isWatching = false;
  #cancellations: (() => void)[] = [];
  #found = false;

  readonly #hook = createHook({
    init: (_id, type, _trigger, resource) => {
      if (!this.isWatching) return;
      this.#found = true;
      if (type === 'Timeout') this.#cancellations.push(() => clearTimeout(resource as NodeJS.Timeout));
      if (type === 'Immediate') this.#cancellations.push(() => clearImmediate(resource as NodeJS.Immediate));
    },
  }).enable();

  /** In a thread that others use too: watches only until the running code returns, so that their timers are safe. */
  watchThisTurn(): void {
    queueMicrotask(() => (this.isWatching = false));
    this.isWatching = true;
  }

  /** Stops watching, and waits for nothing. */
  cancelTimers(): void {
    this.isWatching = false;
    this.#cancel();
  }

  close(): void {
    this.cancelTimers();
    this.#hook.disable();
  }

  /** Stops watching. If the bot left anything behind, that happens only when the returned promise settles. */
  settle(): Promise<void> | undefined {
    this.isWatching = false;
    return this.#found ? this.#runOut() : undefined;
  }

  async #runOut(): Promise<void> {
    do {
      this.isWatching = false;
      const turn = nextTurn();
      this.isWatching = true;
      // A tick runs after the promises that are due, and before any timer that they start.
      queueMicrotask(() => process.nextTick(() => this.#cancel()));
      this.#cancel();
      await turn;
    } while (process.getActiveResourcesInfo().some((type) => type.includes('Req')));
    this.#cancel();
    this.isWatching = this.#found = false;
  }

  #cancel(): void {
    for (const cancel of this.#cancellations.splice(0)) cancel();
  }
}
