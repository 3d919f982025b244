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
  consume({ games, seats, entries: all, forfeits }: Outcomes): number {
    const entries = this.#isOneBot ? all.map(() => 0) : all;
    for (let game = 0; game < games && this.hopeless === undefined; game++) {
      const first = game * seats;
      let finishers = 0;
      for (let cell = first; cell < first + seats; cell++) if (forfeits[cell] === 0) finishers++;
      for (let cell = first; cell < first + (this.#isOneBot ? 1 : seats); cell++) {
        const count = this.#forfeits[entries[cell]] ?? 0;
        if (count === HAS_FINISHED) continue;
        const hasForfeited = this.#isOneBot ? finishers < seats : forfeits[cell] !== 0;
        if (hasForfeited) this.#forfeits[entries[cell]] = count + 1;
        else if (finishers > 1) this.#forfeits[entries[cell]] = HAS_FINISHED;
      }
      if (++this.#games % seats !== 0) continue;
      for (let cell = first; cell < first + seats; cell++) {
        if (this.#forfeits[entries[cell]] >= HOPELESS_FORFEITS) this.hopeless = entries[cell];
      }
      if (this.hopeless !== undefined) return game + 1;
    }
    return games;
  }
}
