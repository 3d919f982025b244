import { HOPELESS_FORFEITS } from '../base/defaults.ts';
import type { Outcomes } from '../match/outcomes.ts';

const HAS_FINISHED = -1;

/** Notices a bot that only ever forfeits. A game that its opponents all forfeited first proves nothing. */
export class HopelessWatch {
  /** The entry, once there is one. */
  hopeless: number | undefined;
  /** By entry: its forfeits, or HAS_FINISHED. */
  readonly #forfeits: number[] = [];
  readonly #isOneBot: boolean;
  #games = 0;

  /** With `isOneBot`, as in a tuning, all entries count as the first, which forfeits any game that has a forfeit. */
  constructor(isOneBot = false) {
    this.#isOneBot = isOneBot;
  }

  /** Returns how many of the games come before the stop, which is at the end of a round. */
  consume({ games, seats, entries, forfeits }: Outcomes): number {
    for (let game = 0; game < games && this.hopeless === undefined; game++) {
      const first = game * seats;
      let finishers = 0;
      for (let cell = first; cell < first + seats; cell++) if (forfeits[cell] === 0) finishers++;
      if (this.#isOneBot) this.#count(0, finishers < seats, finishers);
      else
        for (let cell = first; cell < first + seats; cell++)
          this.#count(entries[cell], forfeits[cell] !== 0, finishers);
      if (++this.#games % seats !== 0) continue;
      for (let cell = first; cell < first + seats; cell++) {
        const entry = this.#isOneBot ? 0 : entries[cell];
        if (this.#forfeits[entry] >= HOPELESS_FORFEITS) this.hopeless = entry;
      }
      if (this.hopeless !== undefined) return game + 1;
    }
    return games;
  }

  #count(entry: number, hasForfeited: boolean, finishers: number): void {
    const count = this.#forfeits[entry] ?? 0;
    if (count === HAS_FINISHED) return;
    if (hasForfeited) this.#forfeits[entry] = count + 1;
    else if (finishers > 1) this.#forfeits[entry] = HAS_FINISHED;
  }
}
