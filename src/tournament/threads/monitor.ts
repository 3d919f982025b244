import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'node:util';
import type { Monitor } from '../../match/match.ts';
import type { Referee } from '../../match/referee.ts';
import type { StackMapper } from '../../roster/stack.ts';
import { LOADING, NOBODY, type Beacon } from './beacon.ts';
import { Leftovers } from './leftovers.ts';
import { writeJournal, type HostOptions } from './messages.ts';

/** Keeps the beacon, the journal and the bots' logs while a worker thread plays. */
export class ThreadMonitor implements Monitor {
  task = 0;
  readonly #beacon: Beacon;
  readonly #options: HostOptions;
  readonly #stacks: StackMapper;
  readonly #leftovers = new Leftovers();
  #index = 0;
  #labelOf: (seat: number) => string = () => '';
  #referee: Referee | undefined;

  constructor(beacon: Beacon, options: HostOptions, stacks: StackMapper) {
    this.#beacon = beacon;
    this.#options = options;
    this.#stacks = stacks;
  }

  async whileLoading<T>(load: () => Promise<T>): Promise<T> {
    this.#referee = undefined;
    this.#beacon.mark(LOADING, this.#options.watchdogMs);
    this.#leftovers.isWatching = true;
    try {
      return await load();
    } finally {
      await this.#leftovers.settle();
      this.rest();
    }
  }

  beginGame(index: number, labelOf: (seat: number) => string): void {
    this.#index = index;
    this.#labelOf = labelOf;
    this.#beacon.beginGame(index);
  }

  /** No bot's code runs in this thread for a while. */
  rest(forMs = 0): void {
    this.#beacon.mark(NOBODY, forMs + this.#options.watchdogMs + 10_000);
    if (this.#options.journalsMoves) this.#journal();
  }

  enter(referee: Referee, allowedMs: number): void {
    this.#referee = referee;
    this.#beacon.markTurn(referee, allowedMs);
    if (this.#options.journalsMoves) this.#journal();
    this.#leftovers.isWatching = true;
  }

  leave(): Promise<void> | undefined {
    return this.#leftovers.settle();
  }

  wait(referee: Referee, allowedMs: number): void {
    this.#referee = referee;
    this.rest(allowedMs);
  }

  describeThrow(error: unknown): string {
    return this.#stacks.describe(error);
  }

  readonly log = (...parts: unknown[]): void => {
    if (this.#options.logs !== undefined) this.write(`${format(...parts)}\n`);
  };

  /** Adds to the mover's log, if logs are kept. */
  write(text: string): void {
    const { logs } = this.#options;
    if (logs === undefined || !this.#referee) return;
    const file = `${this.#labelOf(this.#referee.turn)
      .replaceAll(/[^\p{L}\p{N}#@=,-]/gu, '_')
      .slice(0, 100)}.log`;
    try {
      appendFileSync(join(logs, file), text.replaceAll(/^(?=.)/gm, `game ${this.#index} ply ${this.#referee.ply}: `));
    } catch {
      // A log that cannot be written is no fault of the bot, and must not cost it the game.
    }
  }

  #journal(): void {
    writeJournal({ task: this.task, spot: this.#beacon.spot() });
  }
}
